//! Variables.

use crate::{Id, Precision, Qualifiers, Span, Symbol, Type};

pub type VarId = Id<Variable>;

#[derive(Clone, Debug)]
pub struct Variable {
    /// The name in the source: a hint, unless the variable [`keeps_name`](Self::keeps_name).
    /// Empty for a temporary, and for an anonymous block, whose members are printed bare.
    pub name: Symbol,
    pub ty: Type,
    /// Always resolved: a declaration without a qualifier carries the default that applied to it.
    pub precision: Precision,
    pub storage: Storage,
    pub flags: VarFlags,
    pub qualifiers: Qualifiers,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    Local,
    Parameter(Direction),
    /// A global that belongs to the invocation, `const` or not.
    Global,
    /// The same for the whole draw, but unknown: uniforms, push and specialization constants, `gl_Max*`.
    Uniform,
    Input,
    Output,
    /// What other invocations or stages can write: `buffer`, `shared`, tessellation control outputs,
    /// ray payloads, and built-ins that change by themselves, such as `gl_HelperInvocation`.
    Memory,
    /// An undeclared name. It may be a variable or a macro without side effects.
    Host,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    In,
    Out,
    InOut,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct VarFlags: u16 {
        /// Declared `const`.
        const CONST = 1;
        /// Usable in constant expressions: `const` with a constant initializer, or a specialization constant.
        const CONSTANT_EXPRESSION = 1 << 1;
        /// `precise` or `invariant`, in its declaration or in a later statement.
        const EXACT = 1 << 2;
        /// A `gl_` variable. It has a declaration only if the source redeclares it, and that one stays.
        const BUILTIN = 1 << 3;
        /// Unseen text may read or write it, or its name may mean something else under other defines.
        /// Its name, its declaration and its stores stay, and nothing is assumed about its value.
        const EXPOSED = 1 << 4;
        /// Named by `--keep`: its name and its declaration stay.
        const KEPT = 1 << 5;
        /// Mentioned where passes do not look: in an array size, a layout or a qualifier statement.
        /// Also a local whose initializer must stay a [list](crate::Op::List).
        /// Its declaration stays where it is, and no other variable may take its printed name.
        const ANCHORED = 1 << 6;
        /// Declared, with one type and precision, in several arms of kept conditionals.
        const REDECLARED = 1 << 7;
    }
}

impl Variable {
    /// A local without a name.
    pub fn temporary(ty: Type, precision: Precision) -> Variable {
        Variable {
            name: Symbol::EMPTY,
            ty,
            precision,
            storage: Storage::Local,
            flags: VarFlags::empty(),
            qualifiers: Qualifiers::default(),
            span: Span::NONE,
        }
    }

    pub fn is_interface(&self) -> bool {
        matches!(self.storage, Storage::Uniform | Storage::Input | Storage::Output | Storage::Memory)
    }

    /// A local or a parameter.
    pub fn is_local(&self) -> bool {
        matches!(self.storage, Storage::Local | Storage::Parameter(_))
    }

    pub fn keeps_name(&self) -> bool {
        self.is_interface()
            || self.storage == Storage::Host
            || self.flags.intersects(VarFlags::BUILTIN | VarFlags::EXPOSED | VarFlags::KEPT)
    }

    /// Every use of it is in the IR and its declaration says nothing special, so passes may replace or remove it.
    pub fn is_ordinary(&self) -> bool {
        matches!(self.storage, Storage::Local | Storage::Parameter(_) | Storage::Global)
            && (VarFlags::CONST | VarFlags::CONSTANT_EXPRESSION).contains(self.flags)
            && self.qualifiers.is_empty()
            && !self.ty.is_unknown()
    }
}
