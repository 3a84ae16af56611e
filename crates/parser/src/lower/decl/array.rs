//! What cannot be done with arrays that have no size, and with arrays of handles and blocks.

use glsl_opt_ir::*;

use crate::lower::Lowerer;

impl Lowerer<'_> {
    /// Reports `array` if it is a variable that only its constant indices give a size. `action` needs that size.
    pub fn require_size(&mut self, array: ExprId, action: &str) {
        let Expr { op: Op::Variable(id), ty, span, .. } = self.module[array] else { return };
        let Variable { name, storage, flags, span: declaration, .. } = self.module[id];
        let is_sized_by_use = match storage {
            Storage::Local | Storage::Global => true,
            Storage::Uniform => !flags.contains(VarFlags::BUILTIN) && !self.may_be_extended(),
            _ => false,
        };
        // Another shader of the stage, or unseen text, may declare it with a size.
        if is_sized_by_use && self.module.is_unsized(ty) && !self.may_be_supplied(name) && !self.guards.is_conditional()
        {
            let error = Diagnostic::error(span, format!("an array without a size cannot be {action}"));
            self.report(error.with_label(declaration, "declared here"));
        }
    }

    pub fn check_variable_index(&mut self, base: ExprId, index: ExprId) {
        let ty = self.module[base].ty;
        let is_restricted = match self.module.element_type(ty) {
            Type::Opaque(opaque) => opaque != Opaque::AtomicCounter,
            Type::Struct(id) => self.module[id].kind == StructKind::Block && self.is_uniform(base),
            _ => false,
        };
        if !is_restricted && !self.module.is_unsized(ty) || self.is_constant_expression(index) {
            return;
        }
        self.require_size(base, "indexed by a variable");
        // The first versions let loops index them, and a host may unroll loops as text.
        let target = &self.module.target;
        if is_restricted
            && target.closed
            && target.versions.all_have(Since::new(130, 300))
            && target.api != Some(Api::Vulkan)
        {
            let what = "variable indices for arrays of samplers and blocks";
            self.require(Feature::DynamicOpaqueIndexing.since(), self.module[index].span, what);
        }
    }

    /// Whether `array` is a member of a block whose layout follows from the highest index that the text uses.
    pub fn is_member_sized_by_use(&self, array: ExprId) -> bool {
        let Expr { op: Op::Field(index), ty, ref operands, .. } = self.module[array] else { return false };
        let (Type::Struct(block), Some(root)) = (self.module[operands[0]].ty, self.module.root_variable(array)) else {
            return false;
        };
        let is_last = index as usize + 1 == self.module[block].members.len();
        self.module.is_unsized(ty)
            && self.module[block].kind == StructKind::Block
            && !self.module[root].flags.contains(VarFlags::BUILTIN)
            && !(is_last && self.module[root].storage == Storage::Memory)
    }

    fn is_uniform(&self, expr: ExprId) -> bool {
        self.module.root_variable(expr).is_some_and(|id| self.module[id].storage == Storage::Uniform)
    }
}
