//! What is known about each macro at the current place, and which ones the output must still define.

use glsl_opt_ir::{Diagnostic, Interner, Span, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::definition::{Definition, Origin};
use crate::MacroOption;
use crate::text::{Kind, Lines, Token, lexemes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Nothing has mentioned it. The host or the driver may define it, unless the text is closed.
    Untouched,
    /// By this index into the definitions.
    Defined(u32),
    /// Until there have been more than `until` unseen texts, since any of those may define it.
    Undefined {
        until: u32,
    },
    /// Its body depends on something that is not known at build time.
    Unsettled {
        is_defined: bool,
    },
    Line,
    File,
}

impl State {
    pub const NEVER_DEFINED: State = State::Undefined { until: u32::MAX };
    pub const UNKNOWN: State = State::Unsettled { is_defined: false };

    pub fn is_defined(self) -> Option<bool> {
        match self {
            State::Undefined { .. } => Some(false),
            State::Untouched | State::UNKNOWN => None,
            _ => Some(true),
        }
    }

    /// What is known when it may be either.
    pub fn merge(self, other: State) -> State {
        match (self, other) {
            _ if self == other => self,
            (State::Undefined { until: a }, State::Undefined { until: b }) => State::Undefined { until: a.min(b) },
            _ => State::Unsettled { is_defined: self.is_defined() == Some(true) && other.is_defined() == Some(true) },
        }
    }
}

/// What `__LINE__` and `__FILE__` count from.
#[derive(Clone, Default)]
pub struct Place {
    pub lines: Lines,
    pub line_offset: i64,
    pub file: i64,
}

#[derive(Default)]
pub struct Macros {
    pub names: Interner,
    pub definitions: Vec<Definition>,
    pub by_name: FxHashMap<Symbol, SmallVec<[u32; 2]>>,
    states: Vec<State>,
    /// The earlier states of those that changed, for going back to the start of a kept arm.
    pub changes: Vec<(Symbol, State)>,
    pub is_closed: bool,
    pub unseen_texts: u32,
    /// Those whose `#define` and `#undef` lines stay.
    pub printed: FxHashSet<Symbol>,
    /// Those that cannot be expanded at build time. The file is read again when one is found.
    pub unexpandable: FxHashSet<Symbol>,
    pub has_paste: bool,
    pub place: Place,
    /// The tokens that expansion has made.
    pub expanded: usize,
    /// Each use in the source, and the definition that it expanded.
    pub uses: Vec<(Span, u32)>,
}

impl Macros {
    /// The state as it was set. [`Self::state`] is what that means here.
    #[inline]
    pub fn recorded(&self, name: Symbol) -> State {
        self.states.get(name.index()).copied().unwrap_or(State::Untouched)
    }

    pub fn state(&self, name: Symbol) -> State {
        match self.recorded(name) {
            State::Untouched if self.is_closed && !self.names[name].starts_with("GL_") => State::NEVER_DEFINED,
            State::Untouched => State::UNKNOWN,
            State::Undefined { until } if until < self.unseen_texts => State::UNKNOWN,
            state => state,
        }
    }

    pub fn undefined(&self) -> State {
        State::Undefined { until: self.unseen_texts }
    }

    pub fn set(&mut self, name: Symbol, state: State) {
        if self.states.len() <= name.index() {
            self.states.resize(name.index() + 1, State::Untouched);
        }
        self.changes.push((name, std::mem::replace(&mut self.states[name.index()], state)));
    }

    pub fn set_named(&mut self, name: &str, state: State) {
        let name = self.names.intern(name);
        self.set(name, state);
    }

    pub fn roll_back(&mut self, changes: usize) {
        for (name, state) in self.changes.drain(changes..).rev() {
            self.states[name.index()] = state;
        }
    }

    pub fn define(&mut self, definition: Definition) -> u32 {
        let (name, index) = (definition.name, self.definitions.len() as u32);
        self.has_paste |= definition.pastes();
        self.definitions.push(definition);
        self.by_name.entry(name).or_default().push(index);
        let is_kept = self.unexpandable.contains(&name);
        self.set(name, if is_kept { State::Unsettled { is_defined: true } } else { State::Defined(index) });
        index
    }

    /// Defines one of the compiler's own macros.
    pub fn predefine(&mut self, name: &str, value: u16) {
        let body = vec![Token::new(Kind::Number, self.names.intern(&value.to_string()), Span::NONE)];
        let name = self.names.intern(name);
        self.define(Definition { name, parameters: None, body, span: Span::NONE, origin: Origin::Compiler });
    }

    /// Applies `-D` or `-U`. Gives the macro's name, and its definition if it has one.
    pub fn apply(&mut self, option: &MacroOption) -> Result<(Symbol, Option<u32>), Box<Diagnostic>> {
        let (name, value) = match option {
            MacroOption::Define { name, value } => (name, value),
            MacroOption::Undefine(name) => {
                self.set_named(name, State::NEVER_DEFINED);
                return Ok((self.names.intern(name), None));
            }
        };
        let text = format!("{name} {value}");
        let line: Vec<_> = lexemes(&text).filter(|lexeme| lexeme.kind != Kind::Newline).collect();
        let definition = Definition::read(&line, Span::NONE, |_| Span::NONE, Origin::Option, &mut self.names);
        let definition = definition.map_err(|error| error.with_note(format!("in `-D {name}={value}`")))?;
        Ok((definition.name, Some(self.define(definition))))
    }

    pub fn definitions_of(&self, name: Symbol) -> impl Iterator<Item = &Definition> {
        self.by_name.get(&name).into_iter().flatten().map(|&index| &self.definitions[index as usize])
    }

    /// Whether no source may define or undefine it.
    pub fn is_reserved(&self, name: Symbol) -> bool {
        let name = &self.names[name];
        name.starts_with("GL_") || matches!(name, "defined" | "__LINE__" | "__FILE__" | "__VERSION__")
    }
}
