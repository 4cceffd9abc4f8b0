#version 330
layout(location=0) in vec3 p;
layout(location=1) in vec3 n;
layout(location=2) in vec2 t;
uniform mat4 P,V,M;
out vec3 w,m; out vec2 u;
void main(){
  w=(M*vec4(p,1)).xyz; m=n*inverse(mat3(M)); u=t;
  gl_Position=P*V*vec4(w,1);
}
