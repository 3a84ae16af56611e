//! An OpenGL or OpenGL ES context through EGL.

use std::sync::LazyLock;

use khronos_egl as egl;

const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;

static EGL: LazyLock<Result<egl::DynamicInstance<egl::EGL1_5>, String>> = LazyLock::new(|| {
    let egl = unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() }.map_err(unavailable)?;
    gl::load_with(|name| egl.get_proc_address(name).map_or(std::ptr::null(), |function| function as _));
    Ok(egl)
});

fn unavailable(error: impl std::fmt::Display) -> String {
    format!("no EGL context ({error}); install libegl1, libegl-mesa0 and libgl1-mesa-dri")
}

/// The `#version` line of `source`, or an empty one.
pub fn version_line(source: &str) -> &str {
    let is_version = |line: &&str| line.strip_prefix('#').is_some_and(|rest| rest.trim().starts_with("version"));
    source.lines().map(str::trim).find(is_version).unwrap_or("")
}

/// The number in the `#version` line, or 100.
pub fn version_number(source: &str) -> u32 {
    version_line(source).split_whitespace().find_map(|word| word.parse().ok()).unwrap_or(100)
}

/// Dropping it frees all that was made in it.
pub struct Context {
    egl: &'static egl::DynamicInstance<egl::EGL1_5>,
    display: egl::Display,
    handle: egl::Context,
}

impl Context {
    pub fn for_source(source: &str) -> Result<Context, String> {
        let is_es = matches!(version_number(source), 100 | 300 | 310 | 320);
        let egl = EGL.as_ref()?;
        let open = || {
            let display =
                unsafe { egl.get_platform_display(PLATFORM_SURFACELESS, egl::DEFAULT_DISPLAY, &[egl::ATTRIB_NONE]) }?;
            egl.initialize(display)?;
            egl.bind_api(if is_es { egl::OPENGL_ES_API } else { egl::OPENGL_API })?;
            let no_config = unsafe { egl::Config::from_ptr(std::ptr::null_mut()) };
            let handle = egl.create_context(display, no_config, None, &[egl::CONTEXT_MAJOR_VERSION, 3, egl::NONE])?;
            Ok::<_, egl::Error>(Context { egl, display, handle })
        };
        let context = open().map_err(unavailable)?;
        context.make_current();
        unsafe { gl::BindVertexArray(generate(gl::GenVertexArrays)) };
        Ok(context)
    }

    pub fn make_current(&self) {
        self.egl.make_current(self.display, None, None, Some(self.handle)).expect("the context is this thread's");
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        let _ = self.egl.make_current(self.display, None, None, None);
        let _ = self.egl.destroy_context(self.display, self.handle);
    }
}

/// One new object, as in `generate(gl::GenTextures)`.
pub fn generate(function: unsafe fn(i32, *mut u32)) -> u32 {
    let mut handle = 0;
    unsafe { function(1, &mut handle) };
    handle
}

/// A new buffer that holds `words`, bound to `target`.
pub fn upload(target: u32, words: &[u32]) -> u32 {
    let buffer = generate(gl::GenBuffers);
    unsafe {
        gl::BindBuffer(target, buffer);
        gl::BufferData(target, size_of_val(words) as isize, words.as_ptr().cast(), gl::DYNAMIC_COPY);
    }
    buffer
}

/// All of the buffer that is bound to `target`.
pub fn download(target: u32) -> Vec<u32> {
    let mut size = 0;
    unsafe {
        gl::GetBufferParameteriv(target, gl::BUFFER_SIZE, &mut size);
        let data = gl::MapBufferRange(target, 0, size as isize, gl::MAP_READ_BIT);
        assert!(!data.is_null(), "a buffer is bound, and not empty");
        let words = std::slice::from_raw_parts(data.cast::<u32>(), size as usize / 4).to_vec();
        gl::UnmapBuffer(target);
        words
    }
}
