//! The spellings of the built-in types, and what each needs from the target.

use std::fmt;

use crate::{Api, ArraySize, Dimension, ImageShape, Module, Opaque, Requirement, ScalarKind, Since, Target, Type};

/// For each kind, its scalar and the prefix of its vectors. The first spelling of a kind is the shortest.
const KINDS: [(ScalarKind, &str, &str); 16] = [
    (ScalarKind::Float, "float", ""),
    (ScalarKind::Int, "int", "i"),
    (ScalarKind::Bool, "bool", "b"),
    (ScalarKind::Uint, "uint", "u"),
    (ScalarKind::Double, "double", "d"),
    (ScalarKind::Float16, "float16_t", "f16"),
    (ScalarKind::Int8, "int8_t", "i8"),
    (ScalarKind::Uint8, "uint8_t", "u8"),
    (ScalarKind::Int16, "int16_t", "i16"),
    (ScalarKind::Uint16, "uint16_t", "u16"),
    (ScalarKind::Int64, "int64_t", "i64"),
    (ScalarKind::Uint64, "uint64_t", "u64"),
    (ScalarKind::Float, "float32_t", "f32"),
    (ScalarKind::Double, "float64_t", "f64"),
    (ScalarKind::Int, "int32_t", "i32"),
    (ScalarKind::Uint, "uint32_t", "u32"),
];

const DIMENSIONS: [(Dimension, &str); 7] = [
    (Dimension::Rect, "2DRect"),
    (Dimension::D2, "2D"),
    (Dimension::Cube, "Cube"),
    (Dimension::D3, "3D"),
    (Dimension::D1, "1D"),
    (Dimension::Buffer, "Buffer"),
    (Dimension::External, "ExternalOES"),
];

const SINGLE_WORDS: [(Type, &str); 7] = [
    (Type::Void, "void"),
    (Type::Opaque(Opaque::SamplerState { shadow: false }), "sampler"),
    (Type::Opaque(Opaque::SamplerState { shadow: true }), "samplerShadow"),
    (Type::Opaque(Opaque::AtomicCounter), "atomic_uint"),
    (Type::Opaque(Opaque::AccelerationStructureExt), "accelerationStructureEXT"),
    (Type::Opaque(Opaque::AccelerationStructureNv), "accelerationStructureNV"),
    (Type::Opaque(Opaque::RayQuery), "rayQueryEXT"),
];

const DIGITS: [&str; 5] = ["0", "1", "2", "3", "4"];

/// The spelling of a built-in type, in pieces so that it needs no allocation.
#[derive(Clone, Copy, Debug)]
pub struct TypeName([&'static str; 6]);

impl TypeName {
    fn of(pieces: &[&'static str]) -> TypeName {
        TypeName(std::array::from_fn(|index| pieces.get(index).copied().unwrap_or_default()))
    }

    pub fn pieces(&self) -> impl Iterator<Item = &'static str> {
        self.0.into_iter().filter(|piece| !piece.is_empty())
    }

    /// Its length in bytes.
    pub fn width(&self) -> usize {
        self.pieces().map(str::len).sum()
    }
}

impl fmt::Display for TypeName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.pieces().try_for_each(|piece| formatter.write_str(piece))
    }
}

impl Type {
    /// The type that `name` spells in some version or extension.
    pub fn from_name(name: &str) -> Option<Type> {
        if name.len() < 3 || !name.starts_with(['a', 'b', 'd', 'f', 'i', 'm', 'r', 's', 't', 'u', 'v']) {
            return None;
        }
        let word = || SINGLE_WORDS.iter().find(|(_, word)| *word == name).map(|&(ty, _)| ty);
        let scalar_or_composite = |&(kind, scalar, prefix): &(ScalarKind, &str, &str)| match name == scalar {
            true => Some(Type::Scalar(kind)),
            false => composite(kind, prefix, name.strip_prefix(prefix)?),
        };
        // A prefix starts as its scalar does.
        let mut kinds = KINDS
            .iter()
            .filter(|(_, scalar, prefix)| prefix.is_empty() || scalar.bytes().next() == name.bytes().next());
        kinds.find_map(scalar_or_composite).or_else(word)
    }

