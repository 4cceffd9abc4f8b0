#version 330 core
in vec3 eyePos, eyeNormal;
flat in vec3 eyeLight;
in vec2 st;
uniform float fogDensity, rimStrength, rimPower, ambient;
uniform vec3 fogColor, rimColor, lightColor;
uniform int bandCount;
uniform sampler2D tex;
out vec4 result;
void main() {
    vec3 n = normalize(eyeNormal);
    float d = length(eyePos);
    float toon = ceil(max(0.0, dot(n, normalize(eyeLight))) * bandCount) / bandCount;
    float edge = clamp(1.0 + dot(n, eyePos / d), 0.0, 1.0);
    vec3 base = texture(tex, st).rgb;
    vec3 lit = base * ambient + base * lightColor * toon + rimColor * pow(edge, rimPower) * rimStrength;
    result = vec4(mix(lit, fogColor, 1.0 - exp(-d * fogDensity)), 1.0);
}
