//! The choices that can go either way once the text is compressed.

/// The defaults do best on average. `-Oz` tries the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// `if(a)b,c;` in place of `if(a){b;c;}`.
    pub commas: bool,
    /// `vec2 a={b,c}` in place of `vec2 a=vec2(b,c)`, where the version has it.
    pub initializer_lists: bool,
    /// The letters of swizzles, where names are shortened. Those that keywords have too compress best.
    pub components: [u8; 4],
    pub order: Order,
}

/// How neighbouring declarations of uniforms and varyings are sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Source,
    /// By qualifiers and type.
    Types,
    /// Then by the start of their names.
    Prefixes,
    /// Then by the end of their names.
    Suffixes,
}

impl Default for Style {
    fn default() -> Self {
        Self { commas: true, initializer_lists: true, components: *b"rgba", order: Order::Types }
    }
}

impl Style {
    /// Changes that are worth trying one after another, keeping each that helps.
    pub const VARIATIONS: &[fn(&mut Style)] = &[
        |style| style.commas ^= true,
        |style| style.initializer_lists ^= true,
        |style| style.components = *b"xyzw",
        |style| style.components = *b"stpq",
        |style| style.order = Order::Source,
        |style| style.order = Order::Prefixes,
        |style| style.order = Order::Suffixes,
    ];
}
