#version 120
uniform float time;
uniform float amplitude;
void main() {
    vec4 p = gl_Vertex;
    p.y += amplitude * sin(4.0 * p.x + 2.0 * time);
    vec3 eyePos = vec3(gl_ModelViewMatrix * p);
    vec3 eyeNormal = gl_NormalMatrix * gl_Normal;
    gl_Position = gl_ModelViewProjectionMatrix * p;
    vec3 N = normalize(eyeNormal);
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
    gl_FrontColor = vec4(color.rgb, 1.0);
}
