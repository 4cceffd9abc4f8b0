#version 330 core
in vec3 posMundo;
in vec3 normalMundo;
in vec2 uv;
uniform sampler2D textura;
uniform vec3 posCamara;
uniform vec3 dirLuz;
uniform vec3 colorLuz;
uniform vec3 colorBorde;
uniform vec3 colorNiebla;
uniform int franjas;
uniform float ambiente;
uniform float exponenteBorde;
uniform float fuerzaBorde;
uniform float densidadNiebla;
out vec4 salida;
void main() {
    vec3 N = normalize(normalMundo);
    vec3 L = normalize(-dirLuz);
    vec3 V = normalize(posCamara - posMundo);
    float difusa = dot(N, L);
    float nivel = ceil(difusa * float(franjas)) / float(franjas);
    float borde = pow(1.0 - clamp(dot(N, V), 0.0, 1.0), exponenteBorde);
    vec3 color = texture(textura, uv).rgb * (ambiente + nivel * colorLuz);
    color += fuerzaBorde * borde * colorBorde;
    float visibilidad = exp(-densidadNiebla * distance(posCamara, posMundo));
    salida = vec4(mix(colorNiebla, color, visibilidad), 1.0);
}
