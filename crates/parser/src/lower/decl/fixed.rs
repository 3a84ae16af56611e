//! `--set`: uniforms and specialization constants whose values are known at build time.
//!
//! `uniform float gain;` with `gain=2.` becomes `float gain = 2.;`, which the passes take from there. It is no `const`,
//! since `lights[count - 1]` must compile even where `count` is 0 and the line never runs.

use glsl_opt_ir::*;

use super::fixed_value;
use crate::lower::Lowerer;

impl Lowerer<'_> {
    /// The value of `variable`, if it is given one. A specialization constant becomes a plain one.
    pub fn fix(&mut self, variable: &mut Variable) -> Option<ExprId> {
        let (name, options) = (&self.module[variable.name], self.options);
        let (_, text) = options.fixed.iter().find(|(own, _)| own == name && variable.storage == Storage::Uniform)?;
        let constant_id = self.layout_number(&variable.qualifiers, |name| name == "constant_id").next();
        self.fixed.insert(variable.name, constant_id);
        let value = match fixed_value::add(&mut self.module, variable.ty, text, &options.macros) {
            Ok(value) => value,
            Err(reason) => {
                self.refuse_to_fix(variable.name, variable.span, &reason);
                return None;
            }
        };
        if variable.flags.contains(VarFlags::CONST) {
            (variable.storage, variable.qualifiers) = (Storage::Global, Qualifiers::default());
        }
        Some(value)
    }

    /// Makes globals of the fixed uniforms, once it is known what unseen text can reach.
    pub fn finish_fixed(&mut self) {
        for (name, _) in &self.options.fixed {
            let symbol = self.module.names.intern(name);
            match self.fixed.get(&symbol) {
                Some(&constant_id) => self.take_from_interface(symbol, constant_id),
                None => self.explain_unfixed(symbol),
            }
            // The host may still look for it, and must find nothing else.
            self.module.reserved_names.insert(symbol);
        }
    }

    fn take_from_interface(&mut self, name: Symbol, constant_id: Option<i64>) {
        let mut sizes_groups = false;
        self.module.for_each_item(&mut |item| {
            if let Item::Qualify(qualifiers, _) = item {
                sizes_groups |=
                    self.layout_number(qualifiers, |name| name.ends_with("_id")).any(|id| Some(id) == constant_id);
            }
        });
        let is_hosts = |id| self.module.prelude.iter().any(|item| matches!(*item, Item::Variable(own, _) if own == id));
        let named = self.module.variables.iter().filter(|(_, variable)| variable.name == name && !variable.is_local());
        let named: Vec<_> = named.map(|(id, _)| (id, is_hosts(id))).collect();
        for (id, is_hosts) in named {
            let Variable { flags, span, storage, .. } = self.module[id];
            let reason = if is_hosts {
                "the host declares it"
            } else if flags.contains(VarFlags::KEPT) {
                "`--keep` names it too"
            } else if flags.contains(VarFlags::EXPOSED) || self.module.is_part {
                "text that is not in sight may use it; if there is none, say `--closed`"
            } else if sizes_groups {
                "its `constant_id` also gives the size of the work group"
            } else {
                if storage == Storage::Uniform {
                    (self.module[id].storage, self.module[id].qualifiers) = (Storage::Global, Qualifiers::default());
                }
                continue;
            };
            return self.refuse_to_fix(name, span, reason);
        }
    }

    fn explain_unfixed(&mut self, name: Symbol) {
        let module = &self.module;
        let in_block = module.structs.iter().filter(|(_, it)| it.kind != StructKind::Plain).find_map(|(_, block)| {
            let is_member = block.members.iter().any(|member| member.name == name);
            let reason = if is_member { "it is a member of a block" } else { "it is a block" };
            (is_member || block.name == name)
                .then(|| (block.span, format!("{reason}, whose layout the host relies on")))
        });
        let other = module.variables.iter().filter(|(_, it)| it.name == name).find_map(|(_, variable)| {
            let reason = match variable.storage {
                Storage::Host => "the host declares it",
                Storage::Uniform if fixed_value::is_block(module, variable.ty) => "it is a block",
                Storage::Input | Storage::Output | Storage::Memory => "it is no uniform or specialization constant",
                _ => return None,
            };
            Some((variable.span, reason.to_owned()))
        });
        let in_kept_text =
            module.reserved_names.contains(&name).then(|| (Span::NONE, "text that stays as it is names it".into()));
        match other.or(in_block).or(in_kept_text) {
            Some((span, reason)) => self.refuse_to_fix(name, span, &reason),
            None => {
                let message = format!("`{}` {}", &module[name], crate::SETS_NOTHING);
                self.report(Diagnostic::warning(Span::NONE, message));
            }
        }
    }

    fn refuse_to_fix(&mut self, name: Symbol, span: Span, reason: &str) {
        self.error(span, format!("cannot set `{}`: {reason}", &self.module[name]));
    }

    fn layout_number(&self, qualifiers: &Qualifiers, is_wanted: fn(&str) -> bool) -> impl Iterator<Item = i64> {
        let wanted = qualifiers.layout.iter().filter(move |item| is_wanted(&self.module[item.name]));
        wanted.filter_map(|item| self.module.constant(item.value?)?.as_integer())
    }
}
