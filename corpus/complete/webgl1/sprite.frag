#version 100
// A sprite with an outline, in premultiplied alpha.
precision mediump float;

uniform sampler2D u_atlas;
uniform vec2 u_texelSize;
uniform lowp vec4 u_outlineColor;

varying vec2 v_uv;
varying lowp vec4 v_tint;

const float ALPHA_CUTOFF = 1.0 / 255.0;

float alphaAt(vec2 offset) {
    return texture2D(u_atlas, v_uv + offset * u_texelSize).a;
}

void main(void) {
    vec4 texel = texture2D(u_atlas, v_uv);

    float around = 0.0;
    around = max(around, alphaAt(vec2(-1.0, 0.0)));
    around = max(around, alphaAt(vec2(1.0, 0.0)));
    around = max(around, alphaAt(vec2(0.0, -1.0)));
    around = max(around, alphaAt(vec2(0.0, 1.0)));

    vec4 outline = u_outlineColor * around * (1.0 - texel.a);
    vec4 color = (texel + outline) * v_tint;
    if (color.a < ALPHA_CUTOFF) {
        discard;
    }
    gl_FragColor = color;
}
