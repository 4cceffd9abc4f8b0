#version 330 core
in vec3 worldPos;
in vec3 worldNormal;
in vec2 uv;
uniform sampler2D albedoMap;
uniform vec3 cameraPos;
uniform vec3 lightDir;
uniform vec3 lightColor;
uniform vec3 rimColor;
uniform vec3 fogColor;
uniform int bands;
uniform float ambient;
uniform float rimPower;
uniform float rimStrength;
uniform float fogDensity;
out vec4 fragColor;
void main() {
    vec3 N = normalize(worldNormal);
    vec3 L = normalize(-lightDir);
    vec3 V = normalize(cameraPos - worldPos);
    float diffuse = max(dot(N, L), 0.0);
    float level = ceil(diffuse * float(bands)) / float(bands);
    float rim = pow(1.0 - clamp(dot(N, V), 0.0, 1.0), rimStrength);
    vec3 color = texture(albedoMap, uv).rgb * (ambient + level * lightColor);
    color += rimPower * rim * rimColor;
    float visibility = exp(-fogDensity * distance(cameraPos, worldPos));
    fragColor = vec4(mix(fogColor, color, visibility), 1.0);
}
