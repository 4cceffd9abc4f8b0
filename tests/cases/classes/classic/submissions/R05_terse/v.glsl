#version 120
uniform float a,t;
varying vec3 n,p;
void main(){
  vec4 v=gl_Vertex; v.y+=a*sin(t+t+v.x*4.);
  n=gl_NormalMatrix*gl_Normal; p=(gl_ModelViewMatrix*v).xyz;
  gl_Position=gl_ModelViewProjectionMatrix*v;
}
