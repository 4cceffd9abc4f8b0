const float WAVE_NUMBER = 4.0;
const float WAVE_SPEED = 2.0;
float waveAt(float x, float t) { return sin(WAVE_NUMBER * x + WAVE_SPEED * t); }
