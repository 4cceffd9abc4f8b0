// The first four numbers in memory are transform[0], as in GLSL.
row_major float4x4 transform;

// The stages meet by the semantic after each colon. The names are free.
struct Varyings {
    float4 clip : SV_Position;
    float2 place : TEXCOORD0;
    float2 uv : TEXCOORD1;
};

Varyings main(float3 position : POSITION, float2 texcoord : TEXCOORD0) {
    Varyings result;
    result.place = position.xy;
    result.uv = texcoord;
    // What GLSL calls a column, HLSL calls a row, so the vector comes first.
    result.clip = mul(float4(position, 1.0), transform);
    return result;
}
