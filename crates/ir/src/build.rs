//! Making and replacing expression nodes, with their types, precisions and facts.

use crate::*;

impl Module {
    /// A new node of a given type. Its precision and facts follow from its operands.
    pub fn add_expr(&mut self, op: Op, operands: &[ExprId], ty: Type) -> ExprId {
        let node = Expr {
            op,
            operands: expr::copy_operands(operands),
            ty,
            precision: Precision::NONE,
            facts: Facts::empty(),
            height: 0,
            span: Span::NONE,
            marks: 0,
        };
        let id = self.exprs.0.push(node);
        self.refresh(id);
        id
    }

    pub fn add_constant(&mut self, value: Value) -> ExprId {
        let ty = value.ty;
        let id = self.intern_constant(value);
        self.add_expr(Op::Constant(id), &[], ty)
    }

    pub fn add_use(&mut self, variable: VarId) -> ExprId {
        self.add_expr(Op::Variable(variable), &[], self[variable].ty)
    }

    pub fn add_unary(&mut self, op: UnaryOp, operand: ExprId) -> ExprId {
        self.add_expr(Op::Unary(op), &[operand], self[operand].ty)
    }

    pub fn add_binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        self.add_expr(Op::Binary(op), &[left, right], op.result_type(self[left].ty, self[right].ty))
    }

    pub fn add_assign(&mut self, target: ExprId, value: ExprId) -> ExprId {
        self.add_expr(Op::Assign(None), &[target, value], self[target].ty)
    }

    pub fn add_swizzle(&mut self, base: ExprId, swizzle: Swizzle) -> ExprId {
        let ty = self[base].ty.scalar_kind().map_or(Type::Unknown, |kind| Type::vector(kind, swizzle.lanes().len()));
        self.add_expr(Op::Swizzle(swizzle), &[base], ty)
    }

    /// A deep copy of a tree.
    pub fn duplicate(&mut self, expr: ExprId) -> ExprId {
        let mut node = self[expr].clone();
        for operand in &mut node.operands {
            *operand = self.duplicate(*operand);
        }
        self.exprs.0.push(node)
    }

    /// Puts the tree `replacement` where `expr` is. The handle `replacement` must not be used again.
    pub fn replace(&mut self, expr: ExprId, replacement: ExprId) {
        *self.node_mut(expr) = self[replacement].clone();
    }

    /// A node to change in place. The caller [refreshes](Self::refresh) it and those above it.
    #[inline]
    pub fn node_mut(&mut self, expr: ExprId) -> &mut Expr {
        let node = &mut self.exprs.0[expr];
        node.marks = 0;
        node
    }

    /// Moves the node at `expr` to a new handle, so that what replaces it can have it as an operand.
    pub fn detach(&mut self, expr: ExprId) -> ExprId {
        self.exprs.0.push(self[expr].clone())
    }

    pub fn has_mark(&self, expr: ExprId, mark: u8) -> bool {
        self[expr].marks & mark != 0
    }

    /// Sets or clears the bit `mark`, which the next change to the node clears.
    pub fn set_mark(&mut self, expr: ExprId, mark: u8, is_set: bool) {
        let marks = &mut self.exprs.0[expr].marks;
        *marks = if is_set { *marks | mark } else { *marks & !mark };
    }

    /// Recomputes a node's precision, facts and height after its operands changed.
    pub fn refresh(&mut self, expr: ExprId) {
        let (precision, (facts, height)) = (self.derived_precision(expr), self.derived_facts(&self[expr]));
        let node = self.node_mut(expr);
        (node.precision, node.facts, node.height) = (precision, facts, height);
    }

    /// The precision that a node has by the rules of GLSL ES 4.7.3.
    pub fn derived_precision(&self, expr: ExprId) -> Precision {
        let node = &self[expr];
        let of = |index: usize| self[node.operands[index]].precision;
        if !self.target.has_precision() {
            return Precision::NONE;
        }
        if node.ty.is_unknown() {
            return Precision::FOREIGN;
        }
        if !self.takes_precision(node.ty) {
            return Precision::NONE;
        }
        match node.op {
            Op::Variable(variable) => self[variable].precision,
            Op::Call(function) => self[function].result_precision,
            Op::Field(index) => match self[node.operands[0]].ty {
                Type::Struct(id) => self[id].members[index as usize].precision,
                _ => Precision::NONE,
            },
            Op::Assign(_) | Op::Index => of(0),
            Op::Comma => of(1),
            Op::Builtin(builtin) => match builtin.result_precision() {
                ResultPrecision::Fixed(precision) => precision,
                _ => self.operation_precision(expr),
            },
            _ => self.operation_precision(expr),
        }
    }

    /// The join of the operands that decide at what precision the node computes.
    pub fn operation_precision(&self, expr: ExprId) -> Precision {
        let operands = self[expr].operands.iter().enumerate();
        operands
            .filter(|&(index, _)| self.shares_precision(expr, index))
            .fold(Precision::NONE, |precision, (_, &operand)| precision.join(self[operand].precision))
    }

    /// Whether the operand at `index` takes part in deciding at what precision `expr` computes.
    /// An assignment's value does not: it is computed first, and then converted.
    pub fn shares_precision(&self, expr: ExprId, index: usize) -> bool {
        let node = &self[expr];
        match node.op {
            Op::Binary(op) | Op::Assign(Some(op)) => !op.is_shift() || index == 0,
            Op::Unary(_) | Op::Step(_) | Op::Swizzle(_) | Op::Parens => true,
            Op::Construct => self.takes_precision(node.ty) || node.ty.is_basic(),
            Op::Index => index == 0,
            Op::Select => index != 0,
            Op::Comma => index == 1,
            Op::Builtin(builtin) => match builtin.result_precision() {
                ResultPrecision::FirstOperands(count) => index < count.into(),
                ResultPrecision::Operands => true,
                ResultPrecision::Fixed(_) => false,
            },
            _ => false,
        }
    }

    /// Whether a declaration of this type can have a precision qualifier.
    pub fn takes_precision(&self, ty: Type) -> bool {
        match self.element_type(ty) {
            Type::Opaque(opaque) => {
                !matches!(opaque, Opaque::AccelerationStructureExt | Opaque::AccelerationStructureNv | Opaque::RayQuery)
            }
            other => other.scalar_kind().is_some_and(ScalarKind::takes_precision),
        }
    }
}
