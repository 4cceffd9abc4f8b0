#version 330 core
in vec2 uv;
uniform sampler2D tex0;
uniform sampler2D tex1;
uniform sampler2D tex2;
uniform float mixValue;
uniform float vig;
uniform vec2 viewport;
out vec4 fragColor;
void main() {
    vec3 a = texture(tex0, uv).rgb;
    vec3 b = texture(tex1, uv).rgb;
    float n = texture(tex2, uv).r;
    float t = clamp((mixValue * 1.25 - n) / 0.25, 0.0, 1.0);
    vec3 color = mix(a, b, t);
    vec2 p = uv;
    p.x *= viewport.x / viewport.y;
    p -= 0.5;
    float shade = 1.0 - vig * smoothstep(0.3, 0.8, length(p));
    fragColor = vec4(color * shade, 1.0);
}
