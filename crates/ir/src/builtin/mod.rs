//! The table of built-in functions.

use crate::{Precision, Role, Target, Type};

/// A built-in function, with all of its overloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    Sqrt,
    InverseSqrt,
}

bitflags::bitflags! {
    /// What a call does besides computing its result from its arguments.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct BuiltinEffects: u8 {
        /// Its result depends on memory or state that can change during the invocation.
        const READS_MEMORY = 1;
        /// It must run, in order: stores, atomics, barriers, ray queries, clocks.
        const WRITES_MEMORY = 1 << 1;
        /// It passes on or invalidates the outputs, or lets other invocations or stages use memory.
        const SYNCHRONIZES = 1 << 2;
        /// It takes derivatives, so it must not move into non-uniform control flow or past a `discard`.
        const DERIVATIVE = 1 << 3;
        /// Its result depends on which invocations are active, so it must not move in or out of any branch.
        const CONVERGENT = 1 << 4;
        /// It reads a texture that cannot change. This is a cost, not an effect.
        const SAMPLES = 1 << 5;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultPrecision {
    /// The highest among all operands.
    Operands,
    /// The highest among the first few; one, for a texture lookup.
    FirstOperands(u8),
    Fixed(Precision),
}

/// One overload.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub parameters: smallvec::SmallVec<[Type; 4]>,
    pub result: Type,
}

impl Builtin {
    pub fn from_name(_name: &str) -> Option<Builtin> {
        None
    }

    pub fn name(self) -> &'static str {
        ""
    }

    pub fn effects(self) -> BuiltinEffects {
        BuiltinEffects::empty()
    }

    pub fn result_precision(self) -> ResultPrecision {
        ResultPrecision::Operands
    }

    /// How a call with `count` arguments, the first of type `first`, uses the one at `index`.
    pub fn role(self, _index: usize, _count: usize, _first: Type) -> Role {
        Role::Value
    }

    /// The result type, if a rewrite may introduce a call with exactly these argument types.
    pub fn allowed_call(self, _target: &Target, _arguments: &[Type]) -> Option<Type> {
        None
    }
}
