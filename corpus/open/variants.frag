#version 300 es
// The host defines USE_MAP, USE_FOG, FOG_SQUARED and ALPHA_TEST, or does not, for each variant.
precision highp float;

uniform vec3 tint;
in vec2 vUv;
out vec4 fragColor;

#ifdef USE_MAP
uniform sampler2D map;
#endif

#ifdef USE_FOG
uniform vec3 fogColor;
uniform vec2 fogRange;
in float vDepth;

float fogAmount(float depth) {
    #ifdef FOG_SQUARED
    float thickness = depth * fogRange.x;
    float amount = 1.0 - exp(-thickness * thickness);
    #else
    float amount = smoothstep(fogRange.x, fogRange.x + fogRange.y, depth);
    #endif
    return amount;
}
#endif

float vignette(vec2 uv) {
    vec2 fromCenter = uv - vec2(0.5, 0.5);
    return 1.0 - dot(fromCenter, fromCenter) * 2.0;
}

void main() {
    vec4 surfaceColor = vec4(tint, 1.0);
    #ifdef USE_MAP
    vec4 sampledColor = texture(map, vUv);
    surfaceColor *= sampledColor;
    #endif
    #if defined(ALPHA_TEST) && defined(USE_MAP)
    if (surfaceColor.a < 0.5) discard;
    #endif
    surfaceColor.rgb *= vignette(vUv);
    #ifdef USE_FOG
    surfaceColor.rgb = mix(surfaceColor.rgb, fogColor, fogAmount(vDepth));
    #endif
    fragColor = surfaceColor;
}
