//! Writes valid, well-defined shaders from a seed.
//!
//! Most of the text comes from the templates in `shapes/`. The code here keeps track of what makes it well defined:
//! names in scope, the order of effects, uniform control flow and the size of numbers.

mod dialect;
mod expand;
mod expression;
mod function;
mod place;
mod program;
mod scope;
mod shape;
mod statement;
mod types;

use glsl_opt::Stage;

use dialect::Dialect;
use function::Function;
use scope::{Variable, VariableId};
use types::{Struct, Type};

pub struct Program {
    pub seed: u64,
    pub source: String,
    pub stage: Stage,
    /// Whether to optimize it as a complete text. If not, its `#if`s are kept.
    pub closed: bool,
    /// It may do what Mesa gets wrong: read a variable in one argument and write it in a later one, or rely on
    /// WebGL to zero a variable.
    pub trips_mesa: bool,
}

pub fn generate(seed: u64) -> Program {
    let mut generator = Generator::new(seed);
    let source = generator.program();
    Program { seed, source, stage: generator.dialect.stage, closed: generator.closed, trips_mesa: generator.trips_mesa }
}

struct Generator {
    rng: fastrand::Rng,
    dialect: Dialect,
    closed: bool,
    mixes_precision: bool,
    has_conditionals: bool,
    has_macros: bool,
    has_helpers: bool,
    trips_mesa: bool,
    /// Each program favours a few sections of the shape files, so that their shapes meet each other.
    taste: u64,
    sampler: Option<&'static str>,
    structs: Vec<Struct>,
    functions: Vec<Function>,
    variables: Vec<Variable>,
    /// The variables in scope, outermost first.
    visible: Vec<VariableId>,
    names_used: usize,
    /// The function being written.
    current: Function,
    place: Place,
    /// Read by the unfinished expression, so that the rest of it may not write them.
    pending_reads: Vec<VariableId>,
    /// Being assigned by the unfinished expression: only a call may write them.
    pending_targets: Vec<VariableId>,
    /// Statements that the current function may still get.
    fuel: i32,
}

/// What may be written at the current point. It is put back at the end of each construct.
#[derive(Clone, Copy, Default)]
struct Place {
    /// Where the innermost scope starts in `visible`.
    scope_start: usize,
    may_shadow: bool,
    may_break: bool,
    may_continue: bool,
    may_return: bool,
    in_branch: bool,
    at_top_level: bool,
    no_effects: bool,
    no_calls: bool,
    constant: bool,
    /// How often the loops around it run.
    repeats: u32,
    /// How many more levels of operators may follow.
    depth: u8,
}

/// An expression, with an estimate of its magnitude.
#[derive(Clone)]
struct Code {
    text: String,
    magnitude: u32,
}

impl Generator {
    fn new(seed: u64) -> Generator {
        let mut rng = fastrand::Rng::with_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let dialect = Dialect::random(&mut rng);
        let closed = rng.u8(0..4) != 0;
        Generator {
            dialect,
            closed,
            mixes_precision: dialect.es && rng.u8(0..4) == 0,
            has_conditionals: !closed || rng.u8(0..8) == 0,
            has_macros: rng.u8(0..6) == 0,
            has_helpers: rng.u8(0..4) == 0,
            trips_mesa: rng.u8(0..3) == 0,
            taste: rng.u64(..) & rng.u64(..) & rng.u64(..),
            rng,
            sampler: None,
            structs: Vec::new(),
            functions: Vec::new(),
            variables: Vec::new(),
            visible: Vec::new(),
            names_used: 0,
            current: Function::default(),
            place: Place::default(),
            pending_reads: Vec::new(),
            pending_targets: Vec::new(),
            fuel: 0,
        }
    }

    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(0..100) < percent
    }

    fn index_below(&mut self, count: usize) -> usize {
        self.rng.u32(0..count as u32) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index_below(choices.len())]
    }

    fn pick_any<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| self.pick(choices))
    }

    /// Runs `action` in a changed place.
    fn within<T>(&mut self, change: impl FnOnce(&mut Place), action: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.place;
        change(&mut self.place);
        let result = action(self);
        self.place = outer;
        result
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T) -> String) -> String {
        items.into_iter().map(|item| write(self, item)).collect::<Vec<_>>().join(", ")
    }

    fn construct(&mut self, ty: Type, part: impl FnMut(&mut Self, Type) -> String) -> String {
        format!("{}({})", self.type_name(ty), self.list(self.parts(ty), part))
    }
}
