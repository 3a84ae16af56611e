#version 300 es
// Clouds from value noise on an integer hash.
precision highp float;
precision highp int;

uniform vec2 resolution;
uniform float time;
uniform float coverage;
out vec4 outColor;

uint scramble(uint x) {
    x ^= x >> 15;
    x *= 0x9E3779B1u;
    x ^= x >> 13;
    x *= 0xC2B2AE3Du;
    return x ^ (x >> 16);
}

float random(ivec2 cell) {
    uvec2 bits = uvec2(cell);
    return float(scramble(bits.x + scramble(bits.y)) >> 8) * (1.0 / float(1 << 24));
}

float valueNoise(vec2 p) {
    ivec2 cell = ivec2(floor(p));
    vec2 f = fract(p);
    vec2 u = f * f * (3.0 - 2.0 * f);
    float bottom = mix(random(cell + ivec2(0, 0)), random(cell + ivec2(1, 0)), u.x);
    float top = mix(random(cell + ivec2(0, 1)), random(cell + ivec2(1, 1)), u.x);
    return mix(bottom, top, u.y);
}

float layers(vec2 p, int octaves) {
    float sum = 0.0, amplitude = 0.5;
    int octave = 0;
    while (octave < octaves) {
        sum += amplitude * valueNoise(p);
        p = mat2(1.6, 1.2, -1.2, 1.6) * p;
        amplitude *= 0.5;
        octave += 1;
    }
    return sum;
}

void main() {
    vec2 uv = gl_FragCoord.xy / resolution.xy;
    vec2 p = uv * 4.0 + vec2(time * 0.1, 0.0);
    float density = smoothstep(0.6 - 0.3 * coverage, 0.8, layers(p, 5));
    float shade = layers(p + vec2(0.1, 0.15), 3);
    vec3 sky = mix(vec3(0.6, 0.75, 0.95), vec3(0.15, 0.35, 0.8), uv.y);
    outColor = vec4(mix(sky, vec3(1.15 - 0.5 * shade), density), 1.0);
}
