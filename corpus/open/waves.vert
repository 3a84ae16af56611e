// For an engine that declares position, uv and the matrices, and expands the includes.
#include <common>
#include <fog_pars_vertex>

uniform float elapsed;
uniform vec4 waves[WAVE_COUNT];
varying float vHeight;
varying vec2 vUv;

float waveHeight(vec4 wave, vec2 point) {
    float wavenumber = 2.0 * PI / wave.z;
    float phase = wavenumber * dot(wave.xy, point) - sqrt(9.81 * wavenumber) * elapsed;
    return wave.w * sin(phase);
}

void main() {
    vec3 displaced = position;
    for (int index = 0; index < WAVE_COUNT; index++) {
        displaced.y += waveHeight(waves[index], position.xz);
    }
    vHeight = displaced.y;
    vUv = uv;

    vec4 mvPosition = modelViewMatrix * vec4(displaced, 1.0);
    gl_Position = projectionMatrix * mvPosition;
    #include <fog_vertex>
}
