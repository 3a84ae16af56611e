#version 300 es
// A skinned, morphed mesh. The depth pass draws it too, so its position is invariant.
#define MAX_BONES 8
#define MORPH_TARGETS 2

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in uvec4 joints;
layout(location = 4) in vec4 weights;
layout(location = 5) in vec3 morph0;
layout(location = 6) in vec3 morph1;

layout(std140) uniform Camera {
    mat4 view;
    mat4 projection;
    vec3 eye;
    float exposure;
} camera;

uniform mat4 model;
uniform mat4 bones[MAX_BONES];
uniform float morphWeights[MORPH_TARGETS];

out vec3 vPosition;
out vec3 vNormal;
out vec2 vUv;
invariant gl_Position;

mat4 skinMatrix() {
    mat4 skin = mat4(0.0);
    for (int i = 0; i < 4; ++i) {
        skin += weights[i] * bones[joints[i] % uint(MAX_BONES)];
    }
    return skin;
}

void main() {
    vec3 morphed = vec3(position);
#if MORPH_TARGETS > 0
    morphed += morph0 * morphWeights[0];
#endif
#if MORPH_TARGETS > 1
    morphed += morph1 * morphWeights[1];
#endif
    mat4 toWorld = model * skinMatrix();
    vec4 world = toWorld * vec4(morphed, 1.0);

    vPosition = world.xyz;
    vNormal = normalize(mat3(toWorld) * normal);
    vUv = uv;
    gl_Position = camera.projection * camera.view * world;
}
