#version 120
varying vec3 toLight, toEye, norm;
uniform float waveHeight;
uniform float seconds;
void main() {
    float lift = sin(2.0 * (seconds + 2.0 * gl_Vertex.x)) * waveHeight;
    vec4 ec = gl_ModelViewMatrix * (gl_Vertex + vec4(0.0, lift, 0.0, 0.0));
    norm = mat3(gl_ModelViewMatrix) * gl_Normal;
    toLight = gl_LightSource[0].position.xyz - ec.xyz;
    toEye = -ec.xyz;
    gl_Position = gl_ProjectionMatrix * ec;
}
