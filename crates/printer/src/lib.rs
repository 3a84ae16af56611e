//! Internal to glsl-opt: naming and printing.
//!
//! The [`writer`] makes every spelling choice and leaves a [`draft`](mod@draft) with gaps for the names.
//! [`names`] then fills the gaps, so it works on the scopes that are really printed.

mod abbreviate;
mod arrange;
mod constant;
mod draft;
mod estimate;
mod freedom;
mod judge;
mod literal;
mod names;
mod precision;
mod respell;
mod sheet;
mod style;
mod words;
mod writer;

use glsl_opt_ir::{ArraySize, Module, Type, Value};

pub use abbreviate::takes_macros;
pub use estimate::{Compressor, Estimator};
pub use freedom::{Code, Freedom};
pub use names::{Precedents, words_from};
pub use style::{Order, Style};

#[derive(Clone, Debug)]
pub struct PrintOptions {
    /// Indent and space the text for people.
    pub pretty: bool,
    /// Give out short names. Otherwise names stay as in the source wherever they can.
    pub rename: bool,
    pub style: Style,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self { pretty: false, rename: true, style: Style::default() }
    }
}

/// The module as GLSL.
pub fn print(module: &Module, options: &PrintOptions) -> String {
    print_after(module, options, None)
}

/// The module as GLSL, with short names that follow the `precedents` and add to them.
pub fn print_after(module: &Module, options: &PrintOptions, precedents: Option<&mut Precedents>) -> String {
    let draft = writer::write(module, options, None);
    draft.fill(&names::choose(module, &draft, options, precedents))
}

/// The module as compact GLSL, after a search for the macros, spellings, letters and the order that compress best.
pub fn print_searched(module: &Module, options: &PrintOptions, freedom: &Freedom) -> String {
    let draft = writer::write(module, options, Some(freedom));
    let names = names::choose(module, &draft, options, None);
    let mut sheet = sheet::Sheet::new(&draft, &names);
    // A swizzle may get a macro too, so its letters come first.
    respell::swizzles(&mut sheet);
    let macros =
        if freedom.abbreviates { abbreviate::abbreviate(&mut sheet, freedom.wanted_length) } else { Vec::new() };
    respell::repeat_types(&mut sheet, freedom.wanted_length);
    if options.rename {
        names::refine(module, &draft, &names, &macros, &mut sheet);
    }
    arrange::arrange(sheet)
}

/// The length of a constant, printed where nothing converts it.
pub fn constant_len(module: &Module, value: &Value) -> usize {
    let mut text = String::with_capacity(64);
    constant::Speller::new(&module.target, ",").value(&mut text, value, literal::Conversion::None);
    text.len()
}

/// The length of a type's name with its array dimensions.
pub fn type_len(module: &Module, ty: Type) -> usize {
    match ty {
        Type::Array(array) => {
            let size = match module[array].size {
                ArraySize::Fixed(size) => size.max(1).ilog10() as usize + 1,
                ArraySize::Unsized => 0,
                ArraySize::Symbolic(_) => 1,
            };
            type_len(module, module[array].element) + "[]".len() + size
        }
        Type::Struct(id) if module[id].exposed => module[module[id].name].len(),
        Type::Foreign(name) => module[name].len(),
        _ => ty.name().map_or(1, |name| name.width()),
    }
}
