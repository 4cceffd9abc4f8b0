#version 120
varying vec3 eyeNormal, eyePos;
void main() {
    vec3 n = normalize(eyeNormal);
    vec3 l = normalize(vec3(gl_LightSource[0].position) - eyePos);
    vec3 sum = gl_FrontLightProduct[0].ambient.rgb;
    float nl = dot(n, l);
    if (nl > 0.0) {
        float nh = max(0.0, dot(n, normalize(l - normalize(eyePos))));
        sum += nl * gl_FrontLightProduct[0].diffuse.rgb;
        sum += pow(nh, gl_FrontMaterial.shininess) * gl_FrontLightProduct[0].specular.rgb;
    }
    gl_FragColor = vec4(sum, 1.0);
}
