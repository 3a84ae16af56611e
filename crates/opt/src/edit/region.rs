//! Where code may move without changing what its names mean.
//!
//! The text falls into epochs. One ends at a kept `#define`, an `#extension`, unseen text, or a global that hides a
//! built-in.

use glsl_opt_ir::visit::any_stmt;
use glsl_opt_ir::{
    Builtin, Facts, FuncId, Function, IdMap, Item, Module, Stmt, StmtKind, StructKind, Symbol, Text, TextKind, Type,
    VarId, Variable,
};

#[derive(Clone, Copy, Default)]
pub struct Region {
    /// `None` for a function in which an epoch ends, and for what passes have declared.
    epoch: Option<u32>,
    /// Whether the code stands in a kept arm that a move may leave.
    is_in_arm: bool,
}

/// Whether code with these facts means the same at `to` as at `from`.
pub fn may_move(facts: Facts, from: Region, to: Region) -> bool {
    let is_tied = Facts::UNSEEN | if from.is_in_arm { Facts::PLACED | Facts::BUILT_IN } else { Facts::empty() };
    !facts.intersects(is_tied) && (!facts.contains(Facts::PLACED) || from.epoch.is_some() && from.epoch == to.epoch)
}

/// Items keep their regions, since none crosses the end of an epoch.
#[derive(Default)]
pub struct Regions {
    functions: IdMap<Function, Region>,
    globals: IdMap<Variable, Region>,
    epoch: u32,
}

impl Regions {
    pub fn of(module: &Module) -> Regions {
        let mut regions = Regions::default();
        regions.assign(module, &module.items, false);
        regions
    }

    /// For a move to or from a use. A use is compiled only where the declaration is, so no arm is left.
    pub fn of_function(&self, function: FuncId) -> Region {
        Region { is_in_arm: false, ..self.functions[function] }
    }

    /// The same for a global's initializer.
    pub fn of_global(&self, global: VarId) -> Region {
        self.globals[global]
    }

    /// For a move from a place in `function` to anywhere.
    pub fn of_place(&self, function: FuncId, is_in_arm: bool) -> Region {
        let region = self.functions[function];
        Region { is_in_arm: is_in_arm || region.is_in_arm, ..region }
    }

    fn assign(&mut self, module: &Module, items: &[Item], is_in_arm: bool) {
        for item in items {
            if let Item::Conditional(arms) = item {
                arms.iter().for_each(|arm| self.assign(module, &arm.body, true));
                continue;
            }
            let ends = ends_epoch(module, item);
            let epoch = Some(self.epoch).filter(|_| !ends);
            match *item {
                Item::Function(function) => self.functions[function] = Region { epoch, is_in_arm },
                Item::Variable(global, Some(_)) => self.globals[global] = Region { epoch, is_in_arm: false },
                _ => {}
            }
            self.epoch += u32::from(ends);
        }
    }
}

/// Whether a name may mean something else behind `item` than before it.
pub fn ends_epoch(module: &Module, item: &Item) -> bool {
    let changes_names = |text: &Text| matches!(text.kind, TextKind::Macro | TextKind::Code) || text.is_extension();
    let hides = |name: Symbol| {
        module.hides_builtins() && Builtin::from_name(&module[name]).is_some_and(|builtin| module.is_hidden(builtin))
    };
    match *item {
        Item::Text(text) => changes_names(&module[text]),
        Item::Conditional(ref arms) => arms.iter().flat_map(|arm| &arm.body).any(|item| ends_epoch(module, item)),
        Item::Variable(variable, _) => match module[variable].ty {
            Type::Struct(id) if module[id].kind == StructKind::Block && module[variable].name == Symbol::EMPTY => {
                module[id].members.iter().any(|member| hides(member.name))
            }
            _ => hides(module[variable].name),
        },
        Item::Struct(id) | Item::ForwardReference(id) => hides(module[id].name),
        Item::Prototype(function) => hides(module[function].name),
        Item::Function(function) => {
            let mut ends = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Text(text) if changes_names(&module[text]));
            hides(module[function].name) || !module.texts.is_empty() && any_stmt(&module[function].body, &mut ends)
        }
        Item::Precision(..) | Item::Qualify(..) => false,
    }
}
