#version 330 core
// An escape-time fractal with smooth colours and four samples a pixel.

uniform vec2 resolution;
uniform vec2 center;
uniform float zoom;
out vec4 fragColor;

#define ITERATIONS 40
#define SAMPLES 2
#define multiply(a, b) vec2((a).x * (b).x - (a).y * (b).y, (a).x * (b).y + (a).y * (b).x)

const float TAU = 2 * 3.14159265;

vec3 palette(float t) {
    return 0.5 + 0.5 * cos(TAU * (t + vec3(0.0, 0.15, 0.3)));
}

float escapeTime(vec2 c) {
    vec2 z = vec2(0);
    int n = 0;
    do {
        z = multiply(z, z) + c;
        if (dot(z, z) > 256) break;
    } while (++n < ITERATIONS);
    return n == ITERATIONS ? -1.0 : n - log2(log2(dot(z, z))) + 4;
}

void main() {
    vec3 sum = vec3(0);
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        vec2 jitter = vec2(i % SAMPLES, i / SAMPLES) / SAMPLES;
        vec2 c = (2 * (gl_FragCoord.xy + jitter) - resolution) / resolution.y;
        float time = escapeTime(c * (1 + zoom) - center * vec2(1, 0.1));
        if (time >= 0) sum += palette(time / 25);
    }
    fragColor = vec4(sum / (SAMPLES * SAMPLES), 1);
}
