#version 120
// Per-vertex lighting and fog, on the built-in state of OpenGL 2.

uniform vec3 lightPosition;
uniform float fogDensity = 0.05;
attribute vec3 offset;
varying vec4 litColor;
varying float fog;

void directional(in vec3 normal, in vec3 toLight, inout vec4 diffuse, inout vec4 specular) {
    float facing = max(0, dot(normal, toLight));
    float highlight;
    if (facing == 0.0) {
        highlight = 0.0;
    } else {
        highlight = pow(max(0.001, dot(normal, normalize(toLight + vec3(0, 0, 1)))), 16);
    }
    diffuse += vec4(facing);
    specular += vec4(highlight);
}

void main() {
    vec4 eye = gl_ModelViewMatrix * (gl_Vertex + vec4(offset, 0));
    vec3 normal = normalize(gl_NormalMatrix * gl_Normal);
    vec4 diffuse = vec4(0), specular = vec4(0);
    directional(normal, normalize(lightPosition - eye.xyz), diffuse, specular);
    litColor = clamp(gl_Color * (0.2f + diffuse) + specular, 0, 1);
    fog = exp(-fogDensity * abs(eye.z));
    gl_Position = gl_ProjectionMatrix * eye;
}
