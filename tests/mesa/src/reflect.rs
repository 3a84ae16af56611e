//! What the driver says about a program's variables.

use gl::types::{GLenum, GLuint};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Float,
    Int,
    Uint,
    Bool,
}

/// A scalar, vector or matrix type.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub kind: Kind,
    pub columns: usize,
    pub rows: usize,
}

const SHAPES: [(Kind, usize, [GLenum; 4]); 7] = [
    (Kind::Float, 1, [gl::FLOAT, gl::FLOAT_VEC2, gl::FLOAT_VEC3, gl::FLOAT_VEC4]),
    (Kind::Int, 1, [gl::INT, gl::INT_VEC2, gl::INT_VEC3, gl::INT_VEC4]),
    (Kind::Uint, 1, [gl::UNSIGNED_INT, gl::UNSIGNED_INT_VEC2, gl::UNSIGNED_INT_VEC3, gl::UNSIGNED_INT_VEC4]),
    (Kind::Bool, 1, [gl::BOOL, gl::BOOL_VEC2, gl::BOOL_VEC3, gl::BOOL_VEC4]),
    (Kind::Float, 2, [gl::NONE, gl::FLOAT_MAT2, gl::FLOAT_MAT2x3, gl::FLOAT_MAT2x4]),
    (Kind::Float, 3, [gl::NONE, gl::FLOAT_MAT3x2, gl::FLOAT_MAT3, gl::FLOAT_MAT3x4]),
    (Kind::Float, 4, [gl::NONE, gl::FLOAT_MAT4x2, gl::FLOAT_MAT4x3, gl::FLOAT_MAT4]),
];

impl Shape {
    pub fn of(ty: GLenum) -> Option<Shape> {
        SHAPES.iter().find_map(|&(kind, columns, types)| {
            types.iter().position(|&found| found == ty).map(|index| Shape { kind, columns, rows: index + 1 })
        })
    }

    pub fn words(self) -> usize {
        self.columns * self.rows
    }

    pub fn glsl_name(self) -> String {
        let (scalar, prefix) = [("float", ""), ("int", "i"), ("uint", "u"), ("bool", "b")][self.kind as usize];
        match (self.columns, self.rows) {
            (1, 1) => scalar.into(),
            (1, rows) => format!("{prefix}vec{rows}"),
            (columns, rows) if columns == rows => format!("mat{rows}"),
            (columns, rows) => format!("mat{columns}x{rows}"),
        }
    }
}

/// An active variable or block.
pub struct Resource {
    program: GLuint,
    interface: GLenum,
    pub index: GLuint,
    /// Without the `[0]` that an array's ends in.
    pub name: String,
    pub is_array: bool,
}

/// `interface` is `gl::UNIFORM`, `gl::PROGRAM_INPUT` or their like.
pub fn resources(program: GLuint, interface: GLenum) -> Vec<Resource> {
    let mut count = 0;
    unsafe { gl::GetProgramInterfaceiv(program, interface, gl::ACTIVE_RESOURCES, &mut count) };
    let resource = |index| {
        let name = text(|size, length, buffer| unsafe {
            gl::GetProgramResourceName(program, interface, index, size, length, buffer)
        });
        let base = name.strip_suffix("[0]");
        Resource { program, interface, index, is_array: base.is_some(), name: base.unwrap_or(&name).into() }
    };
    (0..count as GLuint).map(resource).collect()
}

impl Resource {
    pub fn get(&self, property: GLenum) -> i32 {
        let (mut value, no_length) = (0, std::ptr::null_mut());
        unsafe {
            gl::GetProgramResourceiv(self.program, self.interface, self.index, 1, &property, 1, no_length, &mut value)
        };
        value
    }

    pub fn shape(&self) -> Option<Shape> {
        Shape::of(self.get(gl::TYPE) as GLenum)
    }

    /// The name of each element, or of the whole if it is no array.
    pub fn elements(&self) -> Vec<String> {
        if !self.is_array {
            return vec![self.name.clone()];
        }
        (0..self.get(gl::ARRAY_SIZE)).map(|index| format!("{}[{index}]", self.name)).collect()
    }
}

/// Calls a getter that takes a buffer's size, a place for the length, and the buffer.
pub fn text(get: impl FnOnce(i32, *mut i32, *mut gl::types::GLchar)) -> String {
    let (mut buffer, mut length) = ([0_u8; 2048], 0);
    get(buffer.len() as i32, &mut length, buffer.as_mut_ptr().cast());
    String::from_utf8_lossy(&buffer[..length as usize]).into_owned()
}
