#version 330 core
in vec2 uv;
uniform sampler2D iChannel0;
uniform sampler2D iChannel1;
uniform sampler2D iChannel2;
uniform float iProgress;
uniform float iVignette;
uniform vec2 iResolution;
out vec4 fragColor;
void main() {
    vec3 a = texture(iChannel0, uv).rgb;
    vec3 b = texture(iChannel1, uv).rgb;
    float n = texture(iChannel2, uv).r;
    float t = clamp((iProgress * 1.25 - n) / 0.25, 0.0, 1.0);
    vec3 color = mix(a, b, t);
    vec2 p = (gl_FragCoord.xy - 0.5 * iResolution) / iResolution.y;
    float shade = 1.0 - iVignette * smoothstep(0.3, 0.8, length(p));
    fragColor = vec4(color * shade, 1.0);
}
