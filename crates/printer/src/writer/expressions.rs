//! Expressions, with only the parentheses that they need.

use glsl_opt_ir::*;

use super::Writer;
use crate::literal::Conversion;

/// How tightly an expression binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    pub const COMMA: Level = Level(0);
    pub const ASSIGN: Level = Level(1);
    pub const SELECT: Level = Level(2);
    const PREFIX: Level = Level(14);
    const POSTFIX: Level = Level(15);

    fn of(op: BinaryOp) -> Level {
        use BinaryOp::*;
        Level(match op {
            Or => 3,
            Xor => 4,
            And => 5,
            BitOr => 6,
            BitXor => 7,
            BitAnd => 8,
            Equal | NotEqual => 9,
            Less | LessEqual | Greater | GreaterEqual => 10,
            ShiftLeft | ShiftRight => 11,
            Add | Subtract => 12,
            Multiply | Divide | Remainder => 13,
        })
    }

    fn tighter(self) -> Level {
        Level(self.0 + 1)
    }
}

fn level_of(node: &Expr) -> Level {
    match node.op {
        Op::Comma => Level::COMMA,
        Op::Assign(_) => Level::ASSIGN,
        Op::Select => Level::SELECT,
        Op::Binary(op) => Level::of(op),
        Op::Unary(_) | Op::Step(StepOp::PreIncrement | StepOp::PreDecrement) => Level::PREFIX,
        // A literal may have a sign, and would swallow a point after it.
        Op::Constant(_) if node.ty.is_scalar() => Level::PREFIX,
        _ => Level::POSTFIX,
    }
}

