//! Translating a module into a [`Program`].

mod builtin;
mod call;
mod construct;
mod entry;
mod expr;
mod memory;
mod outside;
mod place;
mod roots;
mod stmt;

use glsl_opt_ir::*;
use rustc_hash::FxHashMap;

use crate::cell::{Cell, Taint};
use crate::contract::{Contract, EntryPoint};
use crate::interface::Naming;
use crate::layout::{Layout, Space};
use crate::program::{Cells, Instr, Label, Program, RootId, Rounding, Slot};
use outside::Shown;
use place::Place;

/// The most cells that an invocation's variables and temporaries may take.
const MAX_SLOTS: u64 = 1 << 20;

/// The error says what keeps the shader from being run.
type Compiled<T> = Result<T, String>;

/// What holds for both shaders.
pub struct Plan<'a> {
    pub entries: &'a [EntryPoint],
    pub contract: &'a Contract,
    /// That of the candidate.
    pub naming: &'a Naming,
    /// The programs have [`Instr::Nudge`]s.
    pub is_nudged: bool,
}

/// The reference and the candidate.
pub fn compile([reference, candidate]: [&Module; 2], plan: &Plan) -> Compiled<[Program; 2]> {
    let mut shown = Shown::default();
    let first = compile_side(reference, 0, &Naming::default(), plan, &mut shown)?;
    Ok([first, compile_side(candidate, 1, plan.naming, plan, &mut shown)?])
}

fn compile_side(module: &Module, side: usize, naming: &Naming, plan: &Plan, shown: &mut Shown) -> Compiled<Program> {
    let mut compiler = Compiler {
        module,
        side,
        naming,
        plan,
        shown,
        layout: Layout::new(module),
        program: Program::default(),
        prologue: Vec::new(),
        variables: IdMap::default(),
        constants: FxHashMap::default(),
        fixed_loads: FxHashMap::default(),
        callees: FxHashMap::default(),
        pending: Vec::new(),
        effects: IdMap::default(),
        scope: Scope::default(),
    };
    compiler.whole_module()?;
    compiler.program.stage = module.target.stage;
    compiler.program.outputs.sort_by_key(|output| output.address);
    Ok(compiler.program)
}

struct Compiler<'m> {
    module: &'m Module,
    /// 0 for the reference.
    side: usize,
    naming: &'m Naming,
    plan: &'m Plan<'m>,
    shown: &'m mut Shown,
    layout: Layout<'m>,
    program: Program,
    /// What runs once before everything else, such as loads of what cannot change.
    prologue: Vec<Instr>,
    variables: IdMap<Variable, Option<Place>>,
    constants: FxHashMap<Value, Slot>,
    fixed_loads: FxHashMap<(RootId, u64, Type), Slot>,
    callees: FxHashMap<FuncId, Callee>,
    /// Functions that are called and not yet compiled.
    pending: Vec<FuncId>,
    effects: IdMap<Expr, Option<bool>>,
    scope: Scope,
}

#[derive(Clone, Copy)]
struct Callee {
    label: Label,
    result: Slot,
}

/// The state of the function being compiled.
#[derive(Default)]
struct Scope {
    function: Option<FuncId>,
    /// The parameters and the locals in scope.
    visible: Vec<VarId>,
    loop_indices: Vec<VarId>,
    break_to: Option<Label>,
    continue_to: Option<Label>,
    /// The slots and sizes of the current statement's temporaries.
    temporaries: Vec<(Slot, u32)>,
    /// Those of earlier statements, by size.
    spare: FxHashMap<u32, Vec<Slot>>,
}

