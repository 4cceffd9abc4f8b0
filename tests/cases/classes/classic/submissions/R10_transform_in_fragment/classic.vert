#version 120
uniform float time;
uniform float amplitude;
void main() {
    vec4 p = gl_Vertex;
    p.y += amplitude * sin(4.0 * p.x + 2.0 * time);
    gl_TexCoord[0] = p;
    gl_TexCoord[1] = vec4(gl_Normal, 0.0);
    gl_Position = ftransform() + gl_ModelViewProjectionMatrix * (p - gl_Vertex);
}
