#version 150
// Turns each point into a quad that faces the camera.
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;

uniform mat4 projection;

in Particle {
    vec4 color;
    float size;
} particle[];

out Corner {
    vec4 color;
    vec2 uv;
} corner;

void emitCorner(vec2 uv) {
    vec4 position = gl_in[0].gl_Position;
    position.xy += (uv - 0.5) * particle[0].size;
    gl_Position = projection * position;
    corner.color = particle[0].color;
    corner.uv = uv;
    EmitVertex();
}

void main() {
    if (particle[0].color.a <= 0.0) {
        return;
    }
    emitCorner(vec2(0.0, 0.0));
    emitCorner(vec2(1.0, 0.0));
    emitCorner(vec2(0.0, 1.0));
    emitCorner(vec2(1.0, 1.0));
    EndPrimitive();
}
