#version 330 core
out vec4 outColor;
uniform vec2 screenSize;
uniform float darkness;
uniform float amount;
uniform sampler2D mask;
uniform sampler2D nextScene;
uniform sampler2D prevScene;
in vec2 uv;
void main() {
    float r = length((uv - vec2(0.5)) * screenSize) / screenSize.y;
    float k = min(1.0, max(0.0, 5.0 * amount - 4.0 * texture(mask, uv).x));
    vec3 c = k * texture(nextScene, uv).xyz + (1.0 - k) * texture(prevScene, uv).xyz;
    outColor = vec4(c - c * darkness * smoothstep(0.3, 0.8, r), 1.0);
}
