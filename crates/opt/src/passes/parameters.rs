//! `float f(float x,float k,float y){return x*k;}` with the calls `f(a,2.,b)` and `f(b,2.,c)` becomes
//! `float f(float x){float k=2.;return x*k;}` with `f(a)` and `f(b)`.
//!
//! A parameter goes when the function ignores it, when no caller reads it back, or when every call passes the same
//! unchanging value. A result goes when no caller uses it. Every call must be in sight.

use glsl_opt_ir::visit::for_each_expr;
use glsl_opt_ir::{
    Block, Direction, ExprId, FuncId, IdMap, Item, Module, Op, Precision, Role, Stmt, StmtKind, Storage, Type,
    VarFlags, VarId, Variable,
};

use crate::analysis::calls::{Call, Calls};
use crate::analysis::effects::Effect;
use crate::analysis::shape::is_copyable;
use crate::analysis::usage::{Usage, is_private};
use crate::context::Context;
use crate::edit;
use crate::walk::{EachSite, Rewriter, Site, StatementRewriter, as_variable, rewrite_block, rewrite_statements};

/// Each argument is compared with every other.
const MAX_PARAMETERS: usize = 64;

pub fn run(module: &mut Module, context: &Context) -> bool {
    if module.defined_functions().len() < 2 {
        return false;
    }
    let (calls, usage) = (Calls::find(module), Usage::of_module(module));
    let mut declared_before = IdMap::<Variable, bool>::default();
    let mut changed = false;
    for index in 0..module.items.len() {
        match module.items[index] {
            Item::Variable(variable, _) => declared_before[variable] = true,
            Item::Function(function) if calls.are_all_known(module, function) && !calls.of[function].is_empty() => {
                let signature = Signature {
                    context,
                    usage: &usage,
                    function,
                    calls: &calls.of[function],
                    declared_before: &declared_before,
                };
                if signature.drop_parameters(module) | signature.drop_result(module) {
                    context.touch(function);
                    signature.calls.iter().for_each(|call| context.touch(call.caller));
                    changed = true;
                }
            }
            _ => {}
        }
    }
    context.effects_are_stale.set(changed);
    changed
}

struct Signature<'a> {
    context: &'a Context<'a>,
    usage: &'a Usage,
    function: FuncId,
    calls: &'a [Call],
    declared_before: &'a IdMap<Variable, bool>,
}

