//! Questions about what a module shares with the host and with other stages.

use glsl_opt_ir::visit::{any_stmt, for_each_expr, for_each_node};
use glsl_opt_ir::*;
use rustc_hash::FxHashSet;

/// Whether everything that can declare or use the interface is in the module.
pub fn is_in_sight(module: &Module) -> bool {
    // The value of a host's macro may name a varying, as with `#define MAP_UV uv2`. A driver's never does.
    let is_hosts = |&&name: &&Symbol| !module[name].starts_with("GL_") && !module[name].starts_with("__");
    let macros: FxHashSet<&Symbol> = module.unsettled_macros.iter().filter(is_hosts).collect();
    let mut needs_code = false;
    for_each_use(module, |node, _| {
        needs_code |= match node.op {
            Op::Variable(id) => module[id].storage == Storage::Host && macros.contains(&module[id].name),
            Op::UnknownCall(name) => macros.contains(&name),
            Op::Call(id) => !module[id].flags.contains(FuncFlags::DEFINED) && module.prelude.is_empty(),
            _ => false,
        };
    });
    module.kind == ModuleKind::Shader
        && !module.is_part
        && (module.target.closed || !needs_code)
        && !module.texts.iter().any(|(_, text)| text.kind == TextKind::Code)
}

/// The statements of `main` that always run, up to the first that may leave it.
pub fn certain_statements(module: &Module) -> impl Iterator<Item = &Stmt> {
    let mains = module.items.iter().filter_map(|item| match *item {
        Item::Function(id) if &module[module[id].name] == "main" => Some(&module[id].body),
        _ => None,
    });
    let mut has_left = false;
    mains.flatten().take_while(move |stmt| {
        let may_leave = any_stmt(std::slice::from_ref(*stmt), &mut |each| matches!(each.kind, StmtKind::Return(_)));
        !std::mem::replace(&mut has_left, may_leave)
    })
}

/// The interface variables that the text declares, each once, in order.
pub fn declared(module: &Module) -> Vec<VarId> {
    let (mut found, mut seen) = (Vec::new(), IdMap::<Variable, bool>::default());
    module.for_each_item(&mut |item| {
        if let Item::Variable(id, _) = *item
            && module[id].is_interface()
            && !module.is_matched_without_name(&module[id])
            && !std::mem::replace(&mut seen[id], true)
        {
            found.push(id);
        }
    });
    found
}

pub fn is_output(module: &Module, variable: &Variable) -> bool {
    variable.storage == Storage::Output || variable.qualifiers.words.iter().any(|&word| &module[word] == "out")
}

/// Whether its name and its declaration have to stay.
pub fn is_pinned(variable: &Variable) -> bool {
    variable.flags.intersects(VarFlags::BUILTIN | VarFlags::EXPOSED | VarFlags::KEPT)
}

pub fn struct_in(module: &Module, ty: Type) -> Option<StructId> {
    match module.element_type(ty) {
        Type::Struct(id) => Some(id),
        _ => None,
    }
}

pub fn block_of(module: &Module, variable: &Variable) -> Option<StructId> {
    struct_in(module, variable.ty).filter(|&id| module[id].kind == StructKind::Block)
}

/// The name by which the outside knows a variable. For a block, that is its type's.
pub fn outer_name<'m>(module: &'m Module, variable: &Variable) -> &'m str {
    &module[block_of(module, variable).map_or(variable.name, |block| module[block].name)]
}

/// The value of a layout qualifier, if it is known.
pub fn layout_value(module: &Module, item: &LayoutItem) -> Option<i64> {
    module.constant(item.value?)?.as_integer()
}

/// Calls `visit` on every expression node that passes can see.
pub fn for_each_use(module: &Module, mut visit: impl FnMut(&Expr, Role)) {
    module.for_each_item(&mut |item| match *item {
        Item::Variable(_, Some(value)) => for_each_node(module, value, |expr, role| visit(&module[expr], role)),
        Item::Function(id) => for_each_expr(module, &module[id].body, |expr, role| visit(&module[expr], role)),
        _ => {}
    });
}

#[derive(Clone, Copy, Default)]
pub struct Uses {
    pub count: usize,
    /// Some use needs the variable itself, and not only its value.
    pub as_place: usize,
}

pub fn uses(module: &Module) -> IdMap<Variable, Uses> {
    let mut uses = IdMap::<Variable, Uses>::default();
    for_each_use(module, |node, role| {
        if let Op::Variable(id) = node.op {
            uses[id].count += 1;
            uses[id].as_place += usize::from(!role.is_value());
        }
    });
    uses
}
