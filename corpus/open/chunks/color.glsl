// A library: it has no entry point, so its functions keep their names.

vec3 hueToRgb(float hue) {
    vec3 shifted = fract(vec3(hue) + vec3(1.0, 2.0 / 3.0, 1.0 / 3.0));
    vec3 ramp = abs(shifted * 6.0 - vec3(3.0)) - vec3(1.0);
    return clamp(ramp, vec3(0.0), vec3(1.0));
}

vec3 adjustSaturation(vec3 color, float amount) {
    const vec3 weights = vec3(0.2126, 0.7152, 0.0722);
    float grey = dot(color, weights);
    vec3 result = mix(vec3(grey, grey, grey), color, amount);
    return result;
}
