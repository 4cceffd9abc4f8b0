float quantize(float x, int n) { return -floor(-x * n) / n; }
float fresnel(vec3 n, vec3 v, float e) { return pow(clamp(1.0 - dot(n, v), 0.0, 1.0), e); }
float transmittance(vec3 ray, float k) { return exp(-k * length(ray)); }
