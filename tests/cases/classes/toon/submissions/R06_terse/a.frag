#version 330
in vec3 w,m; in vec2 u;
uniform sampler2D T;
uniform int b;
uniform float k,s,a,e;
uniform vec3 F,R,C,L,E;
out vec4 o;
void main(){
  vec3 N=normalize(m);
  vec3 c=texture(T,u).xyz*(a+C*ceil(max(-dot(N,normalize(L)),0.)*b)/b);
  c+=R*s*pow(clamp(1.-dot(N,normalize(E-w)),0.,1.),e);
  o=vec4(mix(F,c,exp(-k*length(E-w))),1);
}
