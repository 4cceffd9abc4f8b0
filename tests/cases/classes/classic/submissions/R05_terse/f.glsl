#version 120
#define S gl_LightSource[0]
#define M gl_FrontMaterial
varying vec3 n,p;
void main(){
  vec3 N=normalize(n),l=normalize(S.position.xyz-p),h=normalize(l-normalize(p));
  float d=max(dot(N,l),0.),s=sign(d)*pow(max(dot(N,h),0.),M.shininess);
  gl_FragColor=vec4((S.ambient*M.ambient+d*S.diffuse*M.diffuse+s*S.specular*M.specular).rgb,1.);
}
