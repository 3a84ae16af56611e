// The host may define WARP and GREY at run time, so both groups survive.
// In the macros box, write WARP to turn one on, or !GREY to turn one off.
precision mediump float;

uniform sampler2D map;
uniform float time;
varying vec2 vUv;

float luminance(vec3 colour) {
  const vec3 weights = vec3(0.2126, 0.7152, 0.0722);
  return dot(colour, weights);
}

void main() {
  vec2 position = vUv;
#ifdef WARP
  vec2 fromCentre = position - vec2(0.5, 0.5);
  float ripple = sin(length(fromCentre) * 30.0 - time * 2.0);
  position = position + fromCentre * ripple * 0.05;
#endif

  vec3 colour = texture2D(map, position).rgb;
#ifdef GREY
  colour = vec3(luminance(colour));
#endif
  gl_FragColor = vec4(colour.r, colour.g, colour.b, 1.0);
}
