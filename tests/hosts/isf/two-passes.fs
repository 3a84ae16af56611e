/*{
    "ISFVSN": "2",
    "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }, { "NAME": "inverts", "TYPE": "bool", "DEFAULT": 1 }],
    "PASSES": [{ "TARGET": "small", "WIDTH": "$WIDTH / 2", "HEIGHT": "$HEIGHT / 2" }, {}]
}*/

// The player cuts this call at its first parenthesis, and so gets it right only as it is written.
vec4 tiled(vec2 place) {
    vec2 doubled = place * vec2(2.0, 1.0);
    return IMG_NORM_PIXEL(small, fract(doubled));
}

void main() {
    if (PASSINDEX == 0) {
        vec2 texel = 1.0 / IMG_SIZE(inputImage);
        gl_FragColor = IMG_NORM_PIXEL(inputImage, isf_FragNormCoord + texel);
    } else {
        vec4 color = tiled(isf_FragNormCoord);
        gl_FragColor = inverts ? vec4(1.0 - color.rgb, 1.0) : color;
    }
}
