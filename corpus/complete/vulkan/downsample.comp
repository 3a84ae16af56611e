#version 460
// One level of a depth pyramid: the farthest of each four texels.
layout(local_size_x = 4, local_size_y = 4, local_size_z = 1) in;

layout(set = 0, binding = 0, r32f) uniform readonly image2D source;
layout(set = 0, binding = 1, r32f) uniform writeonly image2D destination;
layout(push_constant) uniform Settings { uint reversed; } settings;

const ivec2 TAPS[] = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } };

float farther(float a, float b) {
    return settings.reversed != 0 ? min(a, b) : max(a, b);
}

void main() {
    ivec2 target = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(target, imageSize(destination)))) {
        return;
    }
    ivec2 last = imageSize(source) - ivec2(1, 1);
    float depth = imageLoad(source, min(target * 2, last)).x;
    for (int i = 1; i < TAPS.length(); i++) {
        depth = farther(depth, imageLoad(source, min(target * 2 + TAPS[i], last)).x);
    }
    imageStore(destination, target, vec4(depth, 0.0, 0.0, 0.0));
}
