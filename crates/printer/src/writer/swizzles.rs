//! The letters of swizzles. A macro that stays would replace a swizzle that is spelled like its name.

use glsl_opt_ir::{Module, sort};

use crate::PrintOptions;

pub struct Alphabets<'m> {
    /// Best first.
    letters: [[u8; 4]; 4],
    /// The macros whose names are short enough to be swizzles.
    macros: Vec<&'m [u8]>,
    /// Whether any letters will do.
    pub are_free: bool,
}

impl<'m> Alphabets<'m> {
    pub fn new(module: &'m Module, options: &PrintOptions) -> Self {
        let shortens = options.rename && !options.pretty;
        let wanted = if shortens { options.style.components } else { *b"xyzw" };
        let mut letters = [wanted, *b"xyzw", *b"rgba", *b"stpq"];
        let lines = module.texts.iter().flat_map(|(_, text)| text.text.lines());
        let names = lines.filter_map(|line| line.strip_prefix("#define")?.split_whitespace().next().map(str::as_bytes));
        let spells = |letters: &[u8; 4], name: &[u8]| name.iter().all(|byte| letters.contains(byte));
        let mut macros: Vec<&[u8]> =
            names.filter(|name| name.len() <= 4 && letters.iter().any(|it| spells(it, name))).collect();
        sort::ascending(&mut macros);
        macros.dedup();
        // One alphabet for the whole shader compresses better.
        sort::by_key(&mut letters, |letters| macros.iter().any(|name| spells(letters, name)));
        Self { letters, are_free: shortens && macros.is_empty(), macros }
    }

    pub fn spell(&self, lanes: &[u8]) -> impl Iterator<Item = char> {
        let spelled = move |letters: [u8; 4]| lanes.iter().map(move |&lane| letters[usize::from(lane)]);
        let is_free = |&letters: &[u8; 4]| !self.macros.iter().any(|name| name.iter().copied().eq(spelled(letters)));
        spelled(self.letters.into_iter().find(is_free).unwrap_or(self.letters[0])).map(char::from)
    }
}
