//! Completes a lone shader into a program.

use std::ffi::CString;

use gl::types::{GLenum, GLuint};

use crate::Stage;
use crate::context::{Context, version_line, version_number};
use crate::inputs::random;
use crate::reflect::{Kind, Resource, resources, text};

/// The attribute of the vertex shader that feeds a fragment shader.
pub const CORNER: &str = "feeder_corner";

/// What surrounds a shader when it runs.
#[derive(Clone, Debug, Default)]
pub struct Interface {
    /// The shader of the other stage.
    neighbour: String,
    /// A vertex shader's outputs.
    captured: Vec<String>,
}

impl Interface {
    pub fn of(stage: Stage, source: &str) -> Result<Interface, String> {
        let _context = Context::for_source(source)?;
        // Linked alone, a shader shows the variables that it shares with the other stage.
        let alone = |kind| link(&[(kind, source)], |id| unsafe { gl::ProgramParameteri(id, gl::PROGRAM_SEPARABLE, 1) });
        Ok(match stage {
            Stage::Compute => Interface::default(),
            Stage::Fragment => {
                let inputs = resources(alone(gl::FRAGMENT_SHADER)?, gl::PROGRAM_INPUT);
                Interface { neighbour: feeder(source, &inputs)?, captured: Vec::new() }
            }
            Stage::Vertex => Interface {
                neighbour: format!("{}\nvoid main() {{}}", version_line(source)),
                captured: resources(alone(gl::VERTEX_SHADER)?, gl::PROGRAM_OUTPUT)
                    .into_iter()
                    .map(|output| output.name)
                    .collect(),
            },
        })
    }
}

pub fn complete(stage: Stage, source: &str, interface: &Interface) -> Result<GLuint, String> {
    let neighbour = interface.neighbour.as_str();
    let shaders: &[_] = match stage {
        Stage::Compute => &[(gl::COMPUTE_SHADER, source)],
        Stage::Fragment => &[(gl::VERTEX_SHADER, neighbour), (gl::FRAGMENT_SHADER, source)],
        Stage::Vertex => &[(gl::VERTEX_SHADER, source), (gl::FRAGMENT_SHADER, neighbour)],
    };
    let names: Vec<CString> = interface.captured.iter().map(|name| c_string(name)).collect();
    let pointers: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
    let program = link(shaders, |program| unsafe {
        gl::TransformFeedbackVaryings(program, pointers.len() as i32, pointers.as_ptr(), gl::INTERLEAVED_ATTRIBS);
    })?;
    unsafe { gl::UseProgram(program) };
    Ok(program)
}

pub fn c_string(name: &str) -> CString {
    CString::new(name).expect("a name has no zero byte")
}

fn link(shaders: &[(GLenum, &str)], prepare: impl FnOnce(GLuint)) -> Result<GLuint, String> {
    let mut ok = 0;
    unsafe {
        let program = gl::CreateProgram();
        for &(kind, source) in shaders {
            let shader = gl::CreateShader(kind);
            gl::ShaderSource(shader, 1, &source.as_ptr().cast(), &(source.len() as i32));
            gl::CompileShader(shader);
            gl::GetShaderiv(shader, gl::COMPILE_STATUS, &mut ok);
            if ok == 0 {
                return Err(text(|size, length, log| gl::GetShaderInfoLog(shader, size, length, log)));
            }
            gl::AttachShader(program, shader);
        }
        prepare(program);
        gl::LinkProgram(program);
        gl::GetProgramiv(program, gl::LINK_STATUS, &mut ok);
        if ok == 0 {
            return Err(text(|size, length, log| gl::GetProgramInfoLog(program, size, length, log)));
        }
        Ok(program)
    }
}

/// A vertex shader that covers the viewport, and gives each input a gradient.
fn feeder(source: &str, inputs: &[Resource]) -> Result<String, String> {
    let number = version_number(source);
    let (attribute, varying) = if number >= 130 { ("in", "out") } else { ("attribute", "varying") };
    let mut declarations = format!("{}\n{attribute} vec2 {CORNER};\n", version_line(source));
    let mut body = format!("gl_Position = vec4({CORNER}, 0.25, 1.0);\n");
    for input in inputs.iter().filter(|input| !input.name.starts_with("gl_")) {
        let shape = input.shape().filter(|_| !input.name.contains('.'));
        let shape = shape.ok_or_else(|| format!("cannot feed the input `{}`", input.name))?;
        let (ty, elements) = (shape.glsl_name(), input.elements());
        let location = input.get(gl::LOCATION);
        if location >= 0 && number > 300 {
            declarations += &format!("layout(location = {location}) ");
        }
        let flat = if shape.kind != Kind::Float || is_flat(source, &input.name) { "flat " } else { "" };
        let size = if input.is_array { format!("[{}]", elements.len()) } else { String::new() };
        declarations += &format!("{flat}{varying} {ty} {}{size};\n", input.name);
        for element in elements {
            let scale = if shape.kind == Kind::Float { 1.0 } else { 4.0 };
            let first = if shape.columns > 1 { ".x" } else { "" };
            body += &format!("{element} = {ty}({scale:?} * {}{first});\n", gradient(&element));
        }
    }
    Ok(format!("{declarations}void main() {{\n{body}}}"))
}

/// A `vec4` between 0 and 1.
fn gradient(name: &str) -> String {
    let mut random = random(name, 0);
    let mut slope = || format!("vec4{:?}", std::array::from_fn::<_, 4, _>(|_| random.f32() / 2.0 - 0.25));
    let sum = format!("(0.5 + {} * {CORNER}.x + {} * {CORNER}.y)", slope(), slope());
    sum.replace('[', "(").replace(']', ")")
}

/// The driver does not report interpolation, and ES demands that it match.
fn is_flat(source: &str, name: &str) -> bool {
    let has = |statement: &str, word| statement.split(|c: char| !c.is_alphanumeric() && c != '_').any(|w| w == word);
    source.split([';', '\n']).any(|statement| has(statement, "flat") && has(statement, name))
}
