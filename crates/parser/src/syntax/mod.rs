//! From preprocessed tokens to the syntax tree that lowering consumes.

pub mod ast;
mod build;
mod classify;
mod errors;
mod extent;
mod grammar;
mod hosts_macros;
mod infer;
pub(crate) mod literal;
mod marker;
mod terminal;
mod widen;
pub(crate) mod words;

pub(crate) use build::build;
use glsl_opt_ir::{Interner, Symbol, Target, Text};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::preprocess::FileFacts;

pub struct Syntax<'t> {
    /// With `is_statements`, one function `void <empty name>()` whose body is the file.
    pub items: ast::List<'t, ast::Item<'t>>,
    /// The host's declarations, which come before `items`.
    pub prelude: ast::List<'t, ast::Item<'t>>,
    /// The file is bare statements.
    pub is_statements: bool,
    pub markers: Vec<Marker>,
    pub token_count: usize,
    pub names: Interner,
    pub target: Target,
    /// The text after `#version`.
    pub version_directive: Option<String>,
    /// The macros that kept conditions test, in order of appearance.
    pub unsettled_macros: Vec<Symbol>,
    /// Every macro whose `#define` is printed, or that a kept condition expects from the host. No such name may be
    /// given out, and a declaration of one keeps it.
    pub kept_macros: FxHashMap<Symbol, KeptMacro>,
    /// The names in capitals whose calls may be of the host's macros.
    pub hosts_calls: FxHashSet<Symbol>,
    pub file: FileFacts,
    pub outer_line_breaks: [bool; 2],
}

/// A macro whose `#define` is printed, over all its definitions.
///
/// A use that is left in the tree, as a variable, a call or a type name, expands to one expression or one type.
/// Any other use has made its statement kept text.
#[derive(Clone, Debug, Default)]
pub struct KeptMacro {
    /// The names that a use may expand to, through other kept macros too. They mean what they mean at the use.
    pub names: Vec<Symbol>,
    /// Those of the names that are in capitals and are called.
    pub calls: Vec<Symbol>,
    /// A use may assign, or call something that is not a constructor or a pure built-in.
    pub has_effects: bool,
    /// A kept condition tests it, so the host may define it.
    pub may_be_hosts: bool,
    /// What the source makes it otherwise, as under `#ifndef`.
    pub fallback: Option<Fallback>,
}

/// What the default of a macro looks like, and so what the host could put in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fallback {
    Number { is_integer: bool },
    Value,
    Call,
}

impl Fallback {
    pub fn or(self, other: Fallback) -> Fallback {
        if self == other { self } else { self.max(other).max(Fallback::Value) }
    }
}

/// A directive or other text that stands in a list of items, statements or members.
///
/// `If`, `Elif`, `Else` and `Endif` balance within one list, and no case label of that list lies between them.
/// A marker is never the whole body of an `if` or a loop.
#[derive(Clone, Debug)]
pub enum Marker {
    /// The condition, as [`Arm`](glsl_opt_ir::Arm) wants it. Never among members.
    If(Text),
    Elif(Text),
    Else,
    Endif,
    /// Among members, conditional directives come as inert text too.
    Text(KeptText),
}

#[derive(Clone, Debug)]
pub struct KeptText {
    pub text: Text,
    /// The names in it, and in the kept macros that it uses. Code may declare, read and write each.
    /// For a `#define`, the names in its body.
    pub names: Vec<Symbol>,
    /// Those of the names that are not members, and that it does not seem to declare itself.
    pub free_names: Vec<Symbol>,
    /// It stands for text that is not seen, which may name anything in scope and declare anything: an unresolved
    /// include, an unknown pragma, a mark, a placeholder or a host's macro, or code that holds one.
    pub is_unseen: bool,
}

/// The error for a character that GLSL does not use.
pub(crate) fn stray_character(text: &str) -> String {
    match text.chars().next().unwrap_or_default() {
        '"' => "this string is never closed".into(),
        character if character.is_ascii_graphic() => format!("GLSL does not use the character `{character}`"),
        character => format!("GLSL does not use the character U+{:04X} outside comments", u32::from(character)),
    }
}
