/*{
    "DESCRIPTION": "Blends the picture with its mirror image",
    "ISFVSN": "2",
    "INPUTS": [
        { "NAME": "inputImage", "TYPE": "image" },
        { "NAME": "e", "TYPE": "float", "DEFAULT": 0.25 },
        { "NAME": "tint", "TYPE": "color", "DEFAULT": [1.0, 0.8, 0.6, 1.0] }
    ]
}*/

vec4 sampled(vec2 place) {
    vec2 wrapped = fract(place);
    return IMG_NORM_PIXEL(inputImage, wrapped);
}

void main() {
    vec2 mirrored = vec2(1.0 - isf_FragNormCoord.x, isf_FragNormCoord.y);
    vec2 swapped = vec2(gl_FragCoord.y, gl_FragCoord.x);
    vec4 turned = IMG_PIXEL(inputImage, swapped);
    gl_FragColor = mix(sampled(mirrored), max(turned, IMG_THIS_PIXEL(inputImage)), e) * tint;
}
