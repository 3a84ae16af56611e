//! `float x=p.x/size.x,y=p.y/size.y;o=x*y;` becomes `vec2 t=p.xy/size;o=t.x*t.y;`.
//!
//! Scalars that are declared side by side become the components of a vector, where one operation gives them all.
//! Their initializers are pure, and do not read one another.

use std::ops::Range;

use glsl_opt_ir::{Block, ExprId, Facts, FuncId, IdMap, Module, Op, Stmt, StmtKind, Swizzle, Type, VarId, Variable};
use smallvec::SmallVec;

use super::reuse_variables::share_a_type;
use crate::analysis::assignment::mentions;
use crate::analysis::usage::Usage;
use crate::choices::Topic;
use crate::context::Context;
use crate::edit::{self, Edit};
use crate::peephole::lanes::{Lanes, REACH};
use crate::peephole::require;
use crate::walk::{EachSite, Site, StatementRewriter, as_variable, nothing, rewrite_block, rewrite_statements};

pub fn run(module: &mut Module, context: &Context) -> bool {
    let (mut usage, mut components) = (Usage::new(module), IdMap::default());
    context.each_closed_function(module, |module, function, body| {
        usage.count(module, body);
        let joins = rewrite_statements(
            module,
            body,
            &mut Joiner { context, function, usage: &usage, components: &mut components },
        );
        let redirect = |module: &mut Module, site: &Site| {
            let Some((vector, lane)) = as_variable(module, site.expr).and_then(|it| components[it]) else {
                return false;
            };
            let vector = module.add_use(vector);
            let component = module.add_swizzle(vector, Swizzle::new(&[lane]));
            edit::redirect(module, site.expr, component);
            true
        };
        joins | (joins && rewrite_block(module, body, &mut EachSite(redirect)))
    })
}

struct Joiner<'a> {
    context: &'a Context<'a>,
    function: FuncId,
    usage: &'a Usage,
    /// The vector and the component that stand for each scalar from now on.
    components: &'a mut IdMap<Variable, Option<(VarId, u8)>>,
}

impl StatementRewriter for Joiner<'_> {
    fn wants_only_scopes(&self) -> bool {
        true
    }

    fn leave_block(&mut self, module: &mut Module, block: &mut Block) -> bool {
        let mut changed = false;
        for start in 0..block.len() {
            let Some((_, first)) = self.as_scalar(module, &block[start]) else { continue };
            let is_alike = |stmt: &&Stmt| {
                self.as_scalar(module, stmt).is_some_and(|(_, value)| module[value].op == module[first].op)
                    && share_a_type(module, &block[start], stmt)
            };
            let most = block[start..].iter().take(4).take_while(is_alike).count();
            changed |= (2..=most).rev().any(|count| self.join(module, block, start..start + count).is_some());
        }
        changed
    }
}

impl Joiner<'_> {
    /// The variable and its value, if `stmt` declares a scalar that is computed, and of which a swizzle may stand anywhere.
    fn as_scalar(&self, module: &Module, stmt: &Stmt) -> Option<(VarId, ExprId)> {
        let StmtKind::Declare(variable, Some(value)) = stmt.kind else { return None };
        let (declared, node) = (&module[variable], &module[value]);
        require(declared.ty.is_scalar() && declared.is_ordinary() && declared.flags.is_empty())?;
        require(self.usage[variable].as_unknown == 0 && !node.facts.intersects(Facts::UNREPEATABLE | Facts::UNSEEN))?;
        (node.ty == declared.ty && !node.op.is_leaf()).then_some((variable, value))
    }

    fn join(&mut self, module: &mut Module, block: &mut [Stmt], run: Range<usize>) -> Option<()> {
        let scalars: SmallVec<[_; 4]> = block[run.clone()].iter().filter_map(|it| self.as_scalar(module, it)).collect();
        let (e, (first, first_value)) = (&mut Edit::new(module, self.context), scalars[0]);
        let (mut lanes, mut apart) = (Lanes::new(), 0);
        for &(variable, value) in &scalars {
            require(e.is_pure(value) && !scalars.iter().any(|&(other, _)| mentions(e.module, value, other)))?;
            require(e[value].precision.same_as(e[first_value].precision))?;
            lanes.extend(e.unconverted_lanes(value)?);
            // Its name and two signs go, and each mention gains a swizzle.
            let uses = self.usage[variable];
            apart += e.cost(value) + 3 - 2 * (uses.reads + uses.writes) as i32;
        }
        let (ty, precision) = (Type::vector(e.module[first].ty.scalar_kind()?, lanes.len()), e.module[first].precision);
        let value = e.assemble(&lanes, ty, precision, REACH).and_then(|value| e.admit(value))?;
        require(e[value].op != Op::Construct || e[value].operands.len() == 1)?;
        // The scalars' type is written again for each side on which there are more of them.
        let neighbours = [run.start.checked_sub(1), Some(run.end)].into_iter().flatten().filter_map(|at| block.get(at));
        let heads = neighbours.filter(|other| share_a_type(e.module, other, &block[run.start])).count() as i32;
        let saved = apart - e.cost(value) - 3 - heads * "float ".len() as i32;
        require(self.context.chooses(e.module, Topic::Vectors, first_value, saved))?;

        let vector = edit::temporary(e.module, self.function, ty, precision)?;
        scalars.iter().zip(0..).for_each(|(&(variable, _), lane)| self.components[variable] = Some((vector, lane)));
        block[run.clone()].iter_mut().for_each(|stmt| stmt.kind = nothing());
        block[run.start].kind = StmtKind::Declare(vector, Some(value));
        Some(())
    }
}
