//! Types, qualifiers, and declarations of variables and structs.

use glsl_opt_ir::*;

use super::Writer;
use super::expressions::Level;
use super::neighbours::{Neighbours, as_code};
use crate::constant::single_argument;
use crate::draft::{Joint, Row};
use crate::literal::{Conversion, write_integer};
use crate::precision::class_of;

pub type Declarator = (VarId, Option<ExprId>);

impl Writer<'_> {
    /// The name of `ty`, without its dimensions.
    pub(super) fn type_name(&mut self, ty: Type) {
        match self.module.element_type(ty) {
            Type::Struct(id) if self.is_written_in_place(id) => self.struct_definition(id),
            Type::Struct(id) => self.struct_name(id),
            Type::Foreign(name) => self.kept_name(name, false),
            element => {
                self.separate_from(b'a');
                self.draft.text.extend(element.name().iter().flat_map(|name| name.pieces()));
            }
        }
    }

    /// Whether the definition stands where the type is used.
    pub(super) fn is_written_in_place(&self, id: StructId) -> bool {
        let definition = &self.module[id];
        definition.kind == StructKind::Block || definition.name == Symbol::EMPTY && !self.defined[id]
    }

    /// With `is_inferred`, an initializer or the arguments give the first size.
    pub(super) fn dimensions(&mut self, mut ty: Type, mut is_inferred: bool) {
        while let Type::Array(array) = ty {
            self.put("[");
            match self.module[array].size {
                ArraySize::Fixed(size) if !is_inferred => write_integer(&mut self.draft.text, size.into()),
                ArraySize::Symbolic(size) => self.expr(size, Level::SELECT),
                _ => {}
            }
            self.put("]");
            (ty, is_inferred) = (self.module[array].element, false);
        }
    }

    pub(super) fn qualifiers(&mut self, qualifiers: &Qualifiers) {
        let module = self.module;
        if !qualifiers.layout.is_empty() {
            self.token("layout(");
            self.comma_separated(&qualifiers.layout, |writer, item| {
                writer.put(&module[item.name]);
                if let Some(value) = item.value {
                    writer.operator("=");
                    writer.converted(value, Level::SELECT, writer.any_integer(value));
                }
            });
            self.put(")");
            self.space();
        }
        qualifiers.words.iter().for_each(|&word| self.token(&module[word]));
    }

    /// The type's name, after its precision unless that is the default and [need not stay](has_own_precision).
    pub(super) fn precise_type(&mut self, ty: Type, precision: Precision, stays: bool) {
        if let Some(keyword) = precision.keyword()
            && (stays && self.module.target.versions.es.is_some()
                || class_of(self.module, ty).is_none_or(|class| self.defaults.get(self.module, class) != precision))
        {
            self.token(keyword);
        }
        self.type_name(ty);
    }

    pub(super) fn is_anonymous_block(&self, id: VarId) -> bool {
        self.module[id].name == Symbol::EMPTY && self.block_of(self.module[id].ty).is_some()
    }

    /// Whether two variables can be declared in one statement.
    pub(super) fn can_merge(&self, first: VarId, second: VarId) -> bool {
        let (module, a, b) = (self.module, &self.module[first], &self.module[second]);
        let element = module.element_type(a.ty);
        if element != module.element_type(b.ty) {
            return false;
        }
        if matches!(element, Type::Struct(id) if module[id].exposed && module[id].name == Symbol::EMPTY) {
            return true;
        }
        // Hosts match the interface one declaration at a time.
        let stands_alone = |variable: &Variable| {
            variable.flags.contains(VarFlags::BUILTIN) || variable.is_interface() && !module.target.closed
        };
        a.precision == b.precision
            && a.flags.contains(VarFlags::CONST) == b.flags.contains(VarFlags::CONST)
            && a.qualifiers.layout.is_empty()
            && a.qualifiers == b.qualifiers
            && !(stands_alone(a) || stands_alone(b) || self.block_of(element).is_some() || element.is_unknown())
    }

    /// One statement, without its semicolon, for variables that [can merge](Self::can_merge).
    pub(super) fn declaration(&mut self, declarators: &[Declarator]) {
        let first = &self.module[declarators[0].0];
        self.qualifiers(&first.qualifiers);
        if first.flags.contains(VarFlags::CONST) {
            self.token("const");
        }
        let stays =
            declarators.iter().any(|&(id, _)| has_own_precision(self.module[id].ty, &self.module[id].qualifiers));
        self.precise_type(first.ty, first.precision, stays);
        if let Some(block) = self.block_of(first.ty).filter(|_| first.name == Symbol::EMPTY) {
            return self.module[block].members.iter().for_each(|member| self.reserve(member.name));
        }
        self.space();
        let (mut row, is_free) = (Row::new(), self.may_change_places(declarators) && self.is_unnumbered(declarators));
        let mut locals = Neighbours::default();
        self.comma_separated(declarators, |writer, &(variable, value)| {
            let piece = writer.piece(|writer| writer.declarator(variable, value));
            writer.add_neighbour(&mut locals, piece.range.start, || as_code(&[(variable, value)]));
            row.extend(is_free.then_some(piece));
        });
        self.end_row(&mut row);
        self.end_neighbours(&mut locals);
    }

    fn declarator(&mut self, variable: VarId, value: Option<ExprId>) {
        let ty = self.module[variable].ty;
        self.variable_name(variable);
        let may_be_list = self.may_write_lists() && !self.module.target.allows(Feature::UnsizedList);
        self.dimensions(ty, !may_be_list && value.is_some_and(|value| self.module[value].ty == ty));
        if let Some(value) = value {
            self.operator("=");
            self.initializer(ty, value);
        }
    }

    fn may_write_lists(&self) -> bool {
        self.module.target.allows(Feature::InitializerLists)
            && self.options.style.initializer_lists
            && !self.options.pretty
    }

    fn initializer(&mut self, ty: Type, value: ExprId) {
        let module = self.module;
        let node = &module[value];
        let wants_list = self.may_write_lists() && node.ty == ty;
        match (node.op, ty) {
            (Op::Construct, _) if wants_list && self.has_an_operand_for_each_element(node) => {
                self.put("{");
                self.comma_separated(&node.operands, |writer, &each| writer.initializer(module[each].ty, each));
                self.put("}");
            }
            (Op::Constant(id), Type::Vector(kind, _))
                if wants_list && kind.bits() == 32 && single_argument(&module[id]).is_none() =>
            {
                self.put("{");
                self.comma_separated(&module[id].parts, |writer, &part| {
                    writer.spelled(|speller, text| speller.literals.write(text, kind, part, Conversion::Implicit));
                });
                self.put("}");
            }
            _ => self.converted(value, Level::ASSIGN, self.stored_in(ty, value)),
        }
    }

    fn has_an_operand_for_each_element(&self, constructor: &Expr) -> bool {
        let module = self.module;
        let mut types = constructor.operands.iter().map(|&operand| module[operand].ty);
        let (count, element) = match constructor.ty {
            Type::Array(_) | Type::Struct(_) => {
                return !module.is_reference(constructor.ty) && !types.any(Type::is_unknown);
            }
            Type::Vector(kind, size) => (size, Type::Scalar(kind)),
            Type::Matrix { kind, columns, rows } => (columns, Type::Vector(kind, rows)),
            _ => return false,
        };
        // Inside a constructor, more conversions go without saying.
        let is_as_short = |&operand: &ExprId| {
            self.converted_operand(operand, Conversion::Any) == self.converted_operand(operand, Conversion::Implicit)
        };
        types.len() == count.into() && types.all(|ty| ty == element) && constructor.operands.iter().all(is_as_short)
    }

    /// A struct's definition as a statement of its own.
    pub(super) fn struct_statement(&mut self, id: StructId) {
        let definition = &self.module[id];
        if definition.kind == StructKind::Block || definition.name == Symbol::EMPTY && definition.exposed {
            return;
        }
        self.line();
        self.defined[id] = true;
        self.struct_definition(id);
        self.put(";");
    }

    pub(super) fn struct_head(&mut self, id: StructId) {
        match &self.module[id].kind {
            StructKind::Plain => self.token("struct"),
            StructKind::Block => {}
            StructKind::BufferReference(qualifiers) => self.qualifiers(qualifiers),
        }
        if self.module[id].name != Symbol::EMPTY || self.defined[id] {
            self.struct_name(id);
        }
    }

    fn struct_definition(&mut self, id: StructId) {
        self.struct_head(id);
        self.braces(|writer| writer.members(id));
    }

    fn members(&mut self, id: StructId) {
        let module = self.module;
        let Struct { members, directives, .. } = &module[id];
        let mut directives = directives.iter().peekable();
        let merges = !self.options.pretty && (module.target.closed || module[id].kind == StructKind::Plain);
        // luma.gl reads the members of a uniform block one to a line, though never in GLSL for Vulkan.
        let is_read = !module.target.closed && module.target.api != Some(glsl_opt_ir::Api::Vulkan);
        let has_lines = is_read && module[id].kind == StructKind::Block;
        let mut head = 0..0;
        for (index, member) in members.iter().enumerate() {
            if has_lines {
                self.end_line();
            }
            let has_directive = directives.peek().is_some_and(|directive| directive.0 == index);
            if merges && index > 0 && !has_directive && members_merge(module, &members[index - 1], member) {
                self.draft.text.pop();
                if self.freedom.is_some() && module.element_type(member.ty).name().is_some() {
                    self.draft.joints.push(Joint { comma: self.draft.text.len(), head: head.clone() });
                }
                self.comma();
            } else {
                while let Some(&(_, text)) = directives.next_if(|directive| directive.0 == index) {
                    self.text(text);
                }
                self.line();
                head.start = self.draft.text.len();
                self.qualifiers(&member.qualifiers);
                self.precise_type(member.ty, member.precision, has_own_precision(member.ty, &member.qualifiers));
                head.end = self.draft.text.len();
            }
            if member.pinned || self.struct_keeps_names(id) {
                self.draft.kept_members.push(member.name);
            }
            self.member_name(id, index);
            self.dimensions(member.ty, false);
            self.put(";");
        }
        directives.for_each(|&(_, text)| self.text(text));
        if has_lines {
            self.end_line();
        }
    }
}

fn members_merge(module: &Module, a: &Member, b: &Member) -> bool {
    let is_shareable = |item: &LayoutItem| matches!(&module[item.name], "row_major" | "column_major");
    module.element_type(a.ty) == module.element_type(b.ty)
        && !module.element_type(a.ty).is_unknown()
        && a.precision == b.precision
        && !has_own_precision(b.ty, &b.qualifiers)
        && a.qualifiers == b.qualifiers
        && a.qualifiers.layout.iter().all(is_shareable)
}

/// Whether it is an array whose declaration writes its precision. Mali does not always give an array the default.
pub fn has_own_precision(ty: Type, qualifiers: &Qualifiers) -> bool {
    matches!(ty, Type::Array(_)) && qualifiers.has(QualifierFlags::OWN_PRECISION)
}

pub fn has_symbolic_size(module: &Module, ty: Type) -> bool {
    let Type::Array(array) = ty else { return false };
    matches!(module[array].size, ArraySize::Symbolic(_)) || has_symbolic_size(module, module[array].element)
}
