#version 100
// A batched sprite, turned about its pivot.

attribute vec2 a_position;
attribute vec2 a_uv;
attribute vec4 a_tint;
attribute vec3 a_pivotAndAngle;

uniform mat3 u_projection;
uniform vec4 u_atlasFrame;
uniform bool u_snapToPixels;
uniform vec2 u_resolution;

varying vec2 v_uv;
varying lowp vec4 v_tint;

mat2 rotation(float angle) {
    float s = sin(angle);
    float c = cos(angle);
    return mat2(c, s, -s, c);
}

vec2 snap(vec2 clip, vec2 size) {
    vec2 pixel = (clip * 0.5 + 0.5) * size;
    return floor(pixel + vec2(0.5, 0.5)) / size * 2.0 - 1.0;
}

void main(void) {
    vec2 pivot = vec2(a_pivotAndAngle.x, a_pivotAndAngle.y);
    vec2 world = rotation(a_pivotAndAngle.z) * (a_position - pivot) + pivot;
    vec2 clip = (u_projection * vec3(world, 1.0)).xy;
    if (u_snapToPixels) {
        clip = snap(clip, u_resolution);
    }
    v_uv = u_atlasFrame.xy + a_uv * u_atlasFrame.zw;
    v_tint = vec4(a_tint.rgb * a_tint.a, a_tint.a);
    gl_Position = vec4(clip, 0.0, 1.0);
}
