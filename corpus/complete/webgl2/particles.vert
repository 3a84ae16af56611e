#version 300 es
// One step of a particle system, read back by transform feedback.

in vec3 inPosition;
in vec3 inVelocity;
in float inAge;

uniform float deltaTime;
uniform float lifetime;
uniform vec4 colliders[2];

out vec3 outPosition;
out vec3 outVelocity;
out float outAge;
flat out int outBounces;

const vec3 GRAVITY = vec3(0.0, -9.81, 0.0);
float seed;

float next() {
    seed = fract(seed * 7.31 + 0.173);
    return seed * 2.0 - 1.0;
}

void respawn(out vec3 position, out vec3 velocity) {
    position = vec3(0.0);
    velocity.x = next();
    velocity.y = 4.0 + next();
    velocity.z = next();
}

bool bounce(vec4 ball, inout vec3 position, inout vec3 velocity) {
    vec3 away = position - ball.xyz;
    if (dot(away, away) >= ball.w * ball.w) {
        return false;
    }
    vec3 normal = normalize(away);
    position = ball.xyz + normal * ball.w;
    velocity = reflect(velocity, normal) * 0.8;
    return true;
}

void main() {
    seed = float(gl_VertexID) / 64.0;
    vec3 position = inPosition, velocity = inVelocity;
    float age = inAge + deltaTime * 0.1;
    int bounces = 0;

    if (age > lifetime) {
        respawn(position, velocity);
        age = 0.0;
    } else {
        velocity += GRAVITY * deltaTime * 0.1;
        position += velocity * deltaTime * 0.1;
        for (int i = 0; i < colliders.length(); i++) {
            if (!bounce(colliders[i], position, velocity)) continue;
            bounces++;
        }
    }

    outPosition = position;
    outVelocity = velocity;
    outAge = age;
    outBounces = bounces;
    gl_Position = vec4(position, 1.0);
    gl_PointSize = 1.0;
}
