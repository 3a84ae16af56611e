#version 450
#extension GL_EXT_control_flow_attributes : require
// The lighting subpass of a deferred renderer.

layout(constant_id = 0) const int LIGHT_COUNT = 4;
layout(constant_id = 1) const float AMBIENT = 0.1;

layout(input_attachment_index = 0, set = 0, binding = 0) uniform subpassInput positions;
layout(input_attachment_index = 1, set = 0, binding = 1) uniform subpassInput normals;
layout(input_attachment_index = 2, set = 0, binding = 2) uniform subpassInput albedos;
layout(set = 1, binding = 0) uniform texture2D occlusionMap;
layout(set = 1, binding = 1) uniform sampler linearSampler;

struct Light {
    vec4 positionAndRadius;
    vec4 color;
};
layout(set = 1, binding = 2) uniform Lights { Light lights[LIGHT_COUNT]; };

layout(location = 0) in vec2 inUv;
layout(location = 0) out vec4 outColor;

void main() {
    vec3 position = subpassLoad(positions).rgb;
    vec3 normal = normalize(subpassLoad(normals).rgb);
    vec4 albedo = subpassLoad(albedos);
    float occlusion = texture(sampler2D(occlusionMap, linearSampler), inUv).r;

    vec3 color = albedo.rgb * AMBIENT * occlusion;
    [[unroll]] for (int i = 0; i < LIGHT_COUNT; ++i) {
        vec3 toLight = lights[i].positionAndRadius.xyz - position;
        float range = length(toLight);
        float attenuation = lights[i].positionAndRadius.w / (range * range + 1.0);
        color += lights[i].color.rgb * albedo.rgb * max(0.0, dot(normal, toLight / range)) * attenuation;
    }
    outColor = vec4(color, 1.0);
}
