#version 410 core
// Divides a terrain patch more finely near the eye.
layout(vertices = 4) out;

uniform vec3 eye;
uniform float detail;

in vec2 vertexUv[];
out vec2 controlUv[];
patch out float patchDistance;

const float MIN_LEVEL = 1.0;
const float MAX_LEVEL = 32.0;

float edgeLevel(int a, int b) {
    vec3 middle = 0.5 * (gl_in[a].gl_Position.xyz + gl_in[b].gl_Position.xyz);
    float size = distance(gl_in[a].gl_Position.xyz, gl_in[b].gl_Position.xyz);
    return clamp(detail * size / max(distance(middle, eye), 0.01), MIN_LEVEL, MAX_LEVEL);
}

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    controlUv[gl_InvocationID] = vertexUv[gl_InvocationID];

    if (gl_InvocationID == 0) {
        float levels[4] = float[](edgeLevel(3, 0), edgeLevel(0, 1), edgeLevel(1, 2), edgeLevel(2, 3));
        for (int i = 0; i < 4; i++) {
            gl_TessLevelOuter[i] = levels[i];
        }
        gl_TessLevelInner[0] = max(levels[1], levels[3]);
        gl_TessLevelInner[1] = max(levels[0], levels[2]);
        patchDistance = distance(gl_in[0].gl_Position.xyz, eye);
    }
}
