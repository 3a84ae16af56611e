//! The lookups that carry the sampler's type in their names.

macro_rules! legacy_texture {
    ([$next:ident $($later:ident)*] $($entries:tt)*) => { $next! { [$($later)*] $($entries)*
        Texture1D "texture1D" [SAMPLES, DERIVATIVE] => FIRST { "vec4(sampler1D, float, float?)" if LEGACY; }
        Texture1DProj "texture1DProj" [SAMPLES, DERIVATIVE] => FIRST {
            "vec4(sampler1D, vec2, float?)" if LEGACY;
            "vec4(sampler1D, vec4, float?)" if LEGACY;
        }
        Texture2D "texture2D" [SAMPLES, DERIVATIVE] => FIRST {
            "vec4(sampler2D, vec2, float?)" if LEGACY;
            "vec4(samplerExternalOES, vec2)" if LEGACY;
        }
        Texture2DProj "texture2DProj" [SAMPLES, DERIVATIVE] => FIRST {
            "vec4(sampler2D, vec3, float?)" if LEGACY;
            "vec4(sampler2D, vec4, float?)" if LEGACY;
            "vec4(samplerExternalOES, vec3)" if LEGACY;
            "vec4(samplerExternalOES, vec4)" if LEGACY;
        }
        Texture3D "texture3D" [SAMPLES, DERIVATIVE] => FIRST { "vec4(sampler3D, vec3, float?)" if LEGACY; }
        Texture3DProj "texture3DProj" [SAMPLES, DERIVATIVE] => FIRST { "vec4(sampler3D, vec4, float?)" if LEGACY; }
        TextureCube "textureCube" [SAMPLES, DERIVATIVE] => FIRST { "vec4(samplerCube, vec3, float?)" if LEGACY; }
        Shadow1D "shadow1D" [SAMPLES, DERIVATIVE] => FIRST { "vec4(sampler1DShadow, vec3, float?)" if DESKTOP; }
        Shadow1DProj "shadow1DProj" [SAMPLES, DERIVATIVE] => FIRST { "vec4(sampler1DShadow, vec4, float?)" if DESKTOP; }
        Shadow2D "shadow2D" [SAMPLES, DERIVATIVE] => FIRST { "vec4(sampler2DShadow, vec3, float?)" if DESKTOP; }
        Shadow2DProj "shadow2DProj" [SAMPLES, DERIVATIVE] => FIRST { "vec4(sampler2DShadow, vec4, float?)" if DESKTOP; }
        Texture1DArray "texture1DArray" [SAMPLES, DERIVATIVE] => FIRST {
            "vec4(sampler1DArray, vec2, float?)" if TEXTURE_ARRAY;
        }
        Texture2DArray "texture2DArray" [SAMPLES, DERIVATIVE] => FIRST {
            "vec4(sampler2DArray, vec3, float?)" if TEXTURE_ARRAY;
        }
        Shadow1DArray "shadow1DArray" [SAMPLES, DERIVATIVE] => FIRST {
            "vec4(sampler1DArrayShadow, vec3, float?)" if TEXTURE_ARRAY;
        }
        Shadow2DArray "shadow2DArray" [SAMPLES, DERIVATIVE] => FIRST {
            "vec4(sampler2DArrayShadow, vec4)" if TEXTURE_ARRAY;
        }
        ShadowCube "shadowCube" [SAMPLES, DERIVATIVE] => FIRST {
            "vec4(samplerCubeShadow, vec4, float?)" if EXT_SHADER4;
        }
        Texture2DRect "texture2DRect" [SAMPLES, DERIVATIVE] => FIRST { "vec4(sampler2DRect, vec2)" if DESKTOP; }
        Texture2DRectProj "texture2DRectProj" [SAMPLES, DERIVATIVE] => FIRST {
            "vec4(sampler2DRect, vec3)" if DESKTOP;
            "vec4(sampler2DRect, vec4)" if DESKTOP;
        }
        Shadow2DRect "shadow2DRect" [SAMPLES, DERIVATIVE] => FIRST { "vec4(sampler2DRectShadow, vec3)" if DESKTOP; }
        Shadow2DRectProj "shadow2DRectProj" [SAMPLES, DERIVATIVE] => FIRST {
            "vec4(sampler2DRectShadow, vec4)" if DESKTOP;
        }
        Shadow2DEXT "shadow2DEXT" [SAMPLES, DERIVATIVE] => FIRST { "float(sampler2DShadow, vec3)" if SHADOW_SAMPLERS; }
        Shadow2DProjEXT "shadow2DProjEXT" [SAMPLES, DERIVATIVE] => FIRST {
            "float(sampler2DShadow, vec4)" if SHADOW_SAMPLERS;
        }

        Texture1DLod "texture1DLod" [SAMPLES] => FIRST { "vec4(sampler1D, float, float)" if LEGACY; }
        Texture1DProjLod "texture1DProjLod" [SAMPLES] => FIRST {
            "vec4(sampler1D, vec2, float)" if LEGACY;
            "vec4(sampler1D, vec4, float)" if LEGACY;
        }
        Texture2DLod "texture2DLod" [SAMPLES] => FIRST { "vec4(sampler2D, vec2, float)" if LEGACY; }
        Texture2DProjLod "texture2DProjLod" [SAMPLES] => FIRST {
            "vec4(sampler2D, vec3, float)" if LEGACY;
            "vec4(sampler2D, vec4, float)" if LEGACY;
        }
        Texture3DLod "texture3DLod" [SAMPLES] => FIRST { "vec4(sampler3D, vec3, float)" if LEGACY; }
        Texture3DProjLod "texture3DProjLod" [SAMPLES] => FIRST { "vec4(sampler3D, vec4, float)" if LEGACY; }
        TextureCubeLod "textureCubeLod" [SAMPLES] => FIRST { "vec4(samplerCube, vec3, float)" if LEGACY; }
        Shadow1DLod "shadow1DLod" [SAMPLES] => FIRST { "vec4(sampler1DShadow, vec3, float)" if DESKTOP; }
        Shadow1DProjLod "shadow1DProjLod" [SAMPLES] => FIRST { "vec4(sampler1DShadow, vec4, float)" if DESKTOP; }
        Shadow2DLod "shadow2DLod" [SAMPLES] => FIRST { "vec4(sampler2DShadow, vec3, float)" if DESKTOP; }
        Shadow2DProjLod "shadow2DProjLod" [SAMPLES] => FIRST { "vec4(sampler2DShadow, vec4, float)" if DESKTOP; }
        Texture1DArrayLod "texture1DArrayLod" [SAMPLES] => FIRST {
            "vec4(sampler1DArray, vec2, float)" if TEXTURE_ARRAY;
        }
        Texture2DArrayLod "texture2DArrayLod" [SAMPLES] => FIRST {
            "vec4(sampler2DArray, vec3, float)" if TEXTURE_ARRAY;
        }
        Shadow1DArrayLod "shadow1DArrayLod" [SAMPLES] => FIRST {
            "vec4(sampler1DArrayShadow, vec3, float)" if TEXTURE_ARRAY;
        }
        Texture2DLodEXT "texture2DLodEXT" [SAMPLES] => FIRST { "vec4(sampler2D, vec2, float)" if EXT_TEXTURE_LOD; }
        Texture2DProjLodEXT "texture2DProjLodEXT" [SAMPLES] => FIRST {
            "vec4(sampler2D, vec3, float)" if EXT_TEXTURE_LOD;
            "vec4(sampler2D, vec4, float)" if EXT_TEXTURE_LOD;
        }
        TextureCubeLodEXT "textureCubeLodEXT" [SAMPLES] => FIRST {
            "vec4(samplerCube, vec3, float)" if EXT_TEXTURE_LOD;
        }

        Texture2DGradEXT "texture2DGradEXT" [SAMPLES] => FIRST {
            "vec4(sampler2D, vec2, vec2, vec2)" if EXT_TEXTURE_LOD;
        }
        Texture2DProjGradEXT "texture2DProjGradEXT" [SAMPLES] => FIRST {
            "vec4(sampler2D, vec3, vec2, vec2)" if EXT_TEXTURE_LOD;
            "vec4(sampler2D, vec4, vec2, vec2)" if EXT_TEXTURE_LOD;
        }
        TextureCubeGradEXT "textureCubeGradEXT" [SAMPLES] => FIRST {
            "vec4(samplerCube, vec3, vec3, vec3)" if EXT_TEXTURE_LOD;
        }
        Texture1DGradARB "texture1DGradARB" [SAMPLES] => FIRST {
            "vec4(sampler1D, float, float, float)" if ARB_TEXTURE_LOD;
        }
        Texture1DProjGradARB "texture1DProjGradARB" [SAMPLES] => FIRST {
            "vec4(sampler1D, vec2, float, float)" if ARB_TEXTURE_LOD;
            "vec4(sampler1D, vec4, float, float)" if ARB_TEXTURE_LOD;
        }
        Texture2DGradARB "texture2DGradARB" [SAMPLES] => FIRST {
            "vec4(sampler2D, vec2, vec2, vec2)" if ARB_TEXTURE_LOD;
        }
        Texture2DProjGradARB "texture2DProjGradARB" [SAMPLES] => FIRST {
            "vec4(sampler2D, vec3, vec2, vec2)" if ARB_TEXTURE_LOD;
            "vec4(sampler2D, vec4, vec2, vec2)" if ARB_TEXTURE_LOD;
        }
        Texture3DGradARB "texture3DGradARB" [SAMPLES] => FIRST {
            "vec4(sampler3D, vec3, vec3, vec3)" if ARB_TEXTURE_LOD;
        }
        Texture3DProjGradARB "texture3DProjGradARB" [SAMPLES] => FIRST {
            "vec4(sampler3D, vec4, vec3, vec3)" if ARB_TEXTURE_LOD;
        }
        TextureCubeGradARB "textureCubeGradARB" [SAMPLES] => FIRST {
            "vec4(samplerCube, vec3, vec3, vec3)" if ARB_TEXTURE_LOD;
        }
        Shadow1DGradARB "shadow1DGradARB" [SAMPLES] => FIRST {
            "vec4(sampler1DShadow, vec3, float, float)" if ARB_TEXTURE_LOD;
        }
        Shadow1DProjGradARB "shadow1DProjGradARB" [SAMPLES] => FIRST {
            "vec4(sampler1DShadow, vec4, float, float)" if ARB_TEXTURE_LOD;
        }
        Shadow2DGradARB "shadow2DGradARB" [SAMPLES] => FIRST {
            "vec4(sampler2DShadow, vec3, vec2, vec2)" if ARB_TEXTURE_LOD;
        }
        Shadow2DProjGradARB "shadow2DProjGradARB" [SAMPLES] => FIRST {
            "vec4(sampler2DShadow, vec4, vec2, vec2)" if ARB_TEXTURE_LOD;
        }
        Texture2DRectGradARB "texture2DRectGradARB" [SAMPLES] => FIRST {
            "vec4(sampler2DRect, vec2, vec2, vec2)" if ARB_TEXTURE_LOD;
        }
        Texture2DRectProjGradARB "texture2DRectProjGradARB" [SAMPLES] => FIRST {
            "vec4(sampler2DRect, vec3, vec2, vec2)" if ARB_TEXTURE_LOD;
            "vec4(sampler2DRect, vec4, vec2, vec2)" if ARB_TEXTURE_LOD;
        }
        Shadow2DRectGradARB "shadow2DRectGradARB" [SAMPLES] => FIRST {
            "vec4(sampler2DRectShadow, vec3, vec2, vec2)" if ARB_TEXTURE_LOD;
        }
        Shadow2DRectProjGradARB "shadow2DRectProjGradARB" [SAMPLES] => FIRST {
            "vec4(sampler2DRectShadow, vec4, vec2, vec2)" if ARB_TEXTURE_LOD;
        }
    } };
}
