#version 330 core
in vec3 vPos;
in vec3 vNormal;
in vec2 vUV;
uniform sampler2D uTex;
uniform vec3 uEye;
uniform vec3 uSunDir;
uniform vec3 uSunCol;
uniform vec3 uRimCol;
uniform vec3 uFogCol;
uniform int uSteps;
uniform float uAmb;
uniform float uRimExp;
uniform float uRimGain;
uniform float uFogK;
out vec4 oColor;
void main() {
    vec3 N = vNormal;
    vec3 L = normalize(-uSunDir);
    vec3 V = normalize(uEye - vPos);
    float diffuse = max(dot(N, L), 0.0);
    float level = ceil(diffuse * float(uSteps)) / float(uSteps);
    float rim = pow(1.0 - clamp(dot(N, V), 0.0, 1.0), uRimExp);
    vec3 color = texture(uTex, vUV).rgb * (uAmb + level * uSunCol);
    color += uRimGain * rim * uRimCol;
    float visibility = exp(-uFogK * distance(uEye, vPos));
    oColor = vec4(mix(uFogCol, color, visibility), 1.0);
}
