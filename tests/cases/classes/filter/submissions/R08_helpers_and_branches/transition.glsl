#version 330 core
in vec2 uv;
layout(location = 0) out vec4 pixel;
uniform sampler2D noise_tex, old_tex, new_tex;
uniform vec2 window_size;
uniform float transition, vignette_amount;
const float EDGE = 0.25;
vec3 dissolve() {
    float over = transition * (1.0 + EDGE) - texture(noise_tex, uv).r;
    vec3 before = texture(old_tex, uv).rgb;
    vec3 after = texture(new_tex, uv).rgb;
    if (over <= 0.0) return before;
    if (over >= EDGE) return after;
    return mix(before, after, over / EDGE);
}
float vignette() {
    vec2 scale = vec2(window_size.x / window_size.y, 1.0);
    float s = clamp(2.0 * distance(uv * scale, 0.5 * scale) - 0.6, 0.0, 1.0);
    return mix(1.0, 1.0 - s * s * (3.0 - 2.0 * s), vignette_amount);
}
void main() {
    pixel = vec4(dissolve() * vignette(), 1.0);
}
