#version 300 es
/*! Tone mapping and ordered dither. This comment is a licence comment, and stays. */
precision highp float;

uniform sampler2D scene;
uniform float exposure;
uniform int curve;

in vec2 vUv;
layout(location = 0) out vec4 color;

const int LINEAR = 1, RATIONAL = 2, LUMINANCE = 3;
const int THRESHOLDS[16] = int[16](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);

float luminance(vec3 rgb) {
    const vec3 weights = vec3(0.2126, 0.7152, 0.0722);
    return dot(rgb, weights);
}

vec3 compress(vec3 light) {
    switch (curve) {
        case LINEAR:
            break;
        case LUMINANCE:
            return light / (1.0 + luminance(light));
        case RATIONAL:
            light *= 1.5;
            // Falls through.
        default:
            light = light / (vec3(1.0) + light);
            break;
    }
    return light;
}

vec3 encode(vec3 linear) {
    vec3 dark = linear * 12.92;
    vec3 bright = 1.055 * pow(max(linear, 0.0001), vec3(1.0 / 2.4)) - vec3(0.055);
    return mix(bright, dark, lessThanEqual(linear, vec3(0.0031308)));
}

void main() {
    vec3 light = texture(scene, vUv).rgb * exp2(exposure);
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float dither = (float(THRESHOLDS[cell.y * 4 + cell.x]) + 0.5) / 16.0 - 0.5;
    color.rgb = encode(clamp(compress(light), 0.0, 1.0)) + dither / 255.0;
    color.a = 1.0;
}
