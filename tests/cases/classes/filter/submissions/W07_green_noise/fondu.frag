#version 330 core
in vec2 uv;
uniform sampler2D imageDepart;
uniform sampler2D imageArrivee;
uniform sampler2D bruit;
uniform float avancement;
uniform float forceVignette;
uniform vec2 tailleEcran;
out vec4 sortie;
void main() {
    vec3 a = texture(imageDepart, uv).rgb;
    vec3 b = texture(imageArrivee, uv).rgb;
    float n = texture(bruit, uv).g;
    float t = clamp((avancement * 1.25 - n) / 0.25, 0.0, 1.0);
    vec3 couleur = mix(a, b, t);
    vec2 p = uv - 0.5;
    p.x *= tailleEcran.x / tailleEcran.y;
    float ombre = 1.0 - forceVignette * smoothstep(0.3, 0.8, length(p));
    sortie = vec4(couleur * ombre, 1.0);
}
