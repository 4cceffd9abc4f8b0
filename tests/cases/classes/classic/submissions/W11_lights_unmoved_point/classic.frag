#version 120
varying vec3 Nrm, P;
void main() {
    vec3 n = normalize(Nrm);
    vec3 l = normalize(vec3(gl_LightSource[0].position) - P);
    vec3 sum = gl_FrontLightProduct[0].ambient.rgb;
    float nl = dot(n, l);
    if (nl > 0.0) {
        float nh = max(0.0, dot(n, normalize(l - normalize(P))));
        sum += nl * gl_FrontLightProduct[0].diffuse.rgb;
        sum += pow(nh, gl_FrontMaterial.shininess) * gl_FrontLightProduct[0].specular.rgb;
    }
    gl_FragColor = vec4(sum, 1.0);
}
