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
    float n = texture(noiseImage, uv).r;
    float t = clamp(1.0 + 4.0 * n - 5.0 * progress, 0.0, 1.0);
    vec3 color = mix(b, a, t);
    vec2 p = 2.0 * uv - 1.0;
    p.x *= resolution.x / resolution.y;
    float shade = 1.0 - vignetteStrength * smoothstep(0.6, 1.6, length(p));
    fragColor = vec4(color * shade, 1.0);
}
