//! Whether a tree with the right value may stand at a site.

use glsl_opt_ir::forms::{MAX_HEIGHT, refused_in};
use glsl_opt_ir::{ExprId, Facts, Feature, Module, Op, Role, Storage, Type};

use super::precision::keeps_precisions;
use crate::analysis::indices::{is_restricted_index, settles_unchecked_index};
use crate::walk::Site;

/// Whether `new`, which has the same value and effects, may stand at `site`.
pub fn may_replace(module: &Module, site: &Site, new: ExprId) -> bool {
    let (old, node, above) = (&module[site.expr], &module[new], site.ancestors.len());
    let is_dropped = site.root_is_dropped && above == 0;
    (site.role.is_value() || module.root_variable(new).is_some())
        && (node.height <= old.height || above + usize::from(node.height) <= MAX_HEIGHT)
        && node.facts.contains(old.facts & Facts::OBSERVED)
        && refused_in(module, node).is_none()
        && (is_dropped || keeps_precisions(module, site, new))
        && (!site.is_below_index(module) || keeps_indices(module, site, new))
}

/// Puts `new` at `site`, if it [may](may_replace) stand there. Its handle must then not be used again.
pub fn replace(module: &mut Module, site: &Site, new: ExprId) -> bool {
    may_replace(module, site, new).then(|| module.replace(site.expr, new)).is_some()
}

/// The same for a tree that stays where it is.
pub fn replace_by_copy(module: &mut Module, site: &Site, original: ExprId) -> bool {
    let may = may_replace(module, site, original);
    if may {
        let copy = module.duplicate(original);
        module.replace(site.expr, copy);
    }
    may
}

/// Whether the value at `site` may be computed into a temporary, as far as its consumers go.
pub fn may_name(module: &Module, site: &Site) -> bool {
    site.role == Role::Value
        && !(site.is_below_index(module)
            && (site.path(module).any(|(parent, index)| is_restricted_index(module, parent, index))
                || must_stay_a_uniform(module, site)))
}

fn keeps_indices(module: &Module, site: &Site, new: ExprId) -> bool {
    // A constructor under a varying index builds its table anew each time, where a constant one lies in memory.
    let builds_table = module[new].op == Op::Construct && matches!(module[new].ty, Type::Array(_));
    let leaves_uniform = || !is_in_uniform(module, new) && must_stay_a_uniform(module, site);
    !(builds_table && has_varying_index(module, site) || leaves_uniform() || settles_unchecked_index(module, site, new))
}

/// In WebGL 1 only a uniform takes any index, and a copy of it does not.
fn must_stay_a_uniform(module: &Module, site: &Site) -> bool {
    !module.target.allows(Feature::GeneralIndexing)
        && is_in_uniform(module, site.expr)
        && has_varying_index(module, site)
}

fn is_in_uniform(module: &Module, expr: ExprId) -> bool {
    module.root_variable(expr).is_some_and(|root| module[root].storage == Storage::Uniform)
}

/// Whether an index that is not a constant selects from the value at `site`, or from a part of it.
fn has_varying_index(module: &Module, site: &Site) -> bool {
    let mut selections = site.path(module).take_while(|&(parent, index)| module.role(parent, index) == Role::Base);
    selections
        .any(|(parent, _)| module[parent].op == Op::Index && module.constant(module[parent].operands[1]).is_none())
}
