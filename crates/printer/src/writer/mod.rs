//! Turns a module into a draft, with as few bytes as each construct allows.

mod body;
mod conversions;
mod declarations;
mod directives;
mod entities;
mod expressions;
mod items;
mod loops;
mod neighbours;
mod rows;
mod statements;
mod swizzles;
mod tokens;

use glsl_opt_ir::{IdMap, Module, Struct, Type};
pub use tokens::tokens_join;

use crate::constant::Speller;
use crate::draft::Draft;
use crate::precision::{InForce, Plan};
use crate::{Freedom, PrintOptions};

struct Writer<'m> {
    module: &'m Module,
    options: &'m PrintOptions,
    draft: Draft,
    /// `None` if no search follows, so that the draft needs no rows.
    freedom: Option<&'m Freedom<'m>>,
    /// Whether items get rows too.
    has_free_top_level: bool,
    speller: Speller,
    /// The letters of swizzles.
    swizzles: swizzles::Alphabets<'m>,
    entities: entities::Entities,
    plan: Plan,
    defaults: InForce,
    /// Which structs have had their definition written.
    defined: IdMap<Struct, bool>,
    /// Whether the current function's declarations may change scope.
    scopes_are_free: bool,
    last_loops: loops::LastLoops<'m>,
    /// What the current function returns.
    result: Type,
    indent: usize,
    /// A place to spell literals before their spacing is known.
    scratch: String,
}

pub fn write(module: &Module, options: &PrintOptions, freedom: Option<&Freedom>) -> Draft {
    let mut writer = Writer {
        module,
        options,
        draft: Draft::new(),
        freedom,
        has_free_top_level: freedom.is_some() && rows::has_free_top_level(module),
        speller: Speller::new(&module.target, if options.pretty { ", " } else { "," }),
        swizzles: swizzles::Alphabets::new(module, options),
        entities: entities::Entities::new(module),
        plan: Plan::new(module),
        defaults: InForce::default(),
        defined: IdMap::default(),
        scopes_are_free: false,
        last_loops: loops::LastLoops::default(),
        result: Type::Void,
        indent: 0,
        scratch: String::new(),
    };
    writer.module();
    writer.draft
}
