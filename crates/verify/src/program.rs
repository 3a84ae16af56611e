//! A shader as flat instructions over numbered slots.
//!
//! GLSL has no recursion, so every variable and temporary has a fixed slot. Code is laid out in source
//! order, which lets diverged invocations meet again by always running those that are furthest behind.

use glsl_opt_ir::{BinaryOp, Builtin, BuiltinEffects, ScalarKind, Stage, Termination, Type, UnaryOp};

use crate::cell::Cell;
use crate::layout::Space;

pub type Slot = u32;
/// An index into [`Program::labels`].
pub type Label = usize;
/// An index into [`Program::roots`].
pub type RootId = usize;

#[derive(Debug, Default)]
pub struct Program {
    pub code: Vec<Instr>,
    pub labels: Vec<usize>,
    pub slots: Slot,
    /// What some slots hold from the start. Nothing writes them.
    pub constants: Vec<(Slot, Cell)>,
    pub roots: Vec<Root>,
    /// In the order of their addresses.
    pub outputs: Vec<Output>,
    pub writes_memory: bool,
    pub has_barriers: bool,
    /// The inputs that it reads and that turn on shading by sample.
    pub sampled: Vec<String>,
    /// It takes derivatives or asks its subgroup, so that neighbouring invocations affect each other.
    pub has_neighbours: bool,
    /// The greatest among its [`Instr::Round`]s.
    pub widest_rounding: Option<Rounding>,
    pub stage: Option<Stage>,
}

/// Something outside the invocation that it reads or writes. Its cells have addresses that follow from its name,
/// so they are the same in both shaders.
#[derive(Debug)]
pub struct Root {
    pub name: String,
    pub name_hash: u64,
    pub address: u64,
    /// `Void` for what has no name of its own, such as texels.
    pub ty: Type,
    pub space: Space,
    pub source: Source,
}

/// What a root holds before anything writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Uniform,
    /// The size of the picture.
    Resolution,
    Input,
    FragCoord,
    /// The invocation's number in its workgroup or patch.
    InvocationIndex,
    LocalId,
    GlobalId,
    WorkgroupId,
    WorkgroupSize,
    SubgroupInvocation,
    IsHelper,
    /// Seeded contents, and writes that count as results.
    Buffer,
    /// The same for a name of the host's, which may also be an input.
    Host,
    /// Undefined contents, and writes that count as results.
    Output,
    /// Undefined contents, which are gone when the workgroup ends.
    Shared,
}

/// One cell of an output that lives in registers.
#[derive(Debug)]
pub struct Output {
    pub root: RootId,
    pub address: u64,
    pub slot: Slot,
    pub kind: ScalarKind,
    /// The other shader need not have it.
    pub optional: bool,
    /// The entry point whose result it is. `None` for a variable.
    pub entry: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Cells {
    pub slot: Slot,
    pub count: u32,
    pub kind: ScalarKind,
}

impl Cells {
    pub fn slots(self) -> std::ops::Range<Slot> {
        self.slot..self.slot + self.count
    }

