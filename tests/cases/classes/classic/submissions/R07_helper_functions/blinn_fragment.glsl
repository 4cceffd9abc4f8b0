#version 120
varying vec3 eyePos;
varying vec3 eyeNormal;
float positiveDot(vec3 a, vec3 b) { return clamp(dot(a, b), 0.0, 1.0); }
vec3 shade(gl_LightSourceParameters light, gl_MaterialParameters m, vec3 n) {
    vec3 l = normalize(light.position.xyz - eyePos);
    vec3 h = normalize(0.5 * (l + normalize(-eyePos)));
    float kd = positiveDot(n, l);
    float ks = kd > 0.0 ? pow(positiveDot(n, h), m.shininess) : 0.0;
    return vec3(light.ambient * m.ambient + kd * light.diffuse * m.diffuse + ks * light.specular * m.specular);
}
void main() {
    gl_FragColor = vec4(shade(gl_LightSource[0], gl_FrontMaterial, normalize(eyeNormal)), 1.0);
}