    /// The type that `name` spells, and what that spelling needs: `mat2x2` needs more than `mat2`.
    pub fn from_spelling(name: &str) -> Option<(Type, Requirement)> {
        let ty = Type::from_name(name)?;
        let requirement = match ty.scalar_kind() {
            Some(_) if name.contains("32") => {
                Requirement::extension("GL_EXT_shader_explicit_arithmetic_types GL_NV_gpu_shader5")
            }
            Some(ScalarKind::Double) if name.starts_with('f') => {
                Requirement::extension("GL_EXT_shader_explicit_arithmetic_types GL_NV_gpu_shader5")
            }
            Some(ScalarKind::Float) if name.contains('x') => Requirement::since(120, 300),
            _ => ty.requirement(),
        };
        Some((ty, requirement))
    }

    /// The type that `name` spells, if it is a keyword in some version that `target` may be compiled as.
    /// Vulkan's types count only where the target says Vulkan: elsewhere `sampler` and `texture2D` are names.
    pub fn from_keyword(name: &str, target: &Target) -> Option<Type> {
        let (ty, requirement) = Type::from_spelling(name)?;
        let api_fits = !requirement.needs_vulkan() || target.api == Some(Api::Vulkan);
        (api_fits && requirement.accepted_by(target)).then_some(ty)
    }

    /// The shortest spelling. `None` for structs, arrays, and unknown or foreign types.
    pub fn name(self) -> Option<TypeName> {
        let spelling = |kind| KINDS.iter().find(|entry| entry.0 == kind).map(|&(_, scalar, prefix)| (scalar, prefix));
        let digit = |number: u8| DIGITS[usize::from(number)];
        let (family, shape) = match self {
            Type::Scalar(kind) => return Some(TypeName::of(&[spelling(kind)?.0])),
            Type::Vector(kind, size) => return Some(TypeName::of(&[spelling(kind)?.1, "vec", digit(size)])),
            Type::Matrix { kind, columns, rows } => {
                let pieces = [spelling(kind)?.1, "mat", digit(columns), "x", digit(rows)];
                return Some(TypeName::of(&pieces[..if columns == rows { 3 } else { 5 }]));
            }
            Type::Opaque(Opaque::Sampler(shape)) => ("sampler", shape),
            Type::Opaque(Opaque::Texture(shape)) => ("texture", shape),
            Type::Opaque(Opaque::Image(shape)) => ("image", shape),
            Type::Opaque(Opaque::SubpassInput(shape)) => ("subpassInput", shape),
            _ => return SINGLE_WORDS.iter().find(|entry| entry.0 == self).map(|&(_, word)| TypeName::of(&[word])),
        };
        let dimension = DIMENSIONS.iter().find(|entry| entry.0 == shape.dimension)?.1;
        let when = |condition, piece| if condition { piece } else { "" };
        Some(TypeName([
            spelling(shape.sampled)?.1,
            family,
            when(family != "subpassInput", dimension),
            when(shape.multisampled, "MS"),
            when(shape.arrayed, "Array"),
            when(shape.shadow, "Shadow"),
        ]))
    }

    /// What its shortest spelling needs.
    pub fn requirement(self) -> Requirement {
        match self {
            Type::Matrix { kind: ScalarKind::Float, columns, rows } if columns != rows => Requirement::since(120, 300),
            Type::Opaque(opaque) => opaque_requirement(opaque),
            _ => self.scalar_kind().map_or(Requirement::NONE, kind_requirement),
        }
    }
}

