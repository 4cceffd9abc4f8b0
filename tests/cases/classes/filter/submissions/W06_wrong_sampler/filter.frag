#version 330 core
in vec2 uv;
uniform sampler2D fromImage;
uniform sampler2D toImage;
uniform sampler2D noiseImage;
uniform float progress;
uniform float vignetteStrength;
uniform vec2 resolution;
out vec4 fragColor;
void main() {
    vec3 a = texture(fromImage, uv).rgb;
    vec3 b = texture(toImage, uv).rgb;
    float n = texture(toImage, uv).r;
    float t = clamp((progress * 1.25 - n) / 0.25, 0.0, 1.0);
    vec3 color = mix(a, b, t);
    vec2 p = uv - 0.5;
    p.x *= resolution.x / resolution.y;
    float shade = 1.0 - vignetteStrength * smoothstep(0.3, 0.8, length(p));
    fragColor = vec4(color * shade, 1.0);
}