    /// The slot for component `index`. A scalar stands in for every component.
    #[inline]
    pub fn broadcast(self, index: u32) -> Slot {
        if self.count == 1 { self.slot } else { self.slot + index }
    }
}

#[derive(Debug)]
pub enum Instr {
    Copy {
        to: Slot,
        from: Slot,
        count: u32,
    },
    Fill {
        to: Slot,
        count: u32,
        cell: Cell,
    },
    /// Rounds in place, in the runs that ask for it.
    Round(Cells, Rounding),
    /// Moves floats a little, in the runs that learn how much a result depends on rounding.
    Nudge(Cells),
    /// Makes the cells undefined if the one at `like` is.
    Inherit {
        to: Slot,
        count: u32,
        like: Slot,
    },
    /// Notes that the cells come from a `precise` variable.
    Precise {
        to: Slot,
        count: u32,
    },
    /// Makes the results undefined that show the sign of a zero, if a rewrite may change that sign.
    Doubt {
        results: Cells,
        zeros: Cells,
    },
    /// Makes the cells undefined that differ from those at `other`.
    Agree {
        cells: Cells,
        other: Slot,
    },
    /// The commonest operators, on 32-bit numbers, without the detour through [`glsl_opt_ir::Value`]s.
    Arithmetic {
        op: BinaryOp,
        to: Slot,
        left: Cells,
        right: Cells,
    },
    Evaluate(Box<Evaluation>),
    /// `==` or `!=` on any type.
    Equal {
        to: Slot,
        pairs: Box<[(Cells, Slot)]>,
        negated: bool,
    },
    /// `mix` with a boolean, which does not touch what it does not select.
    Choose {
        to: Slot,
        count: u32,
        options: [Slot; 2],
        selector: Cells,
    },
    Derivative {
        to: Slot,
        of: Cells,
        axes: Axes,
        coarse: bool,
    },
    Abstract(Box<Abstract>),
    Event(Box<Event>),
    /// `base + index * stride`, undefined unless the index is in range.
    Offset {
        to: Slot,
        base: Option<Slot>,
        index: Slot,
        length: u64,
        stride: u64,
    },
    /// The address of what a reference, or an image and its coordinates, point at.
    Address {
        to: Slot,
        parts: Box<[Cells]>,
    },
    LoadIndexed {
        to: Slot,
        base: Slot,
        offset: Slot,
        count: u32,
    },
    StoreIndexed {
        from: Slot,
        base: Slot,
        offset: Slot,
        count: u32,
    },
    Load(Access),
    /// The address itself, which is the value of a sampler or image.
    LoadHandle(Access),
    Store(Access),
    /// Jumps if the condition is `when`. Unless it is `pure`, an undefined condition loses the invocation.
    Branch {
        condition: Slot,
        when: bool,
        target: Label,
        pure: bool,
    },
    Jump(Label),
    /// Jumps to the entry point that the world names.
    Enter(Box<[Label]>),
    /// The end of a loop's body, where neighbours wait for each other so as to stay in the same iteration.
    Meet,
    Call(Label),
    Return,
    Terminate(Termination),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rounding {
    /// `mediump` and `lowp`.
    Reduced,
    /// A default precision that only the host knows.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axes {
    X,
    Y,
    Both,
}

#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub cells: Cells,
    pub root: RootId,
    pub address: u64,
    /// Holds what is added to the address at run time.
    pub offset: Option<Slot>,
}

/// An operation that [`glsl_opt_ir::eval`] carries out.
#[derive(Debug)]
pub struct Evaluation {
    pub function: Function,
    pub to: Slot,
    pub ty: Type,
    pub arguments: Vec<(Cells, Type)>,
    /// Each component of the result depends on the same component of the arguments alone.
    pub componentwise: bool,
    pub spells_constant: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Function {
    Unary(UnaryOp),
    Binary(BinaryOp),
    Construct,
    Builtin(Builtin),
    /// The first or second result of a built-in with `out` parameters.
    Result(Builtin, usize),
}

/// A call that stands for something outside the shader, such as a texture lookup: a seeded function of every argument.
#[derive(Debug)]
pub struct Abstract {
    pub name_hash: u64,
    pub arguments: Vec<Cells>,
    pub results: Vec<Cells>,
    pub effects: BuiltinEffects,
}

/// A call whose order and arguments are part of the shader's results.
#[derive(Debug)]
pub struct Event {
    pub name: String,
    pub name_hash: u64,
    pub arguments: Vec<Cells>,
    pub kind: EventKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Plain,
    /// Waits for the rest of the workgroup.
    Barrier,
    /// Passes the outputs on, and leaves them undefined.
    Emit,
    /// Lets others read and change buffers and payloads.
    Handover,
}
