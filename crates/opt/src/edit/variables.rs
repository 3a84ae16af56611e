//! New variables, and where they can be declared.

use glsl_opt_ir::{
    Defaults, ExprId, Feature, FuncId, Item, Module, Op, Precision, QualifierFlags, Storage, TextKind, Type, VarId,
    Variable,
};

use crate::analysis::shape::{is_closed_scope, is_copyable};

/// Whether `function` may gain a variable of this type, with exactly this precision.
pub fn may_declare(module: &Module, function: FuncId, ty: Type, precision: Precision) -> bool {
    let declared = &module[function];
    let is_qualified = |&parameter: &VarId| module[parameter].qualifiers.has(QualifierFlags::OWN_PRECISION);
    let has_qualifiers = declared.result_precision.keyword().is_some() || declared.parameters.iter().any(is_qualified);
    is_closed_scope(module, function) && can_spell(module, declared.defaults, has_qualifiers, ty, precision)
}

/// The same for one that is also initialized or assigned as a whole.
pub fn may_hold(module: &Module, function: FuncId, ty: Type, precision: Precision) -> bool {
    is_copyable(module, ty) && may_declare(module, function, ty, precision)
}

/// Whether `function` may gain a constructor for an array of this precision. Mali gives a constructor the default.
pub fn may_construct_array(module: &Module, function: FuncId, ty: Type, precision: Precision) -> bool {
    let has_no_precision = !module.target.has_precision() || !module.takes_precision(ty);
    let default = default_for(module, module[function].defaults, ty);
    is_copyable(module, ty) && (has_no_precision || precision != Precision::NONE && precision.same_as(default))
}

fn default_for(module: &Module, defaults: Defaults, ty: Type) -> Precision {
    if module.element_type(ty).is_float() { defaults.float } else { defaults.int }
}

/// A new local, if `function` [may hold](may_hold) it. The caller declares it.
pub fn temporary(module: &mut Module, function: FuncId, ty: Type, precision: Precision) -> Option<VarId> {
    may_hold(module, function, ty, precision).then(|| module.variables.push(Variable::temporary(ty, precision)))
}

/// Puts a temporary in the place of `expr`, which the caller [may name](super::may_name).
/// Gives the variable and the value to declare it with.
pub fn name(module: &mut Module, function: FuncId, expr: ExprId) -> Option<(VarId, ExprId)> {
    let variable = temporary(module, function, module[expr].ty, module[expr].precision)?;
    let value = module.detach(expr);
    use_name(module, expr, variable);
    Some((variable, value))
}

/// Puts `variable`, which holds the value of `expr` at its precision, in the place of that.
pub fn use_name(module: &mut Module, expr: ExprId, variable: VarId) {
    let ty = module[variable].ty;
    let node = module.node_mut(expr);
    (node.op, node.ty) = (Op::Variable(variable), ty);
    node.operands.clear();
    module.refresh(expr);
}

/// A variable that takes over a part of the ordinary variable `model`, in the same scope.
pub fn successor(module: &mut Module, model: VarId, ty: Type, precision: Precision) -> VarId {
    debug_assert!(module[model].is_ordinary());
    module.variables.push(Variable { ty, precision, ..module[model].clone() })
}

/// A local that takes over some of the values of the ordinary variable `model`, if `function` may hold one.
pub fn local_successor(module: &mut Module, function: FuncId, model: VarId) -> Option<VarId> {
    let declared = &module[model];
    let is_spelled = declared.is_local() && declared.qualifiers.has(QualifierFlags::OWN_PRECISION);
    let may = match is_spelled {
        true => is_closed_scope(module, function) && is_copyable(module, declared.ty),
        false => may_hold(module, function, declared.ty, declared.precision),
    };
    may.then(|| local_copy(module, model))
}

/// The same where the pass has asked before.
pub fn local_copy(module: &mut Module, model: VarId) -> VarId {
    module.variables.push(Variable { storage: Storage::Local, ..module[model].clone() })
}

/// GLSL 1.10 and 1.20 have no qualifiers, so a source that may be either gains one only beside others.
fn can_spell(module: &Module, defaults: Defaults, has_qualifiers: bool, ty: Type, precision: Precision) -> bool {
    if !module.target.has_precision() || !module.takes_precision(ty) {
        return true;
    }
    let default = default_for(module, defaults, ty);
    let may_qualify = || {
        let states_default = defaults.float.keyword().or(defaults.int.keyword()).is_some();
        has_qualifiers || states_default || module.target.allows(Feature::PrecisionSyntax)
    };
    precision != Precision::NONE && precision.same_as(default) || precision.keyword().is_some() && may_qualify()
}

const UNKNOWN_DEFAULTS: Defaults = Defaults { float: Precision::FOREIGN, int: Precision::FOREIGN };

/// The default precisions for globals, from the last item that may change them on.
pub struct GlobalDefaults {
    first_item: usize,
    defaults: Defaults,
}

impl GlobalDefaults {
    pub fn of(module: &Module) -> Self {
        fn may_change_defaults(module: &Module, item: &Item) -> bool {
            match item {
                Item::Precision(ty, _) => ty.is_basic(),
                Item::Text(text) => module[*text].kind == TextKind::Code,
                Item::Conditional(arms) => {
                    arms.iter().flat_map(|arm| &arm.body).any(|item| may_change_defaults(module, item))
                }
                _ => false,
            }
        }
        let first_item =
            module.items.iter().rposition(|item| may_change_defaults(module, item)).map_or(0, |last| last + 1);
        let defaults = module.items[first_item..].iter().find_map(|item| match item {
            Item::Function(function) => Some(module[*function].defaults),
            _ => None,
        });
        Self { first_item, defaults: defaults.unwrap_or(UNKNOWN_DEFAULTS) }
    }

    /// Whether a new global with exactly this precision can be declared at `position` among the items.
    pub fn may_declare(&self, module: &Module, position: usize, ty: Type, precision: Precision) -> bool {
        let defaults = if position < self.first_item { UNKNOWN_DEFAULTS } else { self.defaults };
        !module.is_part && can_spell(module, defaults, false, ty, precision)
    }
}
