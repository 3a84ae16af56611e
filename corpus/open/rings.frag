// For Shadertoy, which supplies iResolution and iTime, and calls mainImage.
#include "chunks/color.glsl"

float ring(vec2 point, float radius, float thickness) {
    return 1.0 - smoothstep(0.0, thickness, abs(length(point) - radius));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 point = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec3 color = vec3(0.0, 0.0, 0.0);
    for (float index = 1.0; index < 6.0; index += 1.0) {
        vec2 center = 0.1 * vec2(cos(iTime * index), sin(iTime * index));
        color += hueToRgb(index / 6.0) * ring(point - center, 0.15 * index, 0.04);
    }
    fragColor = vec4(color, 1.0);
}
