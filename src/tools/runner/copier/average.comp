#version 430

layout(local_size_x = 64) in;

layout(binding = 0) uniform sampler2DMS samples;
layout(binding = 0, rgba8) uniform writeonly image2D pixels;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec4 sum = texelFetch(samples, at, 0) + texelFetch(samples, at, 1)
             + texelFetch(samples, at, 2) + texelFetch(samples, at, 3);
    if (at.x < imageSize(pixels).x) imageStore(pixels, at, sum / 4.0);
}
