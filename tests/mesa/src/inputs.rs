//! Values for uniforms, textures, attributes and buffers.

use std::hash::{DefaultHasher, Hash, Hasher};

use fastrand::Rng;
use gl::types::{GLenum, GLuint};

use crate::Stage;
use crate::context::{generate, upload};
use crate::link::c_string;
use crate::reflect::{Kind, Resource, Shape, resources};

const TEXTURE_SIDE: i32 = 8;
/// Enough for any run, and for a storage buffer's array without a size.
const VERTICES: usize = 1 << 10;
const STORAGE_WORDS: usize = 1 << 11;

pub fn random(name: &str, seed: u64) -> Rng {
    let mut hasher = DefaultHasher::new();
    (name, seed).hash(&mut hasher);
    Rng::with_seed(hasher.finish())
}

/// Small positive numbers, and matrices near the identity, which keep most shaders' results defined.
fn values(name: &str, seed: u64, shape: Shape, count: usize) -> Vec<u32> {
    let mut random = random(name, seed);
    let value = |index: usize| match shape.kind {
        Kind::Bool => random.bool().into(),
        Kind::Int | Kind::Uint => random.u32(1..=4),
        Kind::Float if shape.columns > 1 => {
            let on_diagonal = index / shape.rows % shape.columns == index % shape.rows;
            (f32::from(on_diagonal) + (random.f32() - 0.5) / 2.0).to_bits()
        }
        Kind::Float if name.to_lowercase().contains("resolution") => 64_f32.to_bits(),
        Kind::Float => (0.1 + 0.9 * random.f32()).to_bits(),
    };
    (0..count * shape.words()).map(value).collect()
}

pub fn seed_all(program: GLuint, stage: Stage, seed: u64) {
    seed_uniforms(program, seed);
    match stage {
        Stage::Vertex => resources(program, gl::PROGRAM_INPUT).iter().for_each(|input| seed_attribute(input, seed)),
        Stage::Compute => seed_storage(program, seed),
        Stage::Fragment => {}
    }
}

fn seed_uniforms(program: GLuint, seed: u64) {
    let blocks = resources(program, gl::UNIFORM_BLOCK);
    let mut contents: Vec<_> =
        blocks.iter().map(|block| vec![0; block.get(gl::BUFFER_DATA_SIZE) as usize / 4]).collect();
    let mut units = 0..;
    for uniform in resources(program, gl::UNIFORM) {
        for (index, name) in uniform.elements().iter().enumerate() {
            let location = unsafe { gl::GetUniformLocation(program, c_string(name).as_ptr()) };
            match (uniform.shape(), usize::try_from(uniform.get(gl::BLOCK_INDEX))) {
                (Some(shape), Err(_)) => set(location, shape, &values(name, seed, shape, 1)),
                (Some(shape), Ok(block)) => {
                    let start = uniform.get(gl::OFFSET) + index as i32 * uniform.get(gl::ARRAY_STRIDE);
                    for (column, words) in values(name, seed, shape, 1).chunks(shape.rows).enumerate() {
                        let start = (start + column as i32 * uniform.get(gl::MATRIX_STRIDE)) as usize / 4;
                        contents[block].iter_mut().skip(start).zip(words).for_each(|(place, &word)| *place = word);
                    }
                }
                (None, _) => {
                    let unit = units.next().expect("the range is endless");
                    bind_noise(unit, uniform.get(gl::TYPE) as GLenum, &mut random(name, seed));
                    unsafe { gl::Uniform1i(location, unit as i32) };
                }
            }
        }
    }
    for (block, words) in blocks.iter().zip(contents) {
        unsafe {
            gl::UniformBlockBinding(program, block.index, block.index);
            gl::BindBufferBase(gl::UNIFORM_BUFFER, block.index, upload(gl::UNIFORM_BUFFER, &words));
        }
    }
}

pub fn set_by_name(program: GLuint, name: &str, words: &[u32]) -> bool {
    let uniform = resources(program, gl::UNIFORM).into_iter().find(|uniform| uniform.name == name);
    let found = uniform.and_then(|uniform| Some((uniform.get(gl::LOCATION), uniform.shape()?)));
    found.map(|(location, shape)| set(location, shape, words)).is_some()
}

