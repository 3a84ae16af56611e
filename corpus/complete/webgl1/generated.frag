#version 100
// In the manner of a translator from HLSL: wrappers, and structs that are copied from call to call.
precision highp float;

struct Varyings {
    highp vec2 uv;
    mediump vec3 lightDir;
    mediump vec3 viewDir;
};
struct Surface {
    lowp vec3 Albedo;
    lowp vec3 Normal;
    lowp vec3 Emission;
    mediump float Specular;
    lowp float Alpha;
};

uniform sampler2D _MainTex;
uniform sampler2D _BumpMap;
uniform lowp vec4 _Color;
uniform lowp vec4 _LightColor;
uniform mediump float _Shininess;

varying highp vec2 io_TEXCOORD0;
varying mediump vec3 io_TEXCOORD1;
varying mediump vec3 io_TEXCOORD2;

float hlsl_saturate(float x) { return clamp(x, 0.0, 1.0); }
vec3 hlsl_saturate(vec3 x) { return clamp(x, 0.0, 1.0); }

lowp vec3 DecodeNormal(in lowp vec4 encoded) {
    return ((encoded.xyz * 2.00000) - 1.00000);
}

void EvaluateSurface(in Varyings IN, inout Surface o) {
    lowp vec4 tex;
    tex = texture2D(_MainTex, IN.uv);
    o.Albedo = (tex.xyz * _Color.xyz);
    o.Alpha = (tex.w * _Color.w);
    o.Specular = _Shininess;
    o.Normal = DecodeNormal(texture2D(_BumpMap, IN.uv));
}

lowp vec4 Light(in Surface s, in lowp vec3 lightDir, in mediump vec3 viewDir, in lowp float atten) {
    mediump vec3 h;
    lowp float diffuse;
    highp float highlight;
    lowp vec4 c;
    h = normalize((lightDir + viewDir));
    diffuse = hlsl_saturate(dot(s.Normal, lightDir));
    highlight = pow(max(0.00100000, dot(s.Normal, h)), (s.Specular * 16.0000));
    c.xyz = ((((s.Albedo * _LightColor.xyz) * diffuse) + (_LightColor.xyz * highlight)) * (atten * 2.00000));
    c.w = s.Alpha;
    return c;
}

lowp vec4 Fragment(in Varyings IN) {
    Surface o;
    lowp float atten = 1.00000;
    lowp vec4 c = vec4(0.000000);
    o.Albedo = vec3(0.000000);
    o.Normal = vec3(0.000000, 0.000000, 1.00000);
    o.Emission = vec3(0.000000);
    o.Specular = 0.000000;
    o.Alpha = 0.000000;
    EvaluateSurface(IN, o);
    c = Light(o, IN.lightDir, normalize(vec3(IN.viewDir)), atten);
    c.xyz += o.Emission;
    return c;
}

void main() {
    lowp vec4 result;
    Varyings arguments;
    arguments.uv = vec2(io_TEXCOORD0);
    arguments.lightDir = vec3(io_TEXCOORD1);
    arguments.viewDir = vec3(io_TEXCOORD2);
    result = Fragment(arguments);
    gl_FragData[0] = vec4(result);
}
