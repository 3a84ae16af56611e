//! Which functions of a name the driver may choose for a call that is left to it.
//!
//! No conversion changes the number of arguments or of their components. So `f(1.)` cannot mean `f(vec2)`, which is then
//! as private as if it had another name.

use glsl_opt_ir::*;

use crate::lower::Lowerer;
use crate::lower::names::scope::Entity;
use crate::text::is_in_capitals;

/// The components of each argument, or 0 where that tells nothing.
pub type Shapes = Vec<usize>;

impl Lowerer<'_> {
    /// [`Self::reach`] for a call of `name`, which is no macro and no built-in.
    pub fn reach_overloads(&mut self, name: Symbol, arguments: &[ExprId]) {
        if arguments.iter().any(|&argument| self.may_expand_to_list(argument)) {
            return self.reach(name);
        }
        let shapes: Shapes = arguments.iter().map(|&argument| self.module[argument].ty.components()).collect();
        self.module.reserved_names.insert(name);
        // A prototype in a block is gone by the end of the file.
        self.expose_overloads(name, &shapes);
        self.exposure.open_calls.insert((name, shapes));
    }

    pub fn expose_overloads(&mut self, name: Symbol, shapes: &[usize]) {
        let entities = self.scopes.named(name).map(|binding| binding.entity);
        let fitting: Vec<Entity> = entities.filter(|&entity| self.may_take(entity, shapes)).collect();
        fitting.into_iter().for_each(|entity| self.expose(entity));
    }

    fn may_take(&self, entity: Entity, shapes: &[usize]) -> bool {
        let Entity::Function(id) = entity else { return true };
        let types = self.module[id].parameters.iter().map(|&parameter| self.module[parameter].ty);
        let fits = |(ty, &shape): (Type, &usize)| shape == 0 || !ty.is_basic() || ty.components() == shape;
        // A macro in the place of a type may stand for several parameters.
        types.clone().any(Type::is_unknown) || types.len() == shapes.len() && types.zip(shapes).all(fits)
    }

    /// Whether a macro outside of any brackets could put a comma into `argument`.
    fn may_expand_to_list(&self, argument: ExprId) -> bool {
        let may_be_macro = |name: Symbol| self.kept_macros.contains_key(&name) || is_in_capitals(&self.module[name]);
        let Expr { op, ty, ref operands, .. } = self.module[argument];
        match op {
            Op::Text(_) => true,
            Op::Variable(id) => ty.is_unknown() || self.module[id].storage == Storage::Host,
            Op::UnknownCall(name) => may_be_macro(name),
            Op::UnknownField(name) if may_be_macro(name) => true,
            Op::Builtin(_) | Op::Call(_) => false,
            _ => operands.iter().any(|&operand| self.may_expand_to_list(operand)),
        }
    }
}
