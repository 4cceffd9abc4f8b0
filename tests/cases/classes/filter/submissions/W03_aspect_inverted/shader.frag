#version 330 core
in vec2 uv;
uniform sampler2D u_texA;
uniform sampler2D u_texB;
uniform sampler2D u_noise;
uniform float u_prog;
uniform float u_vig;
uniform vec2 u_res;
out vec4 o_col;
void main() {
    vec3 a = texture(u_texA, uv).rgb;
    vec3 b = texture(u_texB, uv).rgb;
    float n = texture(u_noise, uv).r;
    float t = clamp((u_prog * 1.25 - n) / 0.25, 0.0, 1.0);
    vec3 color = mix(a, b, t);
    vec2 p = uv - 0.5;
    p.x *= u_res.y / u_res.x;
    float shade = 1.0 - u_vig * smoothstep(0.3, 0.8, length(p));
    o_col = vec4(color * shade, 1.0);
}
