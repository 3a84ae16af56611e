vec3 palette(float position) {
  vec3 phases = vec3(0.0, 0.25, 0.5);
  return 0.5 + 0.5 * cos(TURN * (position + phases));
}