impl Compiler<'_> {
    fn whole_module(&mut self) -> Compiled<()> {
        let (prologue, start) = (self.label(), self.label());
        self.emit(Instr::Jump(prologue));
        self.mark(start);
        for item in &self.module.prelude {
            match *item {
                Item::Variable(variable, _)
                    if self.module[variable].storage == Storage::Global
                        && !self.module[variable].flags.contains(VarFlags::CONST) =>
                {
                    self.place_outside(variable)?;
                }
                _ => self.item(item)?,
            }
            self.end_statement();
        }
        for item in &self.module.items {
            self.item(item)?;
            self.end_statement();
        }
        self.entry_points()?;
        while let Some(function) = self.pending.pop() {
            self.function(function)?;
        }
        self.mark(prologue);
        self.program.code.append(&mut self.prologue);
        self.emit(Instr::Jump(start));
        Ok(())
    }

    fn item(&mut self, item: &Item) -> Compiled<()> {
        match *item {
            Item::Variable(variable, value) => match self.module[variable].storage {
                Storage::Global => self.declare(variable, value),
                Storage::Output if !self.module[variable].ty.is_unknown() => self.variable(variable).map(drop),
                Storage::Uniform => value.map_or(Ok(()), |value| self.default_value(variable, value)),
                _ => Ok(()),
            },
            Item::Conditional(_) => Err(UNSETTLED.into()),
            _ => Ok(()),
        }
    }

    fn emit(&mut self, instr: Instr) {
        self.program.code.push(instr);
    }

    fn label(&mut self) -> Label {
        self.program.labels.push(0);
        self.program.labels.len() - 1
    }

    fn mark(&mut self, label: Label) {
        self.program.labels[label] = self.program.code.len();
    }

    fn size(&self, ty: Type) -> Compiled<u32> {
        if self.module.element_type(ty).is_unknown() {
            return Err("it computes with a value of unknown type".into());
        }
        let size = self.layout.size(ty, Space::Registers);
        if size > MAX_SLOTS { Err(TOO_LARGE.into()) } else { Ok(size as u32) }
    }

    fn allocate(&mut self, ty: Type) -> Compiled<Slot> {
        let slot = self.program.slots;
        self.program.slots += self.size(ty)?;
        if u64::from(self.program.slots) > MAX_SLOTS { Err(TOO_LARGE.into()) } else { Ok(slot) }
    }

    /// Room for a value until the end of the statement.
    fn temporary(&mut self, ty: Type) -> Compiled<Slot> {
        let size = self.size(ty)?;
        let slot = match self.scope.spare.get_mut(&size).and_then(Vec::pop) {
            Some(slot) => slot,
            None => self.allocate(ty)?,
        };
        self.scope.temporaries.push((slot, size));
        Ok(slot)
    }

    fn end_statement(&mut self) {
        for (slot, size) in self.scope.temporaries.drain(..) {
            self.scope.spare.entry(size).or_default().push(slot);
        }
    }

    fn constant(&mut self, value: &Value) -> Compiled<Slot> {
        if let Some(&slot) = self.constants.get(value) {
            return Ok(slot);
        }
        let slot = self.allocate(value.ty)?;
        self.program.constants.extend((slot..).zip(value.parts.iter().map(|&part| Cell::new(part, Taint::SIGNED))));
        self.constants.insert(value.clone(), slot);
        Ok(slot)
    }

    fn copy(&mut self, to: Slot, from: Slot, ty: Type) -> Compiled<()> {
        let count = self.size(ty)?;
        self.emit(Instr::Copy { to, from, count });
        Ok(())
    }

    /// A copy that later effects in the statement cannot change.
    fn snapshot(&mut self, from: Slot, ty: Type) -> Compiled<Slot> {
        let to = self.temporary(ty)?;
        self.copy(to, from, ty)?;
        Ok(to)
    }

    /// The cells of the value at `slot`.
    fn cells(&self, slot: Slot, ty: Type) -> Vec<Cells> {
        let pieces = self.layout.pieces(ty, Precision::NONE).into_iter();
        pieces
            .map(|piece| Cells { slot: slot + piece.register_offset, count: piece.count, kind: piece.kind() })
            .collect()
    }

    /// What a variable of this type holds before its first write.
    fn initial_cell(&self, ty: Type) -> Cell {
        let is_handle = matches!(self.module.element_type(ty), Type::Opaque(_));
        if is_handle || self.module.target.may_be_webgl() { Cell::ZERO } else { Cell::UNDEFINED }
    }

    fn clear(&mut self, to: Slot, ty: Type) -> Compiled<()> {
        self.emit(Instr::Fill { to, count: self.size(ty)?, cell: self.initial_cell(ty) });
        Ok(())
    }

    fn rounding(&self, ty: Type, precision: Precision) -> Option<Rounding> {
        self.module.element_type(ty).scalar_kind().filter(|kind| kind.takes_precision())?;
        match precision {
            Precision::NONE | Precision::HIGH => None,
            Precision::LOW | Precision::MEDIUM => Some(Rounding::Reduced),
            _ => Some(Rounding::Unknown),
        }
    }

    /// Rounds the value at `slot` to `precision`, in place.
    fn round(&mut self, slot: Slot, ty: Type, precision: Precision) -> Compiled<()> {
        if let Some(kind) = self.module.element_type(ty).scalar_kind() {
            self.round_cells(Cells { slot, count: self.size(ty)?, kind }, ty, precision);
        }
        Ok(())
    }

    fn round_cells(&mut self, cells: Cells, ty: Type, precision: Precision) {
        if let Some(rounding) = self.rounding(ty, precision) {
            self.program.widest_rounding = self.program.widest_rounding.max(Some(rounding));
            self.emit(Instr::Round(cells, rounding));
        }
    }

    /// Notes that `results` show the sign of any zero among `zeros`. The candidate must match only where that is fixed.
    fn doubt(&mut self, results: Cells, zeros: Cells) {
        if self.side == 0 && zeros.kind.is_float() {
            self.emit(Instr::Doubt { results, zeros });
        }
    }

    fn nudge(&mut self, cells: Cells) {
        if self.plan.is_nudged && cells.kind.is_float() {
            self.emit(Instr::Nudge(cells));
        }
    }
}

const UNSETTLED: &str = "it has an `#if` that no macro settles";
const TOO_LARGE: &str = "its variables are too large to interpret";

/// The cells of a scalar, vector or matrix.
fn basic_cells(slot: Slot, ty: Type) -> Cells {
    Cells { slot, count: ty.components().max(1) as u32, kind: ty.scalar_kind().unwrap_or(ScalarKind::Uint64) }
}
