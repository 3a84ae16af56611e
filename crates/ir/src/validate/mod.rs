//! Checks that a module keeps the IR's rules, so that a faulty pass is caught where it runs.

mod expr;
mod stmt;
#[cfg(test)]
mod tests;

use crate::*;

type Checked = Result<(), String>;

/// Describes the first breach of the rules on scopes, types, facts, tree shape, places and jumps.
pub fn validate(module: &Module) -> Result<(), String> {
    let mut validator = Validator {
        module,
        function: None,
        is_in_tree: IdMap::for_arena(&module.exprs),
        was_declared: IdMap::default(),
        scope: Vec::new(),
        variables: IdMap::default(),
        structs: IdMap::default(),
        functions: IdMap::default(),
        place: Place::default(),
    };
    validator.items(&module.prelude)?;
    validator.items(&module.items)?;
    let is_missing = |&(id, function): &(FuncId, &Function)| {
        let seen = validator.functions[id];
        seen.is_called && !seen.is_defined && function.flags.contains(FuncFlags::DEFINED)
    };
    match module.functions.iter().find(is_missing) {
        Some((_, function)) => Err(format!("`{}` is called, but its definition is gone", &module[function.name])),
        None => Ok(()),
    }
}

/// The same for a module that passes have changed, which must also keep to each limit of the target that its source
/// kept to. `of_source` are the [breaches](forms::breaches) from before.
pub fn validate_rewritten(module: &Module, of_source: &[forms::Breach]) -> Result<(), String> {
    validate(module)?;
    forms::new_breach(of_source, module).map_or(Ok(()), |it| Err(format!("it has gained {}", it.feature.describe())))
}

fn ensure(holds: bool, describe: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(describe()) }
}

struct Validator<'m> {
    module: &'m Module,
    function: Option<&'m Function>,
    is_in_tree: IdMap<Expr, bool>,
    was_declared: IdMap<Variable, bool>,
    /// What the open scopes declare, oldest first.
    scope: Vec<Declared>,
    /// Whether each is in scope.
    variables: IdMap<Variable, bool>,
    structs: IdMap<Struct, bool>,
    functions: IdMap<Function, Seen>,
    place: Place,
}

#[derive(Clone, Copy)]
enum Declared {
    Variable(VarId),
    Struct(StructId),
}

#[derive(Clone, Copy, Default)]
struct Seen {
    is_declared: bool,
    is_defined: bool,
    is_called: bool,
}

/// What encloses the node being checked.
#[derive(Clone, Copy, Default)]
struct Place {
    in_loop: bool,
    in_switch: bool,
    /// It may never be compiled, so lowering has let more through.
    in_conditional: bool,
}

