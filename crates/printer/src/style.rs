//! The choices that can go either way once the text is compressed.

/// The defaults do best on average. `-Oz` tries the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// `if(a)b,c;` in place of `if(a){b;c;}`.
    pub commas: bool,
    /// `vec2 a={b,c}` in place of `vec2 a=vec2(b,c)`, where the version has it.
    pub initializer_lists: bool,
    /// The letters of swizzles.
    pub components: [u8; 4],
}

impl Default for Style {
    fn default() -> Self {
        Self { commas: true, initializer_lists: true, components: *b"xyzw" }
    }
}
