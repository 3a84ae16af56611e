//! Constructors.

use glsl_opt_ir::*;

use crate::lower::Lowerer;
use crate::syntax::ast;

impl Lowerer<'_> {
    pub fn constructor(&mut self, ty: Type, sources: ast::Arguments, span: Span) -> ExprId {
        let mut arguments: Operands = sources.iter().map(|source| self.expr(source)).collect();
        let checked = match ty {
            Type::Unknown => return self.stand_in(span),
            Type::Foreign(name) => return self.unknown_call(name, sources, arguments, span),
            // The members are not known, so the arguments cannot be matched with them.
            Type::Struct(id) if !self.module[id].directives.is_empty() => {
                self.expose_type(ty);
                return self.unknown_call(self.module[id].name, sources, arguments, span);
            }
            Type::Array(_) | Type::Struct(_) if !self.module.is_reference(ty) => {
                if matches!(ty, Type::Array(_)) {
                    self.require(Feature::ArrayValues.since(), span, "array constructors");
                }
                self.match_parts(ty, &mut arguments)
            }
            _ => self.check_components(ty, &arguments, span).map(|()| ty),
        };
        if matches!(ty, Type::Opaque(Opaque::Sampler(shape)) if shape.shadow) {
            arguments.first().into_iter().for_each(|&texture| self.keep_texture_parameter(texture));
        }
        match checked {
            Ok(ty) => self.node(Op::Construct, &arguments, ty, span),
            Err(message) => self.faulty(Diagnostic::error(span, message)),
        }
    }

    /// glslang makes a uniform a depth texture if a shadow sampler is made from it directly, and hosts reflect that.
    fn keep_texture_parameter(&mut self, texture: ExprId) {
        if let Some(parameter) = self.module.root_variable(texture).filter(|&id| self.module[id].is_local()) {
            self.module[parameter].flags |= VarFlags::KEPT;
        }
    }

    /// The type of the part at `index` of an array, struct, matrix or vector.
    pub fn part_type(&self, ty: Type, index: usize) -> Type {
        match ty {
            Type::Struct(id) if self.module[id].directives.is_empty() => {
                self.module[id].members.get(index).map_or(Type::Unknown, |member| member.ty)
            }
            _ => self.module.indexed_type(ty).unwrap_or(Type::Unknown),
        }
    }

    /// Converts one value for each part of `ty`, and returns `ty` with the sizes that they give it.
    pub fn match_parts(&mut self, mut ty: Type, parts: &mut [ExprId]) -> Result<Type, String> {
        if let (Type::Array(array), Some(&first)) = (ty, parts.first()) {
            let element = self.sized_like(self.module[array].element, self.module[first].ty);
            ty = match self.module[array].size {
                ArraySize::Unsized => self.module.array_type(element, ArraySize::Fixed(parts.len() as u32)),
                size => self.module.array_type(element, size),
            };
        }
        let expected = match ty {
            Type::Array(array) => match self.module[array].size {
                ArraySize::Fixed(length) => length as usize,
                _ => parts.len().max(1),
            },
            Type::Struct(id) => self.module[id].members.len(),
            Type::Vector(_, length) | Type::Matrix { columns: length, .. } => length.into(),
            _ => return Err(format!("`{}` has no parts to list", self.type_name(ty))),
        };
        if parts.len() != expected && !self.may_expand_to_several(parts) {
            return Err(format!("`{}` needs {expected} values, but has {}", self.type_name(ty), parts.len()));
        }
        let is_aligned = parts.len() == expected;
        for (index, part) in parts.iter_mut().enumerate().filter(|_| is_aligned) {
            *part = self.coerce(*part, self.part_type(ty, index));
        }
        if !is_aligned {
            self.expose_type(ty);
        }
        Ok(ty)
    }

    /// A macro can stand for a list of values.
    pub fn may_expand_to_several(&self, parts: &[ExprId]) -> bool {
        parts.iter().any(|&part| match self.module[part].op {
            Op::Variable(variable) => self.module[variable].storage == Storage::Host,
            op => matches!(op, Op::UnknownCall(_) | Op::Text(_)),
        })
    }

    /// Checks the arguments of a scalar, vector, matrix, handle or reference.
    fn check_components(&mut self, ty: Type, arguments: &[ExprId], span: Span) -> Result<(), String> {
        let types = || arguments.iter().map(|&argument| self.module[argument].ty);
        let is_handle = |ty: Type| matches!(ty, Type::Opaque(_)) || self.module.is_reference(ty);
        if ty == Type::Void || arguments.is_empty() {
            return Err(format!("`{}` cannot be made from nothing", self.type_name(ty)));
        }
        let converts_handles = self.module.target.api == Some(Api::Vulkan) || self.may_be_extended();
        if self.any_unknown(arguments) || converts_handles && (is_handle(ty) || types().all(is_handle)) {
            return Ok(());
        }
        if !ty.is_basic() || !types().all(Type::is_basic) {
            return Err(format!("`{}` cannot be made from `{}`", self.type_name(ty), self.type_names(types())));
        }
        let last = self.module[arguments[arguments.len() - 1]].ty;
        let (needed, given) = (ty.components(), types().map(Type::components).sum::<usize>());
        if ty.is_matrix() && types().any(Type::is_matrix) {
            if arguments.len() > 1 {
                return Err("a matrix that is made from a matrix takes no other argument".into());
            }
            self.require(Feature::MatrixFromMatrix.since(), span, "matrices made from matrices");
        } else if given < needed && given > 1 {
            return Err(format!("`{}` needs {needed} components, but has {given}", self.type_name(ty)));
        } else if given - last.components() >= needed {
            return Err(format!("`{}` has too many arguments: the last is not used", self.type_name(ty)));
        }
        Ok(())
    }
}
