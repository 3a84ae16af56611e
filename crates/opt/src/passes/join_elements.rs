//! `w[0]=a;w[1]=b;w[2]=c;` becomes `w=float[](a,b,c);`, and `w=float[](a,b);w[1]=c;` becomes `w=float[](a,c);`.
//!
//! The stores follow one another and leave no element out. Their values are pure, and do not read the array.

use glsl_opt_ir::{ArraySize, Block, ExprId, Facts, FuncId, Module, Op, Stmt, StmtKind, Type, VarId};

use crate::analysis::effects::Effect;
use crate::context::Context;
use crate::edit::{Edit, can_share, may_construct_array};
use crate::peephole::require;
use crate::walk::{StatementRewriter, as_variable, nothing, rewrite_statements, whole_store};

/// Fewer stores are shorter than a constructor.
const FEWEST_STORES: usize = 3;

pub fn run(module: &mut Module, context: &Context) -> bool {
    module.variables.iter().any(|(_, variable)| matches!(variable.ty, Type::Array(_)) && variable.is_ordinary())
        && context.each_closed_function(module, |module, function, body| {
            rewrite_statements(module, body, &mut JoinElements { context, function })
        })
}

struct JoinElements<'a> {
    context: &'a Context<'a>,
    function: FuncId,
}

/// `array[index]=value`.
struct Store {
    array: VarId,
    index: usize,
    value: ExprId,
}

fn as_store(module: &Module, stmt: &Stmt) -> Option<Store> {
    let StmtKind::Expr(expr) = stmt.kind else { return None };
    let (Op::Assign(None), &[target, value]) = (module[expr].op, &module[expr].operands[..]) else { return None };
    let (Op::Index, &[base, index]) = (module[target].op, &module[target].operands[..]) else { return None };
    let index = module.constant(index)?.as_integer()?.try_into().ok()?;
    Some(Store { array: as_variable(module, base)?, index, value })
}

/// The arguments, if `stmt` gives `array` a constructor.
fn constructed<'m>(module: &'m Module, stmt: &Stmt, array: VarId) -> Option<&'m [ExprId]> {
    let (target, value) = whole_store(module, stmt)?;
    (target == array && module[value].op == Op::Construct).then_some(&module[value].operands)
}

impl StatementRewriter for JoinElements<'_> {
    fn leave_block(&mut self, module: &mut Module, block: &mut Block) -> bool {
        let (mut changed, mut start) = (false, 0);
        while start < block.len() {
            let mut rest = block[start..].iter().map_while(|stmt| as_store(module, stmt)).peekable();
            let array = rest.peek().map(|first| first.array);
            let stores: Vec<Store> = rest.take_while(|store| Some(store.array) == array).collect();
            let end = start + stores.len().max(1);
            changed |= !stores.is_empty() && self.join(module, &mut block[..end], &stores).is_some();
            start = end;
        }
        changed
    }
}

impl JoinElements<'_> {
    /// The `stores` are the end of `block`.
    fn join(&self, module: &mut Module, block: &mut [Stmt], stores: &[Store]) -> Option<()> {
        let (array, start) = (stores[0].array, block.len() - stores.len());
        let (ty, precision) = (module[array].ty, module[array].precision);
        let Type::Array(shape) = ty else { return None };
        let (element, ArraySize::Fixed(count)) = (module[shape].element, module[shape].size) else { return None };
        require(module[array].is_ordinary() && may_construct_array(module, self.function, ty, precision))?;

        let earlier = block[..start].last().and_then(|stmt| constructed(module, stmt, array));
        require(earlier.is_some() || stores.len() >= FEWEST_STORES.max(count as usize))?;
        let mut values: Vec<Option<ExprId>> = match earlier {
            Some(arguments) => arguments.iter().copied().map(Some).collect(),
            None => vec![None; count as usize],
        };
        let is_free = |value: ExprId| {
            let effects = self.context.effects.of_expr(module, value);
            (module[value].ty == element && effects.is_pure() && !effects.mentions(array))
                && !effects.flags.intersects(Effect::READS_ANY | Effect::MARKS_CONSUMER)
                && !module[value].facts.intersects(Facts::UNREPEATABLE | Facts::PLACED)
        };
        require(values.iter().flatten().copied().chain(stores.iter().map(|store| store.value)).all(is_free))?;
        for store in stores {
            *values.get_mut(store.index)? = Some(store.value);
        }
        let (values, first) = (values.into_iter().collect::<Option<Vec<_>>>()?, start - usize::from(earlier.is_some()));
        require(element.is_basic() && can_share(module, &values, precision))?;

        let e = Edit::new(module, self.context);
        let (target, value) = (e.module.add_use(array), e.module.add_expr(Op::Construct, &values, ty));
        let store = e.module.add_assign(target, value);
        e.admit(store)?;
        block[first].kind = match block[first].kind {
            StmtKind::Declare(..) => StmtKind::Declare(array, Some(value)),
            _ => StmtKind::Expr(store),
        };
        block[first + 1..].iter_mut().for_each(|stmt| stmt.kind = nothing());
        Some(())
    }
}
