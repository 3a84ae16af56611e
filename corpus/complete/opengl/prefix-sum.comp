#version 430
// The running sum within each workgroup, and each workgroup's total.
#define GROUP_SIZE 32
layout(local_size_x = GROUP_SIZE) in;

layout(std430, binding = 0) readonly buffer Input { float values[]; };
layout(std430, binding = 1) writeonly buffer Output { float sums[]; };
layout(std430, binding = 2) writeonly buffer Totals { float totals[]; };

shared float scratch[GROUP_SIZE];

void synchronize() {
    memoryBarrierShared();
    barrier();
}

void main() {
    const uint local = gl_LocalInvocationID.x;
    const uint global = gl_GlobalInvocationID.x;
    scratch[local] = values[global];
    synchronize();

    for (uint stride = 1u; stride < gl_WorkGroupSize.x; stride <<= 1u) {
        float earlier = 0.0;
        if (local >= stride) {
            earlier = scratch[local - stride];
        }
        synchronize();
        scratch[local] = scratch[local] + earlier;
        synchronize();
    }

    sums[global] = scratch[local];
    if (local == GROUP_SIZE - 1) {
        totals[gl_WorkGroupID.x] = scratch[local];
    }
}