impl Writer<'_> {
    /// Writes `expr` where the grammar wants at least `level`.
    pub(super) fn expr(&mut self, expr: ExprId, level: Level) {
        self.converted(expr, level, Conversion::None);
    }

    pub(super) fn converted(&mut self, expr: ExprId, level: Level, conversion: Conversion) {
        if let Some(operand) = self.converted_operand(expr, conversion) {
            return self.expr(operand, level);
        }
        let node = &self.module[expr];
        if level_of(node) < level {
            self.put("(");
            self.node(expr, conversion);
            self.put(")");
        } else {
            self.node(expr, conversion);
        }
    }

    fn node(&mut self, expr: ExprId, conversion: Conversion) {
        let (module, node) = (self.module, &self.module[expr]);
        let operands = &node.operands[..];
        match node.op {
            Op::Constant(id) => self.spelled(|speller, text| speller.value(text, &module[id], conversion)),
            Op::Variable(id) => self.variable_name(id),
            Op::Unary(op) => self.prefix(op.symbol(), operands[0]),
            Op::Step(StepOp::PreIncrement) => self.prefix("++", operands[0]),
            Op::Step(StepOp::PreDecrement) => self.prefix("--", operands[0]),
            Op::Step(StepOp::PostIncrement) => self.postfix(operands[0], "++"),
            Op::Step(StepOp::PostDecrement) => self.postfix(operands[0], "--"),
            Op::Binary(op) => self.binary(expr, op, operands[0], operands[1]),
            Op::Assign(op) => self.assignment(op, operands[0], operands[1]),
            Op::Select => self.select(operands[0], operands[1], operands[2]),
            Op::Comma => self.comma_separated(operands, |writer, &operand| writer.expr(operand, Level::COMMA)),
            Op::Swizzle(swizzle) => {
                self.postfix(operands[0], ".");
                if self.freedom.is_some() && self.swizzles.are_free {
                    self.draft.swizzles.push((swizzle, self.draft.text.len()));
                }
                self.draft.text.extend(self.swizzles.spell(swizzle.lanes()));
            }
            Op::Field(index) => self.field(operands[0], index as usize),
            Op::UnknownField(name) => {
                self.postfix(operands[0], ".");
                self.put(&module[name]);
            }
            Op::Index => {
                self.postfix(operands[0], "[");
                self.converted(operands[1], Level::COMMA, self.any_integer(operands[1]));
                self.put("]");
            }
            Op::Length => self.postfix(operands[0], ".length()"),
            Op::Construct => self.constructor(expr),
            Op::Builtin(builtin) => {
                self.builtin_name(builtin);
                self.arguments(expr, self.builtin_arguments(builtin, operands));
            }
            Op::Call(function) => self.call(expr, function),
            Op::UnknownCall(name) => {
                self.kept_name(name, false);
                self.arguments(expr, Conversion::None);
            }
            Op::List => {
                self.put("{");
                self.comma_separated(operands, |writer, &operand| writer.expr(operand, Level::ASSIGN));
                self.put("}");
            }
            Op::Parens => {
                self.put("(");
                self.expr(operands[0], Level::COMMA);
                self.put(")");
            }
            Op::Text(text) => self.text(text),
        }
    }

    fn prefix(&mut self, symbol: &str, operand: ExprId) {
        self.token(symbol);
        self.expr(operand, Level::PREFIX);
    }

    fn postfix(&mut self, operand: ExprId, symbol: &str) {
        self.expr(operand, Level::POSTFIX);
        self.put(symbol);
    }

    fn binary(&mut self, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId) {
        let conversions = match op {
            _ if op.is_shift() => (Conversion::None, self.shift_count(left, right)),
            _ if converts_operands(op) => self.balanced(left, right),
            _ => (Conversion::None, Conversion::None),
        };
        let level = Level::of(op);
        let first = self.piece(|writer| writer.converted(left, level, conversions.0));
        self.operator(op.symbol());
        let second = self.piece(|writer| writer.converted(right, level.tighter(), conversions.1));
        // On the right, an operand of the same level would need parentheses.
        let left_level = || level_of(&self.module[self.converted_operand(left, conversions.0).unwrap_or(left)]);
        if self.is_exchangeable(expr) && left_level() != level {
            self.operand_row(first, second);
        }
    }

    fn assignment(&mut self, op: Option<BinaryOp>, target: ExprId, value: ExprId) {
        let conversion = match op {
            Some(op) if op.is_shift() => self.shift_count(target, value),
            Some(op) if !converts_operands(op) => Conversion::None,
            _ => self.stored_in(self.module[target].ty, value),
        };
        self.expr(target, Level::PREFIX);
        self.space();
        self.put(op.map_or("", BinaryOp::symbol));
        self.put("=");
        self.space();
        self.converted(value, Level::ASSIGN, conversion);
    }

    fn select(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) {
        let conversions = self.balanced(then, otherwise);
        self.expr(condition, Level::SELECT.tighter());
        self.operator("?");
        self.converted(then, Level::COMMA, conversions.0);
        self.operator(":");
        self.converted(otherwise, Level::ASSIGN, conversions.1);
    }

    fn field(&mut self, base: ExprId, index: usize) {
        let module = self.module;
        let Type::Struct(owner) = module[base].ty else { return };
        if matches!(module[base].op, Op::Variable(variable) if self.is_anonymous_block(variable)) {
            return self.kept_name(module[owner].members[index].name, false);
        }
        self.postfix(base, ".");
        self.member_name(owner, index);
    }

    fn arguments(&mut self, call: ExprId, conversion: Conversion) {
        let argument = |writer: &mut Self, &expr: &ExprId| writer.converted(expr, Level::ASSIGN, conversion);
        self.put("(");
        match &self.module[call].operands[..] {
            // The source has shown that a compiler converts the arguments in their own order only.
            [left, right] if self.is_exchangeable(call) && conversion == Conversion::None => {
                let first = self.piece(|writer| argument(writer, left));
                self.comma();
                let second = self.piece(|writer| argument(writer, right));
                self.operand_row(first, second);
            }
            arguments => self.comma_separated(arguments, argument),
        }
        self.put(")");
    }

    fn call(&mut self, call: ExprId, function: FuncId) {
        let is_exact = !self.module.target.allows(Feature::IntToFloat) || self.may_be_overloaded(function);
        self.function_name(function);
        self.arguments(call, if is_exact { Conversion::None } else { Conversion::Implicit });
    }

    fn constructor(&mut self, expr: ExprId) {
        let (module, node) = (self.module, &self.module[expr]);
        self.type_name(node.ty);
        let has_known_count = !node.operands.iter().any(|&operand| module[operand].ty.is_unknown());
        self.dimensions(node.ty, has_known_count);
        let Some(kind) = node.ty.scalar_kind() else {
            let is_aggregate = matches!(node.ty, Type::Array(_) | Type::Struct(_)) && !module.is_reference(node.ty);
            return self.arguments(expr, if is_aggregate { Conversion::Implicit } else { Conversion::None });
        };
        let given: usize = node.operands.iter().map(|&operand| module[operand].ty.components()).sum();
        let uses_all = node.operands.len() > 1 && has_known_count && given == node.ty.components();
        self.put("(");
        self.comma_separated(&node.operands, |writer, &operand| match module.constant(operand) {
            _ if module[operand].ty.scalar_kind() != Some(kind) => {
                writer.expr(writer.uncut(node, operand).unwrap_or(operand), Level::ASSIGN);
            }
            Some(value) if uses_all && value.ty.is_vector() => {
                writer.spelled(|speller, text| speller.arguments(text, kind, &value.parts));
            }
            _ => writer.converted(operand, Level::ASSIGN, Conversion::Any),
        });
        self.put(")");
    }
}

/// Compilers disagree on whether the bit operators convert their operands.
fn converts_operands(op: BinaryOp) -> bool {
    !matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor) && !op.is_logical()
}
