// One direction of a Gaussian blur. Like many WebGL 1 shaders, it has no version line.
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

#define RADIUS 4
#define SIGMA 2.0

uniform sampler2D u_source;
uniform vec2 u_direction;
varying vec2 v_uv;

float gaussian(in float x, in float sigma) {
    return exp(-0.5 * x * x / (sigma * sigma));
}

void main() {
    float total = gaussian(0.0, SIGMA);
    vec3 sum = texture2D(u_source, v_uv).rgb * total;
    for (int i = 1; i <= RADIUS; i++) {
        float x = float(i);
        float weight = gaussian(x, SIGMA);
        vec2 offset = u_direction * x / 16.0;
        sum += texture2D(u_source, v_uv + offset).rgb * weight;
        sum += texture2D(u_source, v_uv - offset).rgb * weight;
        total += 2.0 * weight;
    }
    gl_FragColor = vec4(sum / total, 1.0);
}
