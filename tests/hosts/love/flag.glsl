#pragma language glsl3
// Both stages in one file.
uniform float amount;
varying vec2 corner;

#ifdef VERTEX
vec4 position(mat4 transform, vec4 vertex) {
    corner = VertexTexCoord.xy;
    vec4 shifted = vertex + vec4(corner.y * amount * 8.0, 0.0, 0.0, 0.0);
    return transform * shifted;
}
#endif

#ifdef PIXEL
uniform Image mask;
void effect() {
    int stripe = int(corner.y * 8.0) % 2;
    vec4 texel = Texel(mask, corner);
    love_Canvases[0] = stripe == 0 ? texel : texel.bgra;
}
#endif
