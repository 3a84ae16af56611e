#version 450
// Instances from a storage buffer, turned by quaternions.

struct Instance {
    vec4 orientation;
    vec3 translation;
    float scale;
    uint packedColor;
};

layout(set = 0, binding = 0) uniform Frame { mat4 viewProjection; float time; } frame;
layout(std430, set = 1, binding = 0) readonly buffer Instances { Instance instances[]; };
layout(push_constant) uniform Draw { float wind; } draw;
layout(constant_id = 0) const bool SWAY = true;

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 0) out vec3 outNormal;
layout(location = 1) flat out vec4 outColor;

out gl_PerVertex { vec4 gl_Position; };

vec3 rotate(vec4 q, vec3 v) {
    vec3 twice = 2.0 * cross(q.xyz, v);
    return v + q.w * twice + cross(q.xyz, twice);
}

void main() {
    Instance instance = instances[gl_InstanceIndex];
    vec3 position = rotate(instance.orientation, inPosition * instance.scale);
    if (SWAY) {
        position.x += draw.wind * position.y * sin(frame.time + instance.translation.z);
    }
    outNormal = rotate(instance.orientation, inNormal);
    outColor = unpackUnorm4x8(instance.packedColor);
    gl_Position = frame.viewProjection * vec4(position + instance.translation, 1.0);
}
