#version 310 es
// A histogram of brightness, for automatic exposure.
precision highp float;
layout(local_size_x = 4, local_size_y = 4) in;

const uint BINS = 16u;

uniform highp sampler2D frame;
uniform vec2 logRange;
layout(std430, binding = 0) buffer Histogram { uint counts[BINS]; } histogram;

shared uint partial[BINS];

uint binOf(vec3 color) {
    float brightness = dot(color, vec3(0.25, 0.5, 0.25));
    if (brightness < 0.005) return 0u;
    float position = clamp((log2(brightness) + 4.0 * logRange.x) * logRange.y, 0.0, 1.0);
    return uint(position * float(BINS - 2u) + 1.0);
}

void main() {
    partial[gl_LocalInvocationIndex] = 0u;
    barrier();

    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, textureSize(frame, 0)))) {
        uint bin = binOf(texelFetch(frame, pixel, 0).rgb);
        uint before = atomicAdd(partial[bin], 1u);
    }
    barrier();

    atomicAdd(histogram.counts[gl_LocalInvocationIndex], partial[gl_LocalInvocationIndex]);
}
