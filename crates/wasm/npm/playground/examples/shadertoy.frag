// Shadertoy supplies the uniforms and main, so leave "Closed" off.

float hash(vec2 cell) {
  return fract(sin(dot(cell, vec2(41.3, 289.1))) * 7531.7);
}

float noise(vec2 point) {
  vec2 cell = floor(point);
  vec2 blend = smoothstep(0.0, 1.0, fract(point));
  float bottom = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), blend.x);
  float top = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + vec2(1.0, 1.0)), blend.x);
  return mix(bottom, top, blend.y);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 uv = fragCoord / iResolution.y;
  vec3 colour = mix(vec3(1.0, 0.75, 0.5), vec3(0.35, 0.45, 0.8), uv.y);

  // Ridges, from the farthest to the nearest.
  for (int layer = 0; layer < 5; layer++) {
    float nearness = float(layer) / 4.0;
    vec2 along = vec2(uv.x * 3.0 + iTime * (0.05 + 0.3 * nearness), float(layer) * 7.0);
    float height = 0.55 - 0.5 * nearness + 0.2 * noise(along) + 0.05 * noise(along * 4.0);
    float inside = 1.0 - smoothstep(-0.003, 0.003, uv.y - height);
    colour = mix(colour, mix(vec3(0.7, 0.55, 0.65), vec3(0.08, 0.07, 0.18), nearness), inside);
  }
  fragColor = vec4(colour, 1.0);
}