fn set(location: i32, shape: Shape, words: &[u32]) {
    let (count, data, row) = ((words.len() / shape.words()) as i32, words.as_ptr(), shape.rows - 1);
    let matrices = [
        [gl::UniformMatrix2fv, gl::UniformMatrix2x3fv, gl::UniformMatrix2x4fv],
        [gl::UniformMatrix3x2fv, gl::UniformMatrix3fv, gl::UniformMatrix3x4fv],
        [gl::UniformMatrix4x2fv, gl::UniformMatrix4x3fv, gl::UniformMatrix4fv],
    ];
    unsafe {
        match shape.kind {
            _ if shape.columns > 1 => matrices[shape.columns - 2][row - 1](location, count, gl::FALSE, data.cast()),
            Kind::Float => {
                [gl::Uniform1fv, gl::Uniform2fv, gl::Uniform3fv, gl::Uniform4fv][row](location, count, data.cast())
            }
            Kind::Uint => {
                [gl::Uniform1uiv, gl::Uniform2uiv, gl::Uniform3uiv, gl::Uniform4uiv][row](location, count, data)
            }
            _ => [gl::Uniform1iv, gl::Uniform2iv, gl::Uniform3iv, gl::Uniform4iv][row](location, count, data.cast()),
        }
    }
}

/// A sampler of any other type reads what the driver gives for a missing texture.
fn bind_noise(unit: u32, sampler: GLenum, random: &mut Rng) {
    let target = match sampler {
        gl::SAMPLER_2D | gl::SAMPLER_2D_SHADOW => gl::TEXTURE_2D,
        gl::SAMPLER_CUBE => gl::TEXTURE_CUBE_MAP,
        gl::SAMPLER_3D => gl::TEXTURE_3D,
        gl::SAMPLER_2D_ARRAY => gl::TEXTURE_2D_ARRAY,
        _ => return,
    };
    let (internal, format, ty) = match sampler {
        gl::SAMPLER_2D_SHADOW => (gl::DEPTH_COMPONENT16 as i32, gl::DEPTH_COMPONENT, gl::UNSIGNED_SHORT),
        _ => (gl::RGBA8 as i32, gl::RGBA, gl::UNSIGNED_BYTE),
    };
    let side = TEXTURE_SIDE;
    let mut texels = vec![0; (4 * side * side * side) as usize];
    unsafe {
        gl::ActiveTexture(gl::TEXTURE0 + unit);
        gl::BindTexture(target, generate(gl::GenTextures));
        let is_cube = target == gl::TEXTURE_CUBE_MAP;
        for face in
            if is_cube { gl::TEXTURE_CUBE_MAP_POSITIVE_X..=gl::TEXTURE_CUBE_MAP_NEGATIVE_Z } else { target..=target }
        {
            random.fill(&mut texels);
            match target {
                gl::TEXTURE_3D | gl::TEXTURE_2D_ARRAY => {
                    gl::TexImage3D(face, 0, internal, side, side, side, 0, format, ty, texels.as_ptr().cast());
                }
                _ => gl::TexImage2D(face, 0, internal, side, side, 0, format, ty, texels.as_ptr().cast()),
            }
        }
        gl::TexParameteri(target, gl::TEXTURE_MIN_FILTER, gl::LINEAR as i32);
        if format == gl::DEPTH_COMPONENT {
            gl::TexParameteri(target, gl::TEXTURE_COMPARE_MODE, gl::COMPARE_REF_TO_TEXTURE as i32);
        }
    }
}

fn seed_attribute(input: &Resource, seed: u64) {
    let (Some(shape), Ok(location)) = (input.shape(), u32::try_from(input.get(gl::LOCATION))) else { return };
    upload(gl::ARRAY_BUFFER, &values(&input.name, seed, shape, VERTICES));
    let (rows, stride) = (shape.rows as i32, 4 * shape.words() as i32);
    for column in 0..shape.columns {
        let (location, offset) = (location + column as u32, std::ptr::without_provenance(4 * column * shape.rows));
        unsafe {
            gl::EnableVertexAttribArray(location);
            match shape.kind {
                Kind::Float => gl::VertexAttribPointer(location, rows, gl::FLOAT, gl::FALSE, stride, offset),
                Kind::Uint => gl::VertexAttribIPointer(location, rows, gl::UNSIGNED_INT, stride, offset),
                _ => gl::VertexAttribIPointer(location, rows, gl::INT, stride, offset),
            }
        }
    }
}

/// Storage buffers hold floats, whatever the shader takes them for.
fn seed_storage(program: GLuint, seed: u64) {
    for block in resources(program, gl::SHADER_STORAGE_BLOCK) {
        let count = STORAGE_WORDS.max(block.get(gl::BUFFER_DATA_SIZE) as usize / 4);
        let words = values(&block.name, seed, Shape { kind: Kind::Float, columns: 1, rows: 1 }, count);
        let buffer = upload(gl::SHADER_STORAGE_BUFFER, &words);
        unsafe { gl::BindBufferBase(gl::SHADER_STORAGE_BUFFER, block.get(gl::BUFFER_BINDING) as u32, buffer) };
    }
}
