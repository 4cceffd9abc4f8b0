float ramp(float lo, float hi, float x) { return clamp((x - lo) / (hi - lo), 0.0, 1.0); }
float falloff(vec2 p) { return smoothstep(0.3, 0.8, sqrt(dot(p, p))); }
