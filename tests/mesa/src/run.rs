//! Draws or dispatches, and reads the results back.

use gl::types::GLuint;

use crate::context::{download, generate, upload};
use crate::link::{CORNER, c_string};
use crate::reflect::{Kind, resources};

/// Runs `draw` with a square target of this format, cleared to zero.
fn with_target<R>(format: u32, side: i32, draw: impl FnOnce() -> R) -> R {
    let (framebuffer, image) = (generate(gl::GenFramebuffers), generate(gl::GenRenderbuffers));
    unsafe {
        gl::BindFramebuffer(gl::FRAMEBUFFER, framebuffer);
        gl::BindRenderbuffer(gl::RENDERBUFFER, image);
        gl::RenderbufferStorage(gl::RENDERBUFFER, format, side, side);
        gl::FramebufferRenderbuffer(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, gl::RENDERBUFFER, image);
        gl::Viewport(0, 0, side, side);
        gl::ClearBufferuiv(gl::COLOR, 0, [0; 4].as_ptr());
        let result = draw();
        gl::DeleteFramebuffers(1, &framebuffer);
        gl::DeleteRenderbuffers(1, &image);
        result
    }
}

pub fn fragments(program: GLuint, side: i32) -> Vec<u32> {
    let first = resources(program, gl::PROGRAM_OUTPUT).into_iter().find(|output| output.get(gl::LOCATION) == 0);
    let (internal, format, ty) = match first.and_then(|output| output.shape()).map(|shape| shape.kind) {
        Some(Kind::Int) => (gl::RGBA32I, gl::RGBA_INTEGER, gl::INT),
        Some(Kind::Uint) => (gl::RGBA32UI, gl::RGBA_INTEGER, gl::UNSIGNED_INT),
        _ => (gl::RGBA32F, gl::RGBA, gl::FLOAT),
    };
    let mut pixels = vec![0_u32; 4 * side as usize * side as usize];
    let triangle = upload(gl::ARRAY_BUFFER, &[-1.0, -1.0, 3.0, -1.0, -1.0, 3.0].map(f32::to_bits));
    with_target(internal, side, || unsafe {
        let corner = gl::GetAttribLocation(program, c_string(CORNER).as_ptr()) as u32;
        gl::EnableVertexAttribArray(corner);
        gl::VertexAttribPointer(corner, 2, gl::FLOAT, gl::FALSE, 0, std::ptr::null());
        gl::DrawArrays(gl::TRIANGLES, 0, 3);
        gl::ReadPixels(0, 0, side, side, format, ty, pixels.as_mut_ptr().cast());
        gl::DeleteBuffers(1, &triangle);
    });
    pixels
}

pub fn vertices(program: GLuint, count: i32) -> Vec<u32> {
    let outputs = resources(program, gl::TRANSFORM_FEEDBACK_VARYING);
    let words = outputs.iter().filter_map(|output| Some(output.shape()?.words() * output.get(gl::ARRAY_SIZE) as usize));
    let buffer = upload(gl::TRANSFORM_FEEDBACK_BUFFER, &vec![0; words.sum::<usize>().max(1) * count as usize]);
    with_target(gl::RGBA8UI, 1, || unsafe {
        gl::Enable(gl::RASTERIZER_DISCARD);
        gl::BindBufferBase(gl::TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
        gl::BeginTransformFeedback(gl::POINTS);
        gl::DrawArrays(gl::POINTS, 0, count);
        gl::EndTransformFeedback();
    });
    download(gl::TRANSFORM_FEEDBACK_BUFFER)
}

pub fn workgroups(program: GLuint, count: u32) -> Vec<u32> {
    let mut blocks = resources(program, gl::SHADER_STORAGE_BLOCK);
    blocks.sort_by(|a, b| a.name.cmp(&b.name));
    let mut words = Vec::new();
    unsafe {
        gl::DispatchCompute(count, 1, 1);
        gl::MemoryBarrier(gl::ALL_BARRIER_BITS);
        for block in blocks {
            let mut buffer = 0;
            gl::GetIntegeri_v(gl::SHADER_STORAGE_BUFFER_BINDING, block.get(gl::BUFFER_BINDING) as u32, &mut buffer);
            gl::BindBuffer(gl::SHADER_STORAGE_BUFFER, buffer as u32);
            words.extend(download(gl::SHADER_STORAGE_BUFFER));
        }
    }
    words
}
