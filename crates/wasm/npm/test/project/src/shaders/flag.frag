#version 300 es
precision highp float;
uniform float time;
in vec2 place;
out vec4 colour;

#include lib/wave;
#include "/shared/palette.glsl"
// #include missing.glsl

void main() {
  float height = place.y;
#ifdef WAVING
  height += wave(place.x, time);
#endif
  colour = vec4(palette(height) * (0.5 + 0.5 * place.x), 1.0);
}
