#version 410 core
// Lifts a terrain patch by a height map. Neighbours must agree on their edge, so the position is precise.
layout(quads, fractional_even_spacing, ccw) in;

uniform sampler2D heightMap;
uniform mat4 viewProjection;
uniform float heightScale;

in vec2 controlUv[];
patch in float patchDistance;
out vec3 normal;
out float haze;

#define BILINEAR(a, b, c, d) mix(mix(a, b, gl_TessCoord.x), mix(d, c, gl_TessCoord.x), gl_TessCoord.y)

void main() {
    vec2 uv = BILINEAR(controlUv[0], controlUv[1], controlUv[2], controlUv[3]);
    precise vec4 position = BILINEAR(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position, gl_in[3].gl_Position);
    position.y += textureLod(heightMap, uv, 0.0).r * heightScale;

    float left = textureLodOffset(heightMap, uv, 0.0, ivec2(-1, 0)).r;
    float right = textureLodOffset(heightMap, uv, 0.0, ivec2(1, 0)).r;
    float near = textureLodOffset(heightMap, uv, 0.0, ivec2(0, -1)).r;
    float far = textureLodOffset(heightMap, uv, 0.0, ivec2(0, 1)).r;
    normal = normalize(vec3((left - right) * heightScale, 2.0, (near - far) * heightScale));

    haze = 1.0 - exp(-0.01 * patchDistance);
    gl_Position = viewProjection * position;
}
