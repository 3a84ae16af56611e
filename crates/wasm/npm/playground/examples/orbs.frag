#version 300 es
// Three glossy orbs that melt into each other, drawn by ray marching.
precision highp float;

uniform vec2 resolution;
uniform float time;
out vec4 fragColor;

const int STEPS = 48;
const float FAR = 12.0;
const float TAU = 6.2831853;

struct Ray {
  vec3 origin;
  vec3 direction;
};

float smoothMin(float a, float b, float radius) {
  float overlap = max(radius - abs(a - b), 0.0) / radius;
  return min(a, b) - overlap * overlap * radius * (1.0 / 4.0);
}

float sphere(vec3 point, vec3 centre, float radius) {
  return length(point - centre) - radius;
}

float scene(vec3 point) {
  float nearest = FAR;
  for (int i = 0; i < 3; i++) {
    float angle = time * 0.6 + float(i) * TAU / 3.0;
    vec3 centre = vec3(cos(angle), 0.5 * sin(angle * 2.0), sin(angle) * 0.6);
    nearest = smoothMin(nearest, sphere(point, centre, 0.62), 0.7);
  }
  return nearest;
}

vec3 normalAt(vec3 point) {
  vec2 nudge = vec2(0.002, 0.0);
  vec3 ahead = vec3(scene(point + nudge.xyy), scene(point + nudge.yxy), scene(point + nudge.yyx));
  return normalize(ahead - vec3(scene(point)));
}

float march(Ray ray) {
  float travelled = 0.0;
  for (int i = 0; i < STEPS; i++) {
    float room = scene(ray.origin + ray.direction * travelled);
    if (room < 0.002 || travelled > FAR) {
      break;
    }
    travelled = travelled + room;
  }
  return travelled;
}

vec3 sky(vec3 direction) {
  vec3 dusk = mix(vec3(0.95, 0.45, 0.35), vec3(0.08, 0.07, 0.25), smoothstep(-0.7, 0.35, direction.y));
  float sun = pow(max(dot(direction, normalize(vec3(-0.5, 0.7, 0.5))), 0.0), 24.0);
  return dusk + vec3(1.0, 1.0, 1.0) * sun;
}

void main() {
  vec2 screen = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  Ray ray = Ray(vec3(0.0, 0.0, 3.4), normalize(vec3(screen.x, screen.y, -2.2)));
  vec3 colour = sky(ray.direction);

  float travelled = march(ray);
  if (travelled < FAR) {
    vec3 normal = normalAt(ray.origin + ray.direction * travelled);
    vec3 film = 0.6 + 0.4 * cos(TAU * (dot(normal, ray.direction) + vec3(0.0, 0.2, 0.4)));
    colour = sky(reflect(ray.direction, normal)) * film + 0.25 * film;
  }
  fragColor = vec4(colour, 1.0);
}
