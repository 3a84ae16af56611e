#version 100
// A transition between two pictures: hexagons that close from left to right.
precision mediump float;

uniform sampler2D from, to;
uniform float progress;
uniform float ratio;
varying vec2 uv;

#define CELLS 6.0
#define saturate(x) clamp(x, 0.0, 1.0)

const vec2 LATTICE = vec2(1.0, 1.7320508);

vec4 getFromColor(vec2 p) { return texture2D(from, p); }
vec4 getToColor(vec2 p) { return texture2D(to, p); }

vec2 withinCell(vec2 p) {
    vec2 even = mod(p, LATTICE) - LATTICE * 0.5;
    vec2 odd = mod(p - LATTICE * 0.5, LATTICE) - LATTICE * 0.5;
    if (dot(even, even) < dot(odd, odd))
        return even;
    else
        return odd;
}

float hexagon(vec2 p) {
    p = abs(p);
    return max(p.x, dot(p, normalize(LATTICE)));
}

vec4 transition(vec2 p) {
    vec2 scaled = p * vec2(ratio, 1.0) * CELLS;
    float size = saturate(progress * 2.0 - p.x) * 0.55;
    float amount = 1.0 - smoothstep(size - 0.05, size, hexagon(withinCell(scaled)));
    return mix(getFromColor(p), getToColor(p), amount);
}

void main() {
    gl_FragColor = transition(uv);
}
