//! What is known about each macro at the current place, and which ones the output must still define.

use glsl_opt_ir::{Diagnostic, Interner, Span, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::definition::{Definition, Origin};
use crate::MacroOption;
use crate::keep::Keep;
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
    /// Each with the number of unseen texts before it was set.
    states: Vec<(State, u32)>,
    /// The earlier states of those that changed, for going back to the start of a kept arm.
    pub changes: Vec<(Symbol, (State, u32))>,
    pub is_closed: bool,
    pub is_as_driver: bool,
    pub keep: Keep,
    /// Those that the source defines, and that unseen text may undefine or change.
    pub changeable: FxHashSet<Symbol>,
    /// The macros that code or a condition has named.
    pub mentioned: FxHashSet<Symbol>,
    /// The names in kept conditions that the host may define.
    pub hosts: FxHashSet<Symbol>,
    /// The names in capitals that the source declares, and that are no macros when they are called.
    pub declared_capitals: FxHashSet<Symbol>,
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
        self.states.get(name.index()).map_or(State::Untouched, |state| state.0)
    }

    pub fn state(&self, name: Symbol) -> State {
        match self.recorded(name) {
            State::Untouched if !self.is_open_to_host(name) && !self.names[name].starts_with("GL_") => {
                State::NEVER_DEFINED
            }
            State::Untouched => State::UNKNOWN,
            State::Undefined { until } if until < self.unseen_texts => State::UNKNOWN,
            _ if self.states[name.index()].1 < self.unseen_texts && self.changeable.contains(&name) => State::UNKNOWN,
            state => state,
        }
    }

    /// Whether the host may define a macro of this name.
    pub fn is_open_to_host(&self, name: Symbol) -> bool {
        !self.is_as_driver && (!self.is_closed || !self.keep.is_empty() && self.keep.matches(&self.names[name]))
    }

    /// Notes that a condition asks whether `name` is defined, and answers if that is settled.
    pub fn ask_defined(&mut self, name: Symbol) -> Option<bool> {
        self.mentioned.insert(name);
        self.state(name).is_defined()
    }

    pub fn undefined(&self) -> State {
        State::Undefined { until: self.unseen_texts }
    }

    pub fn set(&mut self, name: Symbol, state: State) {
        if self.states.len() <= name.index() {
            self.states.resize(name.index() + 1, (State::Untouched, 0));
        }
        self.changes.push((name, std::mem::replace(&mut self.states[name.index()], (state, self.unseen_texts))));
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
        let is_left_open =
            definition.origin == Origin::Source && !self.is_as_driver && self.keep.matches(&self.names[name]);
        self.definitions.push(definition);
        self.by_name.entry(name).or_default().push(index);
        let state = match self.unexpandable.contains(&name) {
            _ if is_left_open => State::UNKNOWN,
            true => State::Unsettled { is_defined: true },
            false => State::Defined(index),
        };
        self.set(name, state);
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
