#version 120
varying vec3 ort;
varying vec3 normale;
void main() {
    vec3 N = normalize(normale);
    vec3 L = normalize(gl_LightSource[0].position.xyz - ort);
    vec3 V = normalize(-ort);
    vec3 R = reflect(-L, N);
    float diffus = max(dot(N, L), 0.0);
    float glanz = 0.0;
    if (diffus > 0.0)
        glanz = pow(max(dot(R, V), 0.0), gl_FrontMaterial.shininess);
    vec4 farbe = gl_LightSource[0].ambient * gl_FrontMaterial.ambient;
    farbe += gl_LightSource[0].diffuse * gl_FrontMaterial.diffuse * diffus;
    farbe += gl_LightSource[0].specular * gl_FrontMaterial.specular * glanz;
    gl_FragColor = vec4(farbe.rgb, 1.0);
}
