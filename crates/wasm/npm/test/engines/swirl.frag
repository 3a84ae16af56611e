uniform float twist;

float fade(float distanceFromCentre) { return 1.0 - smoothstep(0.1, 0.7, distanceFromCentre); }

void mainUv(inout vec2 uv) {
  vec2 arm = uv - 0.5;
  uv += vec2(-arm.y, arm.x) * twist * fade(length(arm));
}

void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
  outputColor = vec4(inputColor.rgb * fade(abs(uv.x - 0.5)), 1.0);
}
