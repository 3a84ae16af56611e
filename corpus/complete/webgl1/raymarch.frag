#version 100
// A ball that melts into a box, over a chequered floor.
precision highp float;

uniform vec2 resolution;
uniform float time;

const int MAX_STEPS = 48;
const float FAR = 20.0;
const float EPSILON = 0.002;

struct Hit {
    float distance;
    int material;
};

float sphere(vec3 p, float radius) { return length(p) - radius; }

float box(vec3 p, vec3 halfSize) {
    vec3 q = abs(p) - halfSize;
    return length(max(q, vec3(0.0))) + min(max(q.x, max(q.y, q.z)), 0.0);
}

// Not used in this scene.
float torus(vec3 p, vec2 radii) { return length(vec2(length(p.xz) - radii.x, p.y)) - radii.y; }

float blend(float a, float b, float width) {
    float h = max(width - abs(a - b), 0.0) / width;
    return min(a, b) - h * h * width * (1.0 / 4.0);
}

Hit scene(vec3 p) {
    float ball = sphere(p - vec3(0.6 * sin(time), 0.5, 0.0), 0.6);
    float solid = blend(ball, box(p + vec3(0.4, 0.4, 0.0), vec3(0.6, 0.6, 0.6)), 0.4);
    float ground = p.y + 1.0;
    if (ground < solid) {
        return Hit(ground, 1);
    }
    return Hit(solid, 2);
}

vec3 normalAt(vec3 p) {
    const vec2 e = vec2(0.01, 0.0);
    float here = scene(p).distance;
    return normalize(vec3(scene(p + e.xyy).distance, scene(p + e.yxy).distance, scene(p + e.yyx).distance) - here);
}

bool march(vec3 origin, vec3 direction, out Hit hit) {
    hit = Hit(0.0, 0);
    for (int i = 0; i < MAX_STEPS; i++) {
        Hit nearest = scene(origin + direction * hit.distance);
        hit.material = nearest.material;
        if (nearest.distance < EPSILON) return true;
        hit.distance += nearest.distance;
        if (hit.distance > FAR) break;
    }
    return false;
}

void main() {
    vec2 uv = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
    vec3 origin = vec3(0.3, 1.0, 3.5);
    vec3 direction = normalize(vec3(uv.x, uv.y - 0.5, -1.8));
    vec3 color = mix(vec3(0.75, 0.85, 1.0), vec3(0.25, 0.45, 0.9), 0.5 + 0.5 * uv.y);

    Hit hit;
    if (march(origin, direction, hit)) {
        vec3 p = origin + direction * hit.distance;
        vec3 albedo;
        if (hit.material == 1) {
            albedo = vec3(0.3 + 0.4 * mod(floor(p.x) + floor(p.z), 2.0));
        } else {
            albedo = vec3(0.9, 0.35, 0.15);
        }
        float light = 0.15 + max(dot(normalAt(p), normalize(vec3(1.0, 2.0, 1.5))), 0.0);
        color = mix(color, albedo * light, exp(-0.05 * hit.distance));
    }
    gl_FragColor = vec4(sqrt(color), 1.0);
}
