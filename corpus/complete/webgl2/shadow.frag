#version 300 es
// Soft shadows, written to two targets.
precision highp float;
precision mediump sampler2DShadow;

uniform sampler2DShadow shadowMap;
uniform samplerCube environment;
uniform vec3 sunDirection;
uniform float bias;

in vec4 vShadowCoord;
in vec3 vNormal;
layout(location = 0) out mediump vec4 outLight;
layout(location = 1) out mediump vec4 outNormal;

float sunlight(vec4 coord) {
    vec3 projected = coord.xyz / (coord.w + 0.5);
    bool inside = all(bvec4(projected.x >= 0.0, projected.x <= 1.0, projected.y >= 0.0, projected.y <= 1.0));
    if (!inside || projected.z > 1.0) {
        return 1.0;
    }
    vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
    float lit = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec3 tap = vec3(projected.xy + vec2(x, y) * texel, projected.z - bias * 0.01);
            lit += textureLod(shadowMap, tap, 0.0);
        }
    }
    return lit / 9.0;
}

void main() {
    vec3 normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
    vec3 ambient = texture(environment, normal).rgb * 0.25;
    float direct = max(0.0, dot(normal, normalize(sunDirection))) * sunlight(vShadowCoord);
    outLight = vec4(ambient + vec3(1.0, 0.95, 0.85) * direct, 1.0);
    outNormal = vec4(normal * 0.5 + 0.5, 0.0);
}