impl Signature<'_> {
    fn arguments<'m>(&'m self, module: &'m Module, index: usize) -> impl Iterator<Item = ExprId> + 'm {
        self.calls.iter().map(move |call| module[call.expr].operands[index])
    }

    fn drop_parameters(&self, module: &mut Module) -> bool {
        let count = module[self.function].parameters.len();
        for index in (0..count).rev().filter(|_| count <= MAX_PARAMETERS) {
            if self.absorb(module, index) {
                module[self.function].parameters.remove(index);
                let stays: Vec<bool> = (0..=index).map(|other| other != index).collect();
                self.calls.iter().for_each(|call| edit::retain_operands(module, call.expr, &stays));
            }
        }
        module[self.function].parameters.len() < count
    }

    /// Makes the body independent of a parameter, if it can be.
    fn absorb(&self, module: &mut Module, index: usize) -> bool {
        let parameter = module[self.function].parameters[index];
        let (declared, uses) = (&module[parameter], self.usage[parameter]);
        if !declared.is_ordinary()
            || !self.arguments(module, index).all(|argument| self.context.effects.is_pure(module, argument))
        {
            return false;
        }
        let first = module[self.calls[0].expr].operands[index];
        let is_never_read = |argument| {
            as_variable(module, argument)
                .is_some_and(|target| is_private(&module[target]) && self.usage[target].reads == 0)
        };
        let value = match declared.storage {
            Storage::Parameter(Direction::In) if uses.is_unused() => return true,
            Storage::Parameter(Direction::InOut) if uses.is_unused() => return self.copies_back_in_vain(module, index),
            Storage::Parameter(Direction::Out) if self.arguments(module, index).all(is_never_read) => None,
            Storage::Parameter(Direction::In) if self.is_always(module, index, first) => Some(first),
            _ => return false,
        };
        if is_copyable(module, declared.ty) && (value.is_none() || declared.ty.is_basic()) {
            module[parameter].storage = Storage::Local;
            module[parameter].flags.remove(VarFlags::CONST);
            module[self.function].body.insert(0, StmtKind::Declare(parameter, value).into());
            return true;
        }
        // Samplers and aggregates are not copied: the body names the original.
        let is_opaque = matches!(module.element_type(declared.ty), Type::Opaque(_));
        let can_alias = (uses.writes == 0 || is_opaque) && module[first].precision == declared.precision;
        let grows = !self.context.for_speed() && {
            let len = self.context.expr_len(module, first);
            uses.reads as i32 * (len - 1)
                > self.calls.len() as i32 * (len + 1) + self.context.sizes.type_len(module, declared.ty) as i32 + 3
        };
        if value.is_none() || !can_alias || grows || module.root_variable(first).is_none() {
            return false;
        }
        let is_parameter = |module: &Module, site: &Site| as_variable(module, site.expr) == Some(parameter);
        let mut fits = !self.passes_to_host(module, parameter);
        let mut ask = EachSite(|module: &mut Module, site: &Site| {
            fits &= !is_parameter(module, site) || edit::may_replace(module, site, first);
            false
        });
        self.edit_body(module, &mut ask);
        let mut alias = EachSite(|module: &mut Module, site: &Site| {
            is_parameter(module, site) && edit::replace_by_copy(module, site, first)
        });
        fits.then(|| self.edit_body(module, &mut alias)).is_some()
    }

    /// Whether the parameter stands in an argument of an unknown call, where nothing is rewritten.
    fn passes_to_host(&self, module: &Module, parameter: VarId) -> bool {
        let mut found = false;
        for_each_expr(module, &module[self.function].body, |expr, role| {
            found |= role == Role::Unknown && as_variable(module, expr) == Some(parameter);
        });
        found
    }

    /// Whether nothing writes the argument during a call. Copying its old value back would undo that.
    fn copies_back_in_vain(&self, module: &Module, index: usize) -> bool {
        let effects = &self.context.effects;
        self.calls.iter().all(|call| {
            let arguments = &module[call.expr].operands;
            let own = effects.of_expr(module, arguments[index]);
            let disturbs =
                |other| effects.of_use(module, arguments[other], module.role(call.expr, other)).disturbs(&own);
            !own.flags.contains(Effect::READS_MEMORY)
                && !effects.of_function(self.function).disturbs(&own)
                && !(0..arguments.len()).filter(|&other| other != index).any(disturbs)
        })
    }

    /// Whether every call passes `value`, and it means the same inside the function.
    fn is_always(&self, module: &Module, index: usize, value: ExprId) -> bool {
        let is_visible = |variable: VarId| {
            self.declared_before[variable]
                || module[variable].flags.contains(VarFlags::BUILTIN) && module[variable].ty.is_basic()
        };
        let regions = &self.context.regions;
        let moves = |call: &Call| {
            edit::may_move(
                module[value].facts,
                regions.of_place(call.caller, call.is_in_arm),
                regions.of_function(self.function),
            )
        };
        module[value].ty == module[module[self.function].parameters[index]].ty
            && self.calls.iter().any(moves)
            && self.arguments(module, index).all(|argument| module.same_value(argument, value))
            && !module.any_node(value, &mut |node| match node.op {
                Op::Variable(variable) => {
                    !is_visible(variable) || !self.context.effects.never_changes(module, variable)
                }
                Op::Constant(_) | Op::Unary(_) | Op::Binary(_) | Op::Swizzle(_) | Op::Index => false,
                Op::Field(_) => module.is_reference(module[node.operands[0]].ty),
                Op::Construct => !node.ty.is_basic(),
                Op::Builtin(builtin) => !builtin.effects().is_empty(),
                _ => true,
            })
    }

    fn drop_result(&self, module: &mut Module) -> bool {
        let declared = &mut module[self.function];
        if declared.result == Type::Void
            || declared.result.is_unknown()
            || !self.calls.iter().all(|call| call.is_dropped)
        {
            return false;
        }
        (declared.result, declared.result_precision) = (Type::Void, Precision::NONE);
        self.calls.iter().for_each(|call| edit::drop_result(module, call.expr));
        let mut body = std::mem::take(&mut module[self.function].body);
        rewrite_statements(module, &mut body, &mut BareReturns);
        module[self.function].body = body;
        true
    }

    fn edit_body(&self, module: &mut Module, rewriter: &mut impl Rewriter) {
        let mut body = std::mem::take(&mut module[self.function].body);
        rewrite_block(module, &mut body, rewriter);
        module[self.function].body = body;
    }
}

struct BareReturns;

impl StatementRewriter for BareReturns {
    fn leave_stmt(&mut self, _: &mut Module, stmt: &mut Stmt, before: &mut Block) -> bool {
        let StmtKind::Return(value) = &mut stmt.kind else { return false };
        before.extend(value.take().map(|value| Stmt::from(StmtKind::Expr(value))));
        true
    }
}
