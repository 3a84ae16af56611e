//! Texture queries and lookups, from GLSL 1.30 and ES 3.00 on.

macro_rules! texture {
    ([$next:ident $($later:ident)*] $($entries:tt)*) => { $next! { [$($later)*] $($entries)*
        TextureSize "textureSize" => HIGH {
            "size(G, int)" for MIPMAPPED, "samplerExternalOES", MIPMAPPED_TEXTURES if V130;
            "size(G)" for RECTS, "gsamplerBuffer", MULTISAMPLED, MULTISAMPLED_TEXTURES if V130;
            "size(G)" for "gtexture2DRect gtextureBuffer";
        }
        TextureQueryLod "textureQueryLod", TextureQueryLOD "textureQueryLOD" [DERIVATIVE] => FIRST {
            "vec2(G, slope)" for MIPMAPPED if QUERY_LOD;
        }
        TextureQueryLevels "textureQueryLevels" => HIGH { "int(G)" for MIPMAPPED, MIPMAPPED_TEXTURES if QUERY_LEVELS; }
        TextureSamples "textureSamples" => HIGH { "int(G)" for MULTISAMPLED, MULTISAMPLED_TEXTURES if QUERY_SAMPLES; }

        Texture "texture" [SAMPLES, DERIVATIVE] => FIRST {
            "texel(G, lookup, float?)" for PLAIN, LAYERED, CUBES, SHADOWS, "samplerCubeShadow samplerExternalOES" if V130;
            "texel(G, lookup)" for RECTS if V130;
            "float(samplerCubeArrayShadow, vec4, float, float?)";
        }
        TextureProj "textureProj" [SAMPLES, DERIVATIVE] => FIRST {
            "texel(G, projected, float?)" for PLAIN, "samplerExternalOES" if V130;
            "texel(G, vec4, float?)" for BELOW_3D, "samplerExternalOES" if V130;
            "texel(G, vec3)" for "gsampler2DRect" if V130;
            "texel(G, vec4)" for RECTS if V130;
        }
        TextureOffset "textureOffset" [SAMPLES, DERIVATIVE] => FIRST {
            "texel(G, lookup, const offset, float?)" for PLAIN, LAYERED, SHADOWS if V130;
            "texel(G, lookup, const offset)" for RECTS if V130;
        }
        TextureProjOffset "textureProjOffset" [SAMPLES, DERIVATIVE] => FIRST {
            "texel(G, projected, const offset, float?)" for PLAIN if V130;
            "texel(G, vec4, const offset, float?)" for BELOW_3D if V130;
            "texel(G, vec3, const offset)" for "gsampler2DRect" if V130;
            "texel(G, vec4, const offset)" for RECTS if V130;
        }
        TextureLod "textureLod" [SAMPLES] => FIRST {
            "texel(G, lookup, float)" for PLAIN, LAYERED, CUBES, SHADOWS, "samplerCubeShadow" if V130;
            "float(samplerCubeArrayShadow, vec4, float, float)" if SHADOW_LOD;
        }
        TextureLodOffset "textureLodOffset" [SAMPLES] => FIRST {
            "texel(G, lookup, float, const offset)" for PLAIN, LAYERED, SHADOWS if V130;
        }
        TextureProjLod "textureProjLod" [SAMPLES] => FIRST {
            "texel(G, projected, float)" for PLAIN if V130;
            "texel(G, vec4, float)" for BELOW_3D if V130;
        }
        TextureProjLodOffset "textureProjLodOffset" [SAMPLES] => FIRST {
            "texel(G, projected, float, const offset)" for PLAIN if V130;
            "texel(G, vec4, float, const offset)" for BELOW_3D if V130;
        }
        TextureGrad "textureGrad" [SAMPLES] => FIRST {
            "texel(G, lookup, slope, slope)" for PLAIN, LAYERED, CUBES, SHADOWS, RECTS, "samplerCubeShadow" if V130;
        }
        TextureGradOffset "textureGradOffset" [SAMPLES] => FIRST {
            "texel(G, lookup, slope, slope, const offset)" for PLAIN, LAYERED, SHADOWS, RECTS if V130;
        }
        TextureProjGrad "textureProjGrad" [SAMPLES] => FIRST {
            "texel(G, projected, slope, slope)" for PLAIN, "gsampler2DRect" if V130;
            "texel(G, vec4, slope, slope)" for BELOW_3D, RECTS if V130;
        }
        TextureProjGradOffset "textureProjGradOffset" [SAMPLES] => FIRST {
            "texel(G, projected, slope, slope, const offset)" for PLAIN, "gsampler2DRect" if V130;
            "texel(G, vec4, slope, slope, const offset)" for BELOW_3D, RECTS if V130;
        }
        TexelFetch "texelFetch" [SAMPLES] => FIRST {
            "texel(G, address, int)" for PLAIN, LAYERED, MULTISAMPLED, "samplerExternalOES" if V130;
            "texel(G, address, int)" for FETCHABLE_TEXTURES, MULTISAMPLED_TEXTURES;
            "texel(G, address)" for "gsampler2DRect gsamplerBuffer gtexture2DRect gtextureBuffer" if V130;
        }
        TexelFetchOffset "texelFetchOffset" [SAMPLES] => FIRST {
            "texel(G, address, int, const offset)" for PLAIN, LAYERED, FETCHABLE_TEXTURES if V130;
            "texel(G, address, const offset)" for "gsampler2DRect gtexture2DRect" if V130;
        }

        TextureGather "textureGather" [SAMPLES] => FIRST {
            "S4(G, point, const int?)" for GATHERABLE, CUBES if GATHER;
            "S4(G, point, float)" for GATHERABLE_SHADOWS, CUBE_SHADOWS if GATHER;
        }
        // ES 3.10 demands a constant offset. Later versions take any, so one that is not constant stays valid.
        TextureGatherOffset "textureGatherOffset" [SAMPLES] => FIRST {
            "S4(G, point, const offset, const int?)" for GATHERABLE if GATHER;
            "S4(G, point, float, const offset)" for GATHERABLE_SHADOWS if GATHER;
        }
        TextureGatherOffsets "textureGatherOffsets" [SAMPLES] => FIRST {
            "S4(G, point, const offset[4], const int?)" for GATHERABLE if SHADER5;
            "S4(G, point, float, const offset[4])" for GATHERABLE_SHADOWS if SHADER5;
        }

        SparseTexelsResidentARB "sparseTexelsResidentARB" { "bool(int)" if SPARSE; }
        SparseTextureARB "sparseTextureARB" [SAMPLES, DERIVATIVE] => HIGH {
            "int(G, lookup, out texel, float?)" for PLAIN, LAYERED, CUBES, SHADOWS, RECTS, "samplerCubeShadow" if SPARSE;
            "int(samplerCubeArrayShadow, vec4, float, out float)" if SPARSE;
        }
        SparseTextureOffsetARB "sparseTextureOffsetARB" [SAMPLES, DERIVATIVE] => HIGH {
            "int(G, lookup, const offset, out texel, float?)" for PLAIN, LAYERED, SHADOWS, RECTS if SPARSE;
        }
        SparseTextureLodARB "sparseTextureLodARB" [SAMPLES] => HIGH {
            "int(G, lookup, float, out texel)" for PLAIN, LAYERED, CUBES, SHADOWS if SPARSE;
        }
        SparseTextureLodOffsetARB "sparseTextureLodOffsetARB" [SAMPLES] => HIGH {
            "int(G, lookup, float, const offset, out texel)" for PLAIN, LAYERED, SHADOWS if SPARSE;
        }
        SparseTextureGradARB "sparseTextureGradARB" [SAMPLES] => HIGH {
            "int(G, lookup, slope, slope, out texel)" for PLAIN, LAYERED, CUBES, SHADOWS, RECTS if SPARSE;
            "int(G, lookup, slope, slope, out texel)" for "samplerCubeShadow" if SPARSE;
        }
        SparseTextureGradOffsetARB "sparseTextureGradOffsetARB" [SAMPLES] => HIGH {
            "int(G, lookup, slope, slope, const offset, out texel)" for PLAIN, LAYERED, SHADOWS, RECTS if SPARSE;
        }
        SparseTexelFetchARB "sparseTexelFetchARB" [SAMPLES] => HIGH {
            "int(G, address, int, out texel)" for PLAIN, LAYERED, MULTISAMPLED if SPARSE;
            "int(G, address, int, out texel)" for FETCHABLE_TEXTURES, MULTISAMPLED_TEXTURES if SPARSE;
            "int(G, address, out texel)" for "gsampler2DRect gtexture2DRect" if SPARSE;
        }
        SparseTexelFetchOffsetARB "sparseTexelFetchOffsetARB" [SAMPLES] => HIGH {
            "int(G, address, int, const offset, out texel)" for PLAIN, LAYERED, FETCHABLE_TEXTURES if SPARSE;
            "int(G, address, const offset, out texel)" for "gsampler2DRect gtexture2DRect" if SPARSE;
        }
        SparseTextureGatherARB "sparseTextureGatherARB" [SAMPLES] => HIGH {
            "int(G, point, out S4, const int?)" for GATHERABLE, CUBES if SPARSE;
            "int(G, point, float, out S4)" for GATHERABLE_SHADOWS, CUBE_SHADOWS if SPARSE;
        }
        SparseTextureGatherOffsetARB "sparseTextureGatherOffsetARB" [SAMPLES] => HIGH {
            "int(G, point, offset, out S4, const int?)" for GATHERABLE if SPARSE;
            "int(G, point, float, offset, out S4)" for GATHERABLE_SHADOWS if SPARSE;
        }
        SparseTextureGatherOffsetsARB "sparseTextureGatherOffsetsARB" [SAMPLES] => HIGH {
            "int(G, point, const offset[4], out S4, const int?)" for GATHERABLE if SPARSE;
            "int(G, point, float, const offset[4], out S4)" for GATHERABLE_SHADOWS if SPARSE;
        }

        TextureClampARB "textureClampARB" [SAMPLES, DERIVATIVE] => FIRST {
            "texel(G, lookup, float, float?)" for PLAIN, LAYERED, CUBES, SHADOWS, "samplerCubeShadow" if LOD_CLAMP;
            "float(samplerCubeArrayShadow, vec4, float, float)" if LOD_CLAMP;
        }
        TextureOffsetClampARB "textureOffsetClampARB" [SAMPLES, DERIVATIVE] => FIRST {
            "texel(G, lookup, const offset, float, float?)" for PLAIN, LAYERED, SHADOWS if LOD_CLAMP;
        }
        TextureGradClampARB "textureGradClampARB" [SAMPLES] => FIRST {
            "texel(G, lookup, slope, slope, float)" for PLAIN, LAYERED, CUBES, SHADOWS, "samplerCubeShadow" if LOD_CLAMP;
        }
        TextureGradOffsetClampARB "textureGradOffsetClampARB" [SAMPLES] => FIRST {
            "texel(G, lookup, slope, slope, const offset, float)" for PLAIN, LAYERED, SHADOWS if LOD_CLAMP;
        }
        SparseTextureClampARB "sparseTextureClampARB" [SAMPLES, DERIVATIVE] => HIGH {
            "int(G, lookup, float, out texel, float?)" for PLAIN, LAYERED, CUBES, SHADOWS if LOD_CLAMP;
            "int(G, lookup, float, out texel, float?)" for "samplerCubeShadow" if LOD_CLAMP;
            "int(samplerCubeArrayShadow, vec4, float, float, out float)" if LOD_CLAMP;
        }
        SparseTextureOffsetClampARB "sparseTextureOffsetClampARB" [SAMPLES, DERIVATIVE] => HIGH {
            "int(G, lookup, const offset, float, out texel, float?)" for PLAIN, LAYERED, SHADOWS if LOD_CLAMP;
        }
        SparseTextureGradClampARB "sparseTextureGradClampARB" [SAMPLES] => HIGH {
            "int(G, lookup, slope, slope, float, out texel)" for PLAIN, LAYERED, CUBES, SHADOWS if LOD_CLAMP;
            "int(G, lookup, slope, slope, float, out texel)" for "samplerCubeShadow" if LOD_CLAMP;
        }
        SparseTextureGradOffsetClampARB "sparseTextureGradOffsetClampARB" [SAMPLES] => HIGH {
            "int(G, lookup, slope, slope, const offset, float, out texel)" for PLAIN, LAYERED, SHADOWS if LOD_CLAMP;
        }
    } };
}