/// The vector, matrix or image type that `rest` spells after the prefix of `kind`.
fn composite(kind: ScalarKind, prefix: &str, rest: &str) -> Option<Type> {
    match *rest.as_bytes() {
        [b'v', b'e', b'c', size @ b'2'..=b'4'] => Some(Type::Vector(kind, size - b'0')),
        [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4']
        | [b'm', b'a', b't', columns @ rows @ b'2'..=b'4'] => {
            kind.is_float().then_some(Type::Matrix { kind, columns: columns - b'0', rows: rows - b'0' })
        }
        _ if matches!(prefix, "" | "i" | "u") => image_like(kind, rest).map(Type::Opaque),
        _ if matches!(prefix, "i64" | "u64") && rest.starts_with("image") => image_like(kind, rest).map(Type::Opaque),
        _ => None,
    }
}

fn image_like(sampled: ScalarKind, name: &str) -> Option<Opaque> {
    let mut rest = name;
    let mut eat = |piece: &str| rest.strip_prefix(piece).inspect(|after| rest = after).is_some();
    let family = ["sampler", "texture", "image", "subpassInput"].into_iter().find(|family| eat(family))?;
    let dimension = match family {
        "subpassInput" => Dimension::D2,
        _ => DIMENSIONS.iter().find(|(_, piece)| eat(piece))?.0,
    };
    let multisampled = dimension == Dimension::D2 && eat("MS");
    let layered = matches!(dimension, Dimension::D1 | Dimension::D2 | Dimension::Cube) && family != "subpassInput";
    let arrayed = layered && eat("Array");
    let float_sampler = family == "sampler" && sampled == ScalarKind::Float;
    let shadow = float_sampler && !multisampled && (layered || dimension == Dimension::Rect) && eat("Shadow");
    let shape = ImageShape { sampled, dimension, arrayed, multisampled, shadow };
    (rest.is_empty() && (float_sampler || dimension != Dimension::External)).then_some(match family {
        "sampler" => Opaque::Sampler(shape),
        "texture" => Opaque::Texture(shape),
        "image" => Opaque::Image(shape),
        _ => Opaque::SubpassInput(shape),
    })
}

fn kind_requirement(kind: ScalarKind) -> Requirement {
    use ScalarKind::*;
    match kind {
        Bool | Int | Float => Requirement::NONE,
        Uint => Requirement::since(130, 300).or("GL_EXT_gpu_shader4"),
        Double => Requirement::desktop(400)
            .or("GL_ARB_gpu_shader_fp64 GL_ARB_vertex_attrib_64bit GL_EXT_shader_explicit_arithmetic_types"),
        Float16 => Requirement::extension(
            "GL_EXT_shader_explicit_arithmetic_types GL_EXT_shader_16bit_storage GL_AMD_gpu_shader_half_float \
             GL_NV_gpu_shader5 GL_EXT_shader_subgroup_extended_types_float16",
        ),
        Int8 | Uint8 => Requirement::extension(
            "GL_EXT_shader_explicit_arithmetic_types GL_EXT_shader_8bit_storage GL_NV_gpu_shader5 \
             GL_EXT_shader_subgroup_extended_types_int8",
        ),
        Int16 | Uint16 => Requirement::extension(
            "GL_EXT_shader_explicit_arithmetic_types GL_EXT_shader_16bit_storage GL_AMD_gpu_shader_int16 \
             GL_NV_gpu_shader5 GL_EXT_shader_subgroup_extended_types_int16",
        ),
        Int64 | Uint64 => Requirement::extension(
            "GL_ARB_gpu_shader_int64 GL_EXT_shader_explicit_arithmetic_types GL_AMD_gpu_shader_int64 GL_NV_gpu_shader5 \
             GL_ARB_shader_ballot GL_ARB_shader_clock GL_EXT_buffer_reference2 \
             GL_EXT_shader_subgroup_extended_types_int64",
        ),
    }
}

fn opaque_requirement(opaque: Opaque) -> Requirement {
    match opaque {
        Opaque::Sampler(shape) => sampler_requirement(shape),
        Opaque::Image(shape) if shape.sampled.bits() == 64 => Requirement::extension("GL_EXT_shader_image_int64"),
        Opaque::Image(shape) => match (shape.dimension, shape.arrayed, shape.multisampled) {
            (Dimension::Buffer, ..) | (Dimension::Cube, true, _) => Requirement::since(420, 320)
                .or("GL_ARB_shader_image_load_store GL_EXT_texture_buffer GL_EXT_texture_cube_map_array \
                 GL_OES_texture_buffer GL_OES_texture_cube_map_array GL_ANDROID_extension_pack_es31a"),
            _ => Requirement::since(420, 310).or("GL_ARB_shader_image_load_store GL_EXT_shader_image_load_store"),
        },
        Opaque::Texture(_) | Opaque::SubpassInput(_) | Opaque::SamplerState { .. } => {
            Requirement::since(140, 310).in_vulkan()
        }
        Opaque::AtomicCounter => Requirement::since(420, 310).or("GL_ARB_shader_atomic_counters"),
        Opaque::AccelerationStructureExt => Requirement::extension("GL_EXT_ray_tracing GL_EXT_ray_query"),
        Opaque::AccelerationStructureNv => Requirement::extension("GL_NV_ray_tracing"),
        Opaque::RayQuery => Requirement::extension("GL_EXT_ray_query"),
    }
}

fn sampler_requirement(shape: ImageShape) -> Requirement {
    let es = if shape.dimension == Dimension::D1 { Since::NEVER } else { 300 };
    match shape.dimension {
        Dimension::External => Requirement::extension("GL_OES_EGL_image_external"),
        Dimension::Buffer => Requirement::since(140, 320)
            .or("GL_EXT_texture_buffer GL_OES_texture_buffer GL_EXT_gpu_shader4 GL_ANDROID_extension_pack_es31a"),
        Dimension::Cube if shape.arrayed => Requirement::since(400, 320)
            .or("GL_ARB_texture_cube_map_array GL_EXT_texture_cube_map_array GL_OES_texture_cube_map_array \
             GL_ANDROID_extension_pack_es31a"),
        _ if shape.multisampled && shape.arrayed => Requirement::since(150, 320).or(
            "GL_ARB_texture_multisample GL_OES_texture_storage_multisample_2d_array GL_ANDROID_extension_pack_es31a",
        ),
        _ if shape.multisampled => {
            Requirement::since(150, 310).or("GL_ARB_texture_multisample GL_ANGLE_texture_multisample")
        }
        _ if shape.arrayed || shape.sampled != ScalarKind::Float => {
            Requirement::since(130, es).or("GL_EXT_texture_array GL_EXT_gpu_shader4")
        }
        // Drivers enable GL_ARB_texture_rectangle without being asked.
        Dimension::Rect | Dimension::D1 => Requirement::desktop(110).or("GL_ARB_texture_rectangle"),
        Dimension::D3 => Requirement::since(110, 300).or("GL_OES_texture_3D"),
        Dimension::Cube if shape.shadow => Requirement::since(130, 300).or("GL_EXT_gpu_shader4"),
        Dimension::D2 if shape.shadow => Requirement::since(110, 300).or("GL_EXT_shadow_samplers"),
        Dimension::D2 | Dimension::Cube => Requirement::NONE,
    }
}

impl Module {
    /// A type as a message shows it.
    pub fn describe_type(&self, ty: Type) -> String {
        let mut text = match self.element_type(ty) {
            Type::Struct(id) if self[self[id].name].is_empty() => "struct { ... }".into(),
            Type::Struct(id) => self[self[id].name].into(),
            Type::Foreign(name) => self[name].into(),
            element => element.name().map_or("unknown".into(), |name| name.to_string()),
        };
        let mut inner = ty;
        while let Type::Array(array) = inner {
            match self[array].size {
                ArraySize::Fixed(size) => text += &format!("[{size}]"),
                ArraySize::Unsized => text += "[]",
                ArraySize::Symbolic(_) => text += "[...]",
            }
            inner = self[array].element;
        }
        text
    }
}
