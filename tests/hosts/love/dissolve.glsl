// Dissolves a sprite along a mask.
extern number amount;
extern Image mask;

number edge(number level) {
    return smoothstep(amount - 0.3, amount + 0.3, level);
}

vec4 effect(vec4 color, Image picture, vec2 uv, vec2 pixel) {
    number level = Texel(mask, uv.yx).b;
    vec4 texel = Texel(picture, uv) * color;
    return vec4(texel.rgb * edge(level) + pixel.x / love_ScreenSize.x * 0.25 * edge(uv.x), 1.0);
}
