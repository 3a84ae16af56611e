//! Type specifiers, array sizes and struct definitions.

use glsl_opt_ir::*;
use rustc_hash::FxHashMap;

use super::qualifier::Owner;
use crate::limits;
use crate::lower::names::scope::Entity;
use crate::lower::unseen::extension::Reach;
use crate::lower::{Entry, Lowerer};
use crate::syntax::{Marker, ast};

impl Lowerer<'_> {
    pub fn type_of(&mut self, specifier: &ast::TypeSpecifier) -> Type {
        let span = specifier.element.span;
        let ty = match specifier.element.kind {
            ast::ElementType::Builtin(ty) => ty,
            ast::ElementType::Named(name) => self.named_type(name, span),
            ast::ElementType::Struct(definition) => self.struct_definition(definition, span),
        };
        self.with_dimensions(ty, specifier.brackets)
    }

    fn named_type(&mut self, name: Symbol, span: Span) -> Type {
        if self.kept_macros.contains_key(&name) {
            self.use_macro(name);
            return Type::Foreign(name);
        }
        if let Some(ty) = self.declared_type_named(name).or_else(|| self.builtin_struct_named(name)) {
            return ty;
        }
        if self.accept_undeclared(name, span) {
            return Type::Foreign(name);
        }
        let error = self.unknown_type(name, span);
        self.await_declaration(name);
        self.report(error);
        Type::Unknown
    }

    pub fn unknown_type(&self, name: Symbol, span: Span) -> Diagnostic {
        const COMMON: [&str; 10] =
            ["float", "bool", "vec2", "vec3", "vec4", "mat2", "mat3", "mat4", "void", "sampler2D"];
        let spelling = &self.module[name];
        if let Some((_, requirement)) = Type::from_spelling(spelling) {
            return self.unavailable(&format!("the type `{spelling}`"), requirement, span);
        }
        match self.scopes.named(name).next() {
            Some(other) => {
                Diagnostic::error(span, format!("`{spelling}` is not a type")).with_label(other.span, "declared here")
            }
            None => self.not_declared(name, span, |entity| matches!(entity, Entity::Struct(_)), COMMON.into_iter()),
        }
    }

    /// An array of `element`, or `element` itself if there are no brackets.
    pub fn with_dimensions(&mut self, element: Type, brackets: Option<&ast::Brackets>) -> Type {
        let Some(&ast::Node { kind: sizes, span }) = brackets else { return element };
        if sizes.len() > 1 || matches!(element, Type::Array(_)) {
            self.require(Since::new(430, 310), span, "arrays of arrays");
        }
        if sizes.len() + self.depth_of(element) > limits::NESTING {
            return self.too_deep(span);
        }
        sizes.iter().rev().fold(element, |element, size| {
            let size = size.map_or(ArraySize::Unsized, |size| self.array_size(size));
            self.module.array_type(element, size)
        })
    }

    /// How many arrays and structs lie inside one another in `ty`.
    fn depth_of(&self, ty: Type) -> usize {
        match ty {
            Type::Array(array) => 1 + self.depth_of(self.module[array].element),
            Type::Struct(id) => self.struct_facts[id].depth,
            _ => 0,
        }
    }

    fn too_deep(&mut self, span: Span) -> Type {
        self.error(span, format!("this type passes the limit of {} levels of nesting", limits::NESTING));
        Type::Unknown
    }

    fn array_size(&mut self, source: &ast::Expr) -> ArraySize {
        let size = self.expr(source);
        if !self.require_integer(size, "an array's size") || !self.require_constant(size, "an array's size") {
            return ArraySize::Symbolic(size);
        }
        let Some(value) = self.evaluate_integer(size) else { return self.symbolic_size(size) };
        match u32::try_from(value) {
            Ok(length @ 1..) => ArraySize::Fixed(length),
            _ if self.guards.is_conditional() => self.symbolic_size(size),
            _ => {
                self.error(self.module[size].span, format!("an array's size must be positive, not {value}"));
                ArraySize::Symbolic(size)
            }
        }
    }

    fn symbolic_size(&mut self, size: ExprId) -> ArraySize {
        self.anchor(size);
        let mut spelling = Vec::new();
        visit::for_each_node(&self.module, size, |node, _| {
            let node = &self.module[node];
            spelling.push((node.op, node.ty, node.operands.len()));
        });
        ArraySize::Symbolic(*self.symbolic_sizes.entry(spelling).or_insert(size))
    }

    fn struct_definition(&mut self, source: &ast::StructDefinition, span: Span) -> Type {
        let (name, span) = source.name.map_or((Symbol::EMPTY, span), |name| (name.symbol, name.span));
        let (members, directives) = self.members(source.members, Owner::StructMember, span);
        let facts = self.facts_of(&members);
        if facts.depth > limits::NESTING {
            return self.too_deep(span);
        }
        let definition = Struct { name, kind: StructKind::Plain, members, directives, exposed: false, span };
        let id = self.module.structs.push(definition);
        self.struct_facts[id] = facts;
        self.declare(name, Entity::Struct(id), span);
        self.pending_structs.push(id);
        Type::Struct(id)
    }

    pub fn facts_of(&self, members: &[Member]) -> StructFacts {
        StructFacts {
            depth: 1 + members.iter().map(|member| self.depth_of(member.ty)).max().unwrap_or(0),
            holds: members.iter().map(|member| self.contents(member.ty)).collect(),
        }
    }

    /// Adds the structs that the current declaration has defined to `list`.
    pub fn add_pending_structs<E: Entry>(&mut self, list: &mut Vec<E>) {
        list.extend(self.pending_structs.drain(..).map(E::structure));
    }

    /// The members of a struct or block, and the kept directives among them.
    pub fn members(
        &mut self,
        fields: ast::List<&ast::Variables>,
        owner: Owner,
        span: Span,
    ) -> (Vec<Member>, Vec<(usize, TextId)>) {
        let (mut members, mut directives) = (Vec::new(), Vec::new());
        let outer = self.guards.current;
        for field in fields {
            match *field {
                ast::Listed::Code(field) => self.add_members(field, owner, &mut members),
                ast::Listed::Marker(index, _) => {
                    let Marker::Text(kept) = &self.markers[index] else { continue };
                    directives.push((members.len(), self.kept_text(kept)));
                    let unknown = self.guards.unknown();
                    self.guards.current = self.guards.and(outer, unknown);
                }
            }
        }
        self.guards.current = outer;
        if directives.is_empty() {
            self.check_members(&members, owner, span);
        }
        (members, directives)
    }

    fn add_members(&mut self, field: &ast::Variables, owner: Owner, members: &mut Vec<Member>) {
        let declared = self.qualifiers(&field.qualifiers, owner);
        if matches!(field.ty.element.kind, ast::ElementType::Struct(_)) && !self.may_be_glsl_110() {
            self.error(field.ty.span, "a struct cannot be defined inside a struct or block");
        }
        let base = self.type_of(&field.ty);
        for declarator in field.declarators {
            let ast::Name { symbol: name, span } = declarator.name;
            let ty = self.with_dimensions(base, declarator.brackets);
            if base == Type::Void || declared.is_const {
                self.error(span, format!("a member cannot be `{}`", if declared.is_const { "const" } else { "void" }));
            }
            self.use_macro(name);
            let precision = self.declared_precision(&declared, ty, span);
            members.push(Member { name, ty, precision, qualifiers: declared.qualifiers.clone(), pinned: false, span });
        }
    }

    fn check_members(&mut self, members: &[Member], owner: Owner, span: Span) {
        if members.is_empty() {
            self.error(span, "a struct or block needs at least one member");
        }
        let mut seen = FxHashMap::default();
        for member in members {
            if owner == Owner::StructMember && self.module.is_unsized(member.ty) && !self.may_reach(Reach::Anything) {
                self.error(member.span, "an array in a struct needs a size");
            }
            if let Some(first) = seen.insert(member.name, member.span) {
                let message = format!("there is already a member named `{}`", &self.module[member.name]);
                self.report(Diagnostic::error(member.span, message).with_label(first, "first declared here"));
            }
        }
    }

    fn contents(&self, ty: Type) -> Holds {
        let element = self.module.element_type(ty);
        match (element, element.scalar_kind()) {
            (Type::Struct(id), _) => self.struct_facts[id].holds,
            (Type::Opaque(_), _) => Holds::OPAQUE,
            (_, Some(ScalarKind::Bool)) => Holds::BOOL,
            (_, Some(kind)) if kind.is_integer() || kind == ScalarKind::Double => Holds::DISCRETE,
            _ => Holds::empty(),
        }
    }

    pub fn holds(&self, ty: Type, what: Holds) -> bool {
        self.contents(ty).contains(what)
    }

    pub fn holds_opaque(&self, ty: Type) -> bool {
        self.holds(ty, Holds::OPAQUE)
    }
}

bitflags::bitflags! {
    /// What lies somewhere inside a type.
    #[derive(Clone, Copy, Default)]
    pub struct Holds: u8 {
        const OPAQUE = 1;
        const BOOL = 1 << 1;
        /// What cannot be interpolated: integers and doubles.
        const DISCRETE = 1 << 2;
    }
}

/// What would otherwise take a walk through every struct inside.
#[derive(Clone, Copy, Default)]
pub struct StructFacts {
    depth: usize,
    holds: Holds,
}
