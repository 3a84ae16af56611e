//! Selecting a part of a value: indices, members, swizzles and `length()`.

use glsl_opt_ir::*;
use smallvec::SmallVec;

use crate::lower::Lowerer;
use crate::lower::report::suggest;
use crate::syntax::ast;

const ALPHABETS: [&str; 3] = ["xyzw", "rgba", "stpq"];

impl Lowerer<'_> {
    pub fn index(&mut self, [base, index]: [ExprId; 2], span: Span) -> ExprId {
        let ty = self.module[base].ty;
        let Some(element) = self.module.indexed_type(ty) else {
            return self.faulty(Diagnostic::error(span, format!("`{}` cannot be indexed", self.type_name(ty))));
        };
        self.require_integer(index, "an index");
        let length = self.module.known_length(ty).or(self.module.is_unsized(ty).then_some(u32::MAX));
        if let (Some(value), Some(length)) = (self.evaluate_integer(index), length)
            && !(0..length.into()).contains(&value)
            && !self.guards.is_conditional()
        {
            let message = format!("index {value} is out of range for `{}`", self.type_name(ty));
            self.error(self.module[index].span, message);
        }
        if matches!(ty, Type::Array(_)) {
            self.check_variable_index(base, index);
        }
        // Whatever an unknown index expands to stays inside the brackets.
        let access = self.node(Op::Index, &[base, index], element, span);
        // Passes would drop an index that the block's layout depends on.
        if self.is_member_sized_by_use(base) { self.as_written(access) } else { access }
    }

    pub fn require_integer(&mut self, expr: ExprId, what: &str) -> bool {
        let Expr { ty, span, .. } = self.module[expr];
        let is_integer = ty.is_unknown() || ty.is_scalar() && ty.is_integer();
        if !is_integer {
            self.error(span, format!("{what} must be an integer, not `{}`", self.type_name(ty)));
        }
        is_integer
    }

    /// `base.name`.
    pub fn selection(&mut self, base: ExprId, name: ast::Name, span: Span) -> ExprId {
        let ast::Name { symbol: name, span: name_span } = name;
        let ty = self.module[base].ty;
        let result = match ty {
            _ if ty.is_unknown() || self.kept_macros.contains_key(&name) => Ok(self.unknown_field(base, name, span)),
            Type::Struct(id) => self.field(base, id, name, span),
            Type::Scalar(_) | Type::Vector(..) => self.swizzle(base, name, span),
            _ => Err(format!("`{}` has no members", self.type_name(ty))),
        };
        result.unwrap_or_else(|message| {
            if self.accept_hosts_member(name, name_span) {
                return self.unknown_field(base, name, span);
            }
            let mut error = Diagnostic::error(name_span, message);
            if let Type::Struct(id) = ty {
                let members = self.module[id].members.iter().map(|member| &self.module[member.name]);
                error = suggest(error, &self.module[name], members);
            } else if &self.module[name] == "length" {
                error = error.with_note("`length(v)` is the magnitude of a vector, and `.length()` counts elements");
            }
            self.faulty(error)
        })
    }

    fn unknown_field(&mut self, base: ExprId, name: Symbol, span: Span) -> ExprId {
        self.pin_members_named(name);
        self.node(Op::UnknownField(name), &[base], Type::Unknown, span)
    }

    fn field(&mut self, base: ExprId, id: StructId, name: Symbol, span: Span) -> Result<ExprId, String> {
        let definition = &self.module[id];
        let is_certain = definition.directives.is_empty();
        let mut named = definition.members.iter().enumerate().filter(|(_, member)| member.name == name);
        let Some((index, member)) = named.next() else {
            // Extensions add members to the built-in blocks.
            if !is_certain || self.module[name].starts_with("gl_") && self.may_be_extended() {
                return Ok(self.unknown_field(base, name, span));
            }
            return Err(format!("`{}` has no member `{}`", self.type_name(Type::Struct(id)), &self.module[name]));
        };
        if is_certain || named.all(|(_, other)| (other.ty, other.precision) == (member.ty, member.precision)) {
            return Ok(self.node(Op::Field(index as u32), &[base], member.ty, span));
        }
        Ok(self.unknown_field(base, name, span))
    }

    fn swizzle(&mut self, base: ExprId, name: Symbol, span: Span) -> Result<ExprId, String> {
        let (ty, letters) = (self.module[base].ty, &self.module[name]);
        let lanes_in = |alphabet: &&str| -> Option<SmallVec<[u8; 4]>> {
            letters
                .bytes()
                .map(|letter| alphabet.bytes().position(|other| other == letter).map(|lane| lane as u8))
                .collect()
        };
        let Some(lanes) = ALPHABETS.iter().find_map(lanes_in) else {
            if letters.chars().all(|letter| ALPHABETS.iter().any(|alphabet| alphabet.contains(letter))) {
                return Err(format!("`{letters}` mixes the letters of `xyzw`, `rgba` and `stpq`"));
            }
            return Err(format!("`{}` has no member `{letters}`", self.type_name(ty)));
        };
        if let Some(index) = lanes.iter().position(|&lane| usize::from(lane) >= ty.components()) {
            return Err(format!("`{}` has no component `{}`", self.type_name(ty), &letters[index..=index]));
        }
        if !(1..=4).contains(&lanes.len()) {
            return Err("a swizzle selects at most four components".into());
        }
        if ty.is_scalar() {
            self.require(Feature::ScalarSwizzle.since(), span, "swizzles of scalars");
        }
        let expr = self.module.add_swizzle(base, Swizzle::new(&lanes));
        self.module.node_mut(expr).span = span;
        Ok(expr)
    }

    /// `base.name(...)`.
    pub fn method(&mut self, base: &ast::Expr, name: ast::Name, arguments: usize, span: Span) -> ExprId {
        let base = self.expr(base);
        let ty = self.module[base].ty;
        if &self.module[name.symbol] != "length" || arguments != 0 {
            return self.faulty(Diagnostic::error(name.span, "the only method is `length()`"));
        }
        if !ty.is_unknown() && !matches!(ty, Type::Array(_) | Type::Vector(..) | Type::Matrix { .. }) {
            return self.faulty(Diagnostic::error(span, format!("`{}` has no `length()`", self.type_name(ty))));
        }
        self.require(Feature::ArrayValues.since(), span, "`length()`");
        // Since storage buffers, the linker fills in such a length.
        if !self.module.target.versions.any_has(Since::new(430, Since::NEVER)) && !self.may_be_extended() {
            self.require_size(base, "asked for its length");
        }
        match self.module.known_length(ty) {
            Some(length) if !self.may_have_effects(base) => self.literal(Value::int(length as i32), span),
            _ => self.operation(Op::Length, &[base], Type::INT, span),
        }
    }

    fn may_have_effects(&self, expr: ExprId) -> bool {
        self.module.any_node(expr, &mut |node| match node.op {
            Op::Assign(_) | Op::Step(_) | Op::Call(_) | Op::UnknownCall(_) | Op::Text(_) => true,
            // Those that write an argument are rare enough here to be kept with all the others.
            Op::Builtin(_) => true,
            _ => false,
        })
    }
}
