//! Interface blocks, buffer references, and statements that only qualify.

use glsl_opt_ir::*;

use super::qualifier::Declared;
use super::qualifier::Owner;
use crate::lower::names::scope::Entity;
use crate::lower::{Entry, Lowerer};
use crate::syntax::ast;

impl Lowerer<'_> {
    pub fn interface_block<E: Entry>(&mut self, source: &ast::InterfaceBlock, list: &mut Vec<E>) {
        let ast::Name { symbol: name, span } = source.name;
        if self.body.is_some() {
            return self.error(span, "a block cannot be declared inside a function");
        }
        let declared = self.qualifiers(&source.qualifiers, Owner::Global);
        self.require(Since::new(140, 300), span, "interface blocks");
        self.use_macro(name);
        let is_reference = self.has_layout(&declared.qualifiers, "buffer_reference");
        let is_announced = is_reference && self.rival(name, false).is_some();
        let id = match is_reference {
            true => self.buffer_reference(name, &declared, span),
            false => self.exposed_struct(name, StructKind::Block, span),
        };
        let (members, directives) = self.members(source.members, Owner::BlockMember, span);
        if directives.is_empty() {
            self.check_block_members(&declared, &members);
        }
        members.iter().for_each(|member| self.expose_type(member.ty));
        (self.module[id].members, self.module[id].directives) = (members, directives);
        self.add_pending_structs(list);
        match &source.instance {
            None if is_reference => list.push(E::structure(id)),
            // The instance is a block of its own, whose definition completes the reference.
            Some(instance) if is_reference => {
                if !is_announced {
                    E::add_item(Item::ForwardReference(id), list, &mut self.pending_items);
                }
                let block = self.module.structs.push(Struct { kind: StructKind::Block, ..self.module[id].clone() });
                let variable = self.block_variable(block, declared, Some(instance));
                self.module[variable].flags |= VarFlags::KEPT;
                list.push(E::variable(variable, None, span));
            }
            instance => {
                let variable = self.block_variable(id, declared, instance.as_ref());
                list.push(E::variable(variable, None, span));
            }
        }
    }

    fn check_block_members(&mut self, block: &Declared, members: &[Member]) {
        let is_buffer = self.has_word(&block.qualifiers, "buffer");
        for (index, member) in members.iter().enumerate() {
            if !self.can_be_copied(member.ty) {
                self.error(member.span, format!("a block cannot hold `{}`", self.type_name(member.ty)));
            }
            // Desktop GLSL sizes the others by their indices.
            if is_buffer && self.module.is_unsized(member.ty) && index + 1 < members.len() {
                self.require(
                    Since::new(110, Since::NEVER),
                    member.span,
                    "arrays without a size before the last member",
                );
            }
        }
    }

    pub fn exposed_struct(&mut self, name: Symbol, kind: StructKind, span: Span) -> StructId {
        self.module.structs.push(Struct {
            name,
            kind,
            members: Vec::new(),
            directives: Vec::new(),
            exposed: true,
            span,
        })
    }

    /// The reference type `name`, which may have been announced already.
    fn buffer_reference(&mut self, name: Symbol, declared: &Declared, span: Span) -> StructId {
        let kind = StructKind::BufferReference(declared.qualifiers.clone());
        if let Some(Entity::Struct(id)) = self.rival(name, false).map(|rival| rival.entity)
            && self.module[id].members.is_empty()
        {
            self.module[id].kind = kind;
            return id;
        }
        let id = self.exposed_struct(name, kind, span);
        self.declare(name, Entity::Struct(id), span);
        id
    }

    fn block_variable(&mut self, id: StructId, declared: Declared, instance: Option<&ast::Declarator>) -> VarId {
        let storage = self.storage(&declared);
        if storage == Storage::Global {
            self.error(declared.span, "a block must be `in`, `out`, `uniform` or `buffer`");
        }
        self.struct_facts[id] = self.facts_of(&self.module[id].members);
        let block = &self.module[id];
        let is_exact =
            |member: &Member| ["invariant", "precise"].iter().any(|it| self.has_word(&member.qualifiers, it));
        let mut flags = declared.flags();
        flags.set(VarFlags::EXACT, declared.is_exact || block.members.iter().any(is_exact));
        flags.set(VarFlags::BUILTIN, self.module[block.name].starts_with("gl_"));
        let plain = Variable::temporary(Type::Struct(id), Precision::NONE);
        let mut variable = Variable { storage, flags, qualifiers: declared.qualifiers, span: block.span, ..plain };
        let Some(instance) = instance else {
            self.check_global(&variable);
            let variable = self.module.variables.push(variable);
            self.declare_members(variable, id);
            return variable;
        };
        (variable.name, variable.span) = (instance.name.symbol, instance.name.span);
        variable.ty = self.with_dimensions(variable.ty, instance.brackets);
        self.check_global(&variable);
        self.add_variable(variable)
    }

    fn declare_members(&mut self, block: VarId, id: StructId) {
        for index in 0..self.module[id].members.len() {
            let Member { name, span, .. } = self.module[id].members[index];
            let is_repeated = matches!(self.rival(name, false), Some(rival) if rival.entity.variable() == Some(block));
            if is_repeated {
                // Kept directives choose among the members of this name.
                let unknown = self.host_variable(name);
                self.module[block].flags |= VarFlags::EXPOSED;
                self.scopes.bind(name, Entity::Obscured(unknown), self.guards.current, span);
            } else {
                self.declare(name, Entity::Member(block, index as u32), span);
            }
        }
    }

    /// Qualifiers without a type: for `names`, or as defaults if there are none.
    pub fn qualify<E: Entry>(&mut self, declared: Declared, names: &[ast::Name], list: &mut Vec<E>) {
        self.module.has_exact_values |= declared.is_exact;
        if let [name] = names
            && self.has_layout(&declared.qualifiers, "buffer_reference")
        {
            let id = self.buffer_reference(name.symbol, &declared, name.span);
            return E::add_item(Item::ForwardReference(id), list, &mut self.pending_items);
        }
        let variables: Vec<_> = names.iter().filter_map(|&name| self.qualified_variable(&declared, name)).collect();
        if !declared.qualifiers.is_empty() && (names.is_empty() || !variables.is_empty()) {
            E::add_item(Item::Qualify(declared.qualifiers, variables), list, &mut self.pending_items);
        }
    }

    /// What stands for `name` in a qualifier statement. A local takes the qualifiers into its declaration instead.
    fn qualified_variable(&mut self, declared: &Declared, name: ast::Name) -> Option<VarId> {
        let ast::Name { symbol: name, span } = name;
        if declared.storage_word.is_some() || declared.direction.is_some() || declared.is_const {
            self.error(span, format!("`{}` needs a type", &self.module[name]));
            return None;
        }
        let used = self.name(name, span);
        let id = self.module.root_variable(used)?;
        let is_plain_global = matches!(self.module[id].storage, Storage::Global | Storage::Uniform);
        if is_plain_global && self.has_word(&declared.qualifiers, "invariant") && !self.guards.is_conditional() {
            self.error(span, "only inputs and outputs can be `invariant`");
        }
        let variable = &mut self.module[id];
        variable.flags |= declared.flags();
        if variable.is_local() {
            let words = &mut variable.qualifiers.words;
            words.retain(|word| !declared.qualifiers.words.contains(word));
            words.extend(&declared.qualifiers.words);
            return None;
        }
        variable.flags |= VarFlags::ANCHORED;
        Some(if variable.name == name { id } else { self.host_variable(name) })
    }
}
