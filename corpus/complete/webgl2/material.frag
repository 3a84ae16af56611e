#version 300 es
// A metal and roughness material under point lights, with features switched by macros.
precision highp float;
precision highp int;

#define LIGHT_COUNT 3
#define USE_NORMAL_MAP
#define PI 3.141592653589793
#define RECIPROCAL_PI (1.0 / PI)

struct PointLight {
    vec3 position;
    vec3 color;
    float range;
};

struct Material {
    vec3 diffuse;
    vec3 reflectance;
    float roughness;
    float clearCoat;
};

uniform PointLight lights[LIGHT_COUNT];
uniform sampler2D baseColorMap;
uniform sampler2D normalMap;
uniform float metalness;
uniform float roughness;
uniform vec3 eye;

in vec3 vPosition;
in vec3 vNormal;
in vec2 vUv;
out vec4 fragColor;

float square(const in float x) { return x * x; }
vec3 square(const in vec3 x) { return x * x; }
float saturate(const in float x) { return clamp(x, 0.0, 1.0); }

vec3 fresnel(const in vec3 f0, const in float vDotH) {
    float m = 1.0 - vDotH;
    return f0 + (vec3(1.0) - f0) * square(square(m)) * m;
}

float distribution(const in float alpha, const in float nDotH) {
    float alpha2 = square(alpha);
    return RECIPROCAL_PI * alpha2 / square(square(nDotH) * (alpha2 - 1.0) + 1.0);
}

float visibility(const in float alpha, const in float nDotL, const in float nDotV) {
    return 0.5 / max(mix(2.0 * nDotL * nDotV, nDotL + nDotV, alpha), 1e-5);
}

void addLight(const in PointLight light, const in Material material, const in vec3 n, const in vec3 v, inout vec3 sum) {
    vec3 toLight = light.position * 2.0 - vPosition;
    float falloff = square(saturate(1.0 - square(length(toLight) / (8.0 * light.range))));
    vec3 l = normalize(toLight);
    vec3 h = normalize(l + v);
    float nDotL = saturate(dot(n, l));
    float alpha = square(material.roughness);
    vec3 specular = fresnel(material.reflectance, saturate(dot(v, h)))
        * distribution(alpha, saturate(dot(n, h)))
        * visibility(alpha, nDotL, saturate(dot(n, v)));
    sum += light.color * falloff * nDotL * (material.diffuse * RECIPROCAL_PI + specular);
}

vec3 surfaceNormal() {
    vec3 n = normalize(vNormal);
#ifdef USE_NORMAL_MAP
    vec3 along = dFdx(vPosition) * dFdy(vUv).t - dFdy(vPosition) * dFdx(vUv).t;
    vec3 tangent = along * inversesqrt(max(dot(along, along), 1e-20));
    vec2 slope = texture(normalMap, vUv).xy * 2.0 - 1.0;
    n = normalize(n + 0.3 * (slope.x * tangent + slope.y * cross(n, tangent)));
#endif
    return n;
}

void main() {
    vec4 base = vec4(1.0);
    base *= texture(baseColorMap, vUv);

    Material material;
    material.diffuse = base.rgb * (1.0 - metalness);
    material.reflectance = mix(vec3(0.04), base.rgb, metalness);
    material.roughness = max(roughness, 0.05);
    material.clearCoat = 0.0;

    vec3 n = surfaceNormal();
    vec3 v = normalize(eye - vPosition);
    vec3 radiance = vec3(0.0, 0.0, 0.0);
    for (int i = 0; i < LIGHT_COUNT; i++) {
        addLight(lights[i], material, n, v, radiance);
    }
    fragColor = vec4(radiance + 0.03 * base.rgb, base.a);
}