impl Validator<'_> {
    fn items(&mut self, items: &[Item]) -> Checked {
        items.iter().try_for_each(|item| self.item(item))
    }

    fn item(&mut self, item: &Item) -> Checked {
        let module = self.module;
        match *item {
            Item::Variable(id, value) => {
                ensure(!module[id].is_local(), || format!("the local {} stands at the top level", self.name(id)))?;
                self.declaration(id, value)
            }
            Item::Struct(id) | Item::ForwardReference(id) => self.structure(id),
            Item::Prototype(id) => self.header(id),
            Item::Function(id) => {
                self.definition(id).map_err(|fault| format!("in `{}`: {fault}", &module[module[id].name]))
            }
            Item::Qualify(ref qualifiers, ref variables) => {
                self.qualifiers(qualifiers)?;
                variables.iter().try_for_each(|&variable| self.variable_in_scope(variable))
            }
            Item::Conditional(ref arms) => self.arms(arms, Self::items),
            Item::Precision(..) | Item::Text(_) => Ok(()),
        }
    }

    fn arms<T>(&mut self, arms: &[Arm<T>], check: fn(&mut Self, &[T]) -> Checked) -> Checked {
        let is_in_order =
            |(index, arm): (usize, &Arm<T>)| arm.condition.is_some() || index > 0 && index + 1 == arms.len();
        ensure(!arms.is_empty() && arms.iter().enumerate().all(is_in_order), || {
            "a kept conditional is malformed".into()
        })?;
        self.within(Place { in_conditional: true, ..self.place }, |this| {
            arms.iter().try_for_each(|arm| check(this, &arm.body))
        })
    }

    fn header(&mut self, id: FuncId) -> Checked {
        self.functions[id].is_declared = true;
        let function = &self.module[id];
        self.type_in_scope(function.result)?;
        function.parameters.iter().try_for_each(|&parameter| {
            let Variable { ty, storage, .. } = self.module[parameter];
            ensure(matches!(storage, Storage::Parameter(_)), || {
                format!("{} is not a parameter", self.name(parameter))
            })?;
            self.type_in_scope(ty)
        })
    }

    fn definition(&mut self, id: FuncId) -> Checked {
        let function = &self.module[id];
        self.header(id)?;
        ensure(!std::mem::replace(&mut self.functions[id].is_defined, true), || "it is defined twice".into())?;
        let mut may_return = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Return(_) | StmtKind::Text(_));
        let needs_no_value = self.module.types_agree(function.result, Type::Void);
        ensure(needs_no_value || visit::any_stmt(&function.body, &mut may_return), || "it has no `return`".into())?;
        self.function = Some(function);
        let place = Place { in_loop: self.module.kind == ModuleKind::Statements, ..self.place };
        self.within(place, |this| {
            this.scoped(|this| {
                function.parameters.iter().try_for_each(|&parameter| this.declare(parameter))?;
                this.statements(&function.body)
            })
        })
    }

    fn declaration(&mut self, id: VarId, value: Option<ExprId>) -> Checked {
        let variable = &self.module[id];
        self.type_in_scope(variable.ty)?;
        self.qualifiers(&variable.qualifiers)?;
        let is_constant = variable.flags.contains(VarFlags::CONSTANT_EXPRESSION);
        match value {
            Some(value) => {
                self.value_of_type(value, variable.ty)?;
                let is_checked = is_constant && !variable.flags.contains(VarFlags::EXPOSED);
                ensure(!is_checked || self.is_constant(value), || {
                    format!("the value of {} is not constant", self.name(id))
                })?;
            }
            None => ensure(!variable.flags.contains(VarFlags::CONST), || format!("{} has no value", self.name(id)))?,
        }
        self.declare(id)
    }

    fn declare(&mut self, id: VarId) -> Checked {
        let is_repeated = std::mem::replace(&mut self.was_declared[id], true);
        let may_repeat = self.module[id].flags.contains(VarFlags::REDECLARED);
        ensure(!is_repeated || may_repeat, || format!("{} is declared twice", self.name(id)))?;
        if !std::mem::replace(&mut self.variables[id], true) {
            self.scope.push(Declared::Variable(id));
        }
        Ok(())
    }

    fn structure(&mut self, id: StructId) -> Checked {
        let definition = &self.module[id];
        self.structs[id] = true;
        self.scope.push(Declared::Struct(id));
        // A reference may be announced before the types of its members.
        if definition.kind == StructKind::Plain { self.members_in_scope(id) } else { Ok(()) }
    }

    fn members_in_scope(&self, id: StructId) -> Checked {
        self.module[id].members.iter().try_for_each(|member| {
            self.qualifiers(&member.qualifiers)?;
            self.type_in_scope(member.ty)
        })
    }

    /// Checks that `ty` can be written here.
    fn type_in_scope(&self, ty: Type) -> Checked {
        match ty {
            Type::Array(array) => {
                if let ArraySize::Symbolic(size) = self.module[array].size {
                    self.anchors_in_scope(size)?;
                }
                self.type_in_scope(self.module[array].element)
            }
            Type::Struct(id) => match &self.module[self.module[id].name] {
                name if name.is_empty() || name.starts_with("gl_") => Ok(()),
                _ if self.module[id].kind == StructKind::Block => self.members_in_scope(id),
                name => ensure(self.structs[id], || format!("the struct `{name}` is used out of scope")),
            },
            Type::Unknown => Err("an unknown type would have to be written".into()),
            _ => Ok(()),
        }
    }

    fn qualifiers(&self, qualifiers: &Qualifiers) -> Checked {
        qualifiers.layout.iter().filter_map(|item| item.value).try_for_each(|value| self.anchors_in_scope(value))
    }

    fn anchors_in_scope(&self, expr: ExprId) -> Checked {
        if let Op::Variable(variable) = self.module[expr].op {
            self.variable_in_scope(variable)?;
        }
        self.module[expr].operands.iter().try_for_each(|&operand| self.anchors_in_scope(operand))
    }

    fn variable_in_scope(&self, id: VarId) -> Checked {
        let variable = &self.module[id];
        let needs_no_declaration = variable.storage == Storage::Host || variable.flags.contains(VarFlags::BUILTIN);
        ensure(needs_no_declaration || self.variables[id], || format!("{} is used out of scope", self.name(id)))
    }

    fn scoped(&mut self, check: impl FnOnce(&mut Self) -> Checked) -> Checked {
        let start = self.scope.len();
        check(self)?;
        for declared in self.scope.drain(start..) {
            match declared {
                Declared::Variable(id) => self.variables[id] = false,
                Declared::Struct(id) => self.structs[id] = false,
            }
        }
        Ok(())
    }

    fn within(&mut self, place: Place, check: impl FnOnce(&mut Self) -> Checked) -> Checked {
        let outer = std::mem::replace(&mut self.place, place);
        let result = check(self);
        self.place = outer;
        result
    }

    fn name(&self, variable: VarId) -> String {
        format!("`{}{variable:?}`", &self.module[self.module[variable].name])
    }
}
