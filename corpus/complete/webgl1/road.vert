#version 100
// A road on a map: its width follows the zoom, and its attributes are packed.
precision highp float;

attribute vec2 a_point;
attribute vec4 a_packed;
attribute vec2 a_widths;

uniform mat4 u_matrix;
uniform float u_zoomFraction;
uniform mediump float u_pixelRatio;
uniform vec2 u_unitsToPixels;

varying vec2 v_normal;
varying vec2 v_edges;
varying float v_along;

vec2 unpackPair(const float value) {
    int whole = int(value);
    int high = whole / 256;
    return vec2(high, whole - high * 256);
}

float atZoom(const vec2 stops, const float t) { return mix(stops[0], stops[1], t); }
vec4 atZoom(const vec4 low, const vec4 high, const float t) { return mix(low, high, t); }

void main() {
    float feather = 1.0 / u_pixelRatio / 2.0;
    vec2 extrusion = a_packed.xy * 2.0 - 1.0;
    vec2 progress = unpackPair(a_packed.z * 65535.0);

    float width = atZoom(a_widths, u_zoomFraction);
    float gap = 0.0;
    float halfWidth = width / 2.0;
    float inner = gap + (gap > 0.0 ? feather : 0.0);
    float outer = gap + halfWidth * (gap > 0.0 ? 2.0 : 1.0) + (halfWidth == 0.0 ? 0.0 : feather);

    vec4 offset = u_matrix * vec4(outer * extrusion / u_unitsToPixels, 0.0, 0.0);
    gl_Position = u_matrix * vec4(a_point, 0.0, 1.0) + offset;

    v_normal = extrusion;
    v_edges = vec2(outer, inner);
    v_along = progress.x + progress.y / 256.0;
}
