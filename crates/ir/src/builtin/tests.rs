use super::*;
use crate::{Api, Stage, Versions, is_reserved_word};

fn target(number: u16, es: bool, extensions: &[&str]) -> Target {
    Target {
        api: Some(Api::OpenGl),
        stage: Some(Stage::Fragment),
        versions: Versions::exactly(number, es),
        closed: true,
        extensions: extensions.iter().map(|name| name.to_string()).collect(),
    }
}

fn types(names: &str) -> Vec<Type> {
    names.split_whitespace().map(|name| Type::from_name(name).unwrap()).collect()
}

fn overload(builtin: Builtin, parameters: &str) -> &'static Signature {
    builtin.overloads().iter().find(|signature| signature.parameters[..] == types(parameters)).unwrap()
}

#[test]
fn every_entry_expands_to_distinct_overloads() {
    for &builtin in Builtin::ALL {
        assert_eq!(Builtin::from_name(builtin.name()), Some(builtin));
        assert!(format!("{builtin:?}").eq_ignore_ascii_case(builtin.name()));
        let distinct: std::collections::HashSet<_> = builtin.overloads().iter().map(|each| &each.parameters).collect();
        assert!(!distinct.is_empty());
        assert_eq!(distinct.len(), builtin.overloads().len(), "{builtin:?}");
    }
}

#[test]
fn generic_signatures_have_the_specified_types() {
    for (builtin, parameters, expected) in [
        (Builtin::OuterProduct, "vec3 vec2", "mat2x3 outerProduct(vec3, vec2)"),
        (Builtin::Transpose, "dmat4x2", "dmat2x4 transpose(dmat4x2)"),
        (Builtin::Frexp, "vec2 ivec2", "vec2 frexp(vec2, out ivec2)"),
        (Builtin::Texture, "sampler1DShadow vec3", "float texture(sampler1DShadow, vec3)"),
        (Builtin::TextureSize, "usamplerCubeArray int", "ivec3 textureSize(usamplerCubeArray, int)"),
        (Builtin::ImageLoad, "iimageCubeArray ivec3", "ivec4 imageLoad(iimageCubeArray, ivec3)"),
        (
            Builtin::TextureGatherOffsets,
            "sampler2D vec2 ivec2",
            "vec4 textureGatherOffsets(sampler2D, vec2, const ivec2[4])",
        ),
    ] {
        assert_eq!(overload(builtin, parameters).describe(builtin.name()), expected);
    }
}

#[test]
fn unavailable_overloads_say_what_they_need() {
    let needs = |builtin, parameters, target: Target| {
        overload(builtin, parameters).unmet_requirement(&target).map(|requirement| requirement.describe(&target))
    };
    let webgl = || target(100, true, &[]);
    assert_eq!(needs(Builtin::DFdx, "vec2", webgl()).unwrap(), "GLSL ES 3.00 or GL_OES_standard_derivatives");
    assert_eq!(needs(Builtin::DFdx, "vec2", target(100, true, &["GL_OES_standard_derivatives"])), None);
    assert_eq!(needs(Builtin::Texture2D, "sampler2D vec2", webgl()), None);
    assert_eq!(needs(Builtin::Texture2D, "sampler2D vec2", target(300, true, &[])).unwrap(), "GLSL ES 1.00");
    assert_eq!(needs(Builtin::EmitVertex, "", target(450, false, &[])).unwrap(), "the geometry stage");
    assert!(
        needs(Builtin::Sqrt, "double", target(330, false, &[]))
            .unwrap()
            .starts_with("GLSL 4.00, GL_ARB_gpu_shader_fp64")
    );
}

#[test]
fn rewrites_may_only_introduce_what_every_version_has() {
    assert_eq!(Builtin::Min.allowed_call(&Target::default(), &types("vec2 float")), Type::from_name("vec2"));
    assert_eq!(Builtin::Min.allowed_call(&Target::default(), &types("int int")), None);
    assert_eq!(Builtin::Min.allowed_call(&target(300, true, &[]), &types("int int")), Some(Type::INT));
    assert_eq!(Builtin::Fma.allowed_call(&target(330, false, &["GL_ARB_gpu_shader5"]), &[Type::FLOAT; 3]), None);
}

#[test]
fn what_is_worked_out_at_compile_time_agrees_with_the_overloads() {
    for &builtin in Builtin::ALL {
        let mut roles = builtin.overloads().iter().flat_map(|signature| &signature.roles);
        assert_eq!(Traits::of(builtin).takes_only_values, roles.all(|&role| role == Role::Value), "{builtin:?}");
    }
    assert!(Builtin::Texture.only_computes() && !Builtin::Modf.only_computes() && !Builtin::Barrier.only_computes());
}

#[test]
fn roles_follow_the_overload() {
    let [color, shadow] = types("sampler2D sampler2DShadow")[..] else { unreachable!() };
    assert_eq!(Builtin::TextureGather.role(2, 3, color), Role::Constant);
    assert_eq!(Builtin::TextureGather.role(2, 3, shadow), Role::Value);
    assert_eq!(Builtin::TextureGather.role(2, 3, Type::Unknown), Role::Constant);
    assert_eq!(Builtin::Modf.role(1, 2, Type::Unknown), Role::Write);
    assert_eq!(Builtin::AtomicAdd.role(0, 2, Type::UINT), Role::ReadWrite);
    assert_eq!(Builtin::InterpolateAtSample.role(0, 2, Type::FLOAT), Role::Place);
}

#[test]
fn type_names_read_back_in_their_shortest_form() {
    let shortest = |name| Type::from_name(name).and_then(Type::name).map(|name| name.to_string());
    for name in "void int uint8_t f16mat2x3 bvec4 isampler2DMSArray sampler2DRectShadow u64image3D image2D \
                 usubpassInputMS samplerShadow itextureBuffer samplerExternalOES rayQueryEXT"
        .split_whitespace()
    {
        assert_eq!(shortest(name).as_deref(), Some(name));
    }
    for (long, short) in [("mat3x3", "mat3"), ("f32vec3", "vec3"), ("float64_t", "double"), ("u32vec2", "uvec2")] {
        assert_eq!(shortest(long).as_deref(), Some(short));
    }
    for name in
        ["vec5", "imat2", "sampler3DArray", "isampler2DShadow", "texture", "texture2DLod", "image", "f32image2D"]
    {
        assert_eq!(Type::from_name(name), None, "{name}");
    }
}

#[test]
fn type_keywords_depend_on_the_target() {
    let vulkan = Target { api: Some(Api::Vulkan), ..target(450, false, &[]) };
    assert!(Type::from_keyword("texture2D", &vulkan).is_some());
    assert!(Type::from_keyword("texture2D", &Target::default()).is_none());
    assert!(Type::from_keyword("mat2x2", &target(100, true, &[])).is_none());
    assert!(Type::from_keyword("int16_t", &vulkan).is_none());
    assert!(
        Type::from_keyword("int16_t", &target(450, false, &["GL_EXT_shader_explicit_arithmetic_types_int16"]))
            .is_some()
    );
    assert!(["do", "asm", "uvec2", "a__b", "gl_x"].into_iter().all(is_reserved_word));
    assert!(!is_reserved_word("sin"));
}
