#version 120
varying vec3 eyePos;
varying vec3 eyeNormal;
void main() {
    vec3 N = eyeNormal;
    vec3 L = normalize(gl_LightSource[0].position.xyz - eyePos);
    vec3 V = normalize(-eyePos);
    vec3 H = normalize(L + V);
    float diff = max(dot(N, L), 0.0);
    float spec = 0.0;
    if (diff > 0.0)
        spec = pow(max(dot(N, H), 0.0), gl_FrontMaterial.shininess);
    vec4 color = gl_LightSource[0].ambient * gl_FrontMaterial.ambient;
    color += gl_LightSource[0].diffuse * gl_FrontMaterial.diffuse * diff;
    color += gl_LightSource[0].specular * gl_FrontMaterial.specular * spec;
    gl_FragColor = vec4(color.rgb, 1.0);
}
