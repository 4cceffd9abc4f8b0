#version 330
in vec2 uv; out vec4 o;
uniform sampler2D N,A,B;
uniform vec2 R;
uniform float v,p;
void main(){
  o=mix(texture(A,uv),texture(B,uv),clamp(5.*p-4.*texture(N,uv).r,0.,1.));
  o*=1.-v*smoothstep(.3,.8,length((uv-.5)*R/R.y));
  o.a=1.;
}
