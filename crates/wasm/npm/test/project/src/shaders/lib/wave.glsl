#include '../turn.glsl';

float wave(float along, float seconds) {
  const float amplitude = 1.0 / 8.0;
  return amplitude * sin(along * TURN + seconds);
}
