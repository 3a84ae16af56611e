//! Functions and their calls.

use super::scope::{Access, VariableId};
use super::types::{Kind, Type};
use super::{Code, Generator, Place};

/// The most statements that one call may run, loops included.
const WORK: u32 = 120;

#[derive(Clone, Default)]
pub struct Function {
    pub name: String,
    pub result: Option<Type>,
    pub parameters: Vec<Parameter>,
    pub may_write_globals: bool,
    /// The globals that it writes.
    pub writes: Vec<VariableId>,
    pub may_discard: bool,
    pub returns_early: bool,
    pub needs_uniform_flow: bool,
    pub work: u32,
    pub calls: u32,
}

#[derive(Clone)]
pub struct Parameter {
    ty: Type,
    qualifier: &'static str,
    /// What every call passes.
    fixed: Option<String>,
}

impl Function {
    pub fn written_types(&self) -> impl Iterator<Item = Type> {
        self.parameters.iter().filter(|parameter| parameter.is_written()).map(|parameter| parameter.ty)
    }
}

impl Parameter {
    fn is_written(&self) -> bool {
        self.qualifier.ends_with("out ")
    }
}

impl Generator {
    /// Its prototype and its definition.
    pub(super) fn function(&mut self) -> (String, String) {
        let parameters: Vec<Parameter> = (0..self.pick(&[0, 1, 1, 2, 2, 3])).map(|_| self.parameter()).collect();
        let result = self.chance(78).then(|| if self.chance(35) { Type::FLOAT } else { self.any_type() });
        let name = self.function_name(&parameters);
        let may_write_globals = result.is_none() || self.chance(50);
        self.begin(Function { name: name.clone(), result, parameters, may_write_globals, ..Function::default() });
        let globals = self.visible.len();
        let (list, mut body) = self.declare_parameters();
        self.fuel = self.pick(&[0, 0, 1, 1, 2, 3, 5]);
        while self.fuel > 0 {
            body.push(self.statement());
        }
        body.extend(self.ending(globals));
        self.visible.truncate(globals);
        let result = result.map_or("void".into(), |ty| self.qualified(ty));
        let write = |name: &str| format!("{result} {name}({list}) {{ {} }}", body.join(" "));
        let mut definition = write(&name);
        self.functions.push(self.current.clone());
        if self.chance(6) {
            let twin = Function { name: format!("twin{}", self.functions.len()), ..self.current.clone() };
            definition += &write(&twin.name);
            self.functions.push(twin);
        }
        (format!("{result} {name}({list});"), definition)
    }

    pub(super) fn begin(&mut self, function: Function) {
        self.current = function;
        let scope_start = self.visible.len();
        self.place =
            Place { scope_start, may_shadow: true, may_return: true, repeats: 1, depth: 2, ..Place::default() };
    }

    fn parameter(&mut self) -> Parameter {
        let ty = self.any_type();
        let qualifier = self.pick(&["", "", "", "", "", "in ", "const ", "const in ", "out ", "inout ", "inout "]);
        Parameter { ty, qualifier, fixed: self.chance(12).then(|| self.literal(ty)) }
    }

    /// Now and then an overload.
    fn function_name(&mut self, parameters: &[Parameter]) -> String {
        let types = |parameters: &[Parameter]| parameters.iter().map(|each| each.ty).collect::<Vec<_>>();
        let clashes =
            |name: &str, other: &Function| other.name == name && types(&other.parameters) == types(parameters);
        let last = self.functions.last().map(|function| function.name.clone());
        let overload = last.filter(|name| !self.functions.iter().any(|other| clashes(name, other)));
        overload.filter(|_| self.chance(25)).unwrap_or_else(|| self.fresh_name())
    }

    /// The list, and the statements that give the `out` parameters a value.
    fn declare_parameters(&mut self) -> (String, Vec<String>) {
        let mut outputs = Vec::new();
        let list = self.list(self.current.parameters.clone(), |this, parameter| {
            let is_output = parameter.qualifier == "out ";
            let name = if is_output { this.fresh_name() } else { this.shadowing_name() };
            let access = if parameter.qualifier.starts_with("const") { Access::ReadOnly } else { Access::Writable };
            let id = this.variable(&name, parameter.ty, access);
            if is_output { &mut outputs } else { &mut this.visible }.push(id);
            format!("{}{}", parameter.qualifier, this.declarator(parameter.ty, &name))
        });
        let assign = |id: VariableId| {
            let value = self.value(self.variables[id].ty).text;
            self.end_expression();
            self.visible.push(id);
            format!("{} = {value};", self.variables[id].name)
        };
        (list, outputs.into_iter().map(assign).collect())
    }

    /// Makes the result, or something else that the caller sees, depend on the unread locals.
    fn ending(&mut self, globals: usize) -> Vec<String> {
        let Some(ty) = self.current.result else {
            return self.pass_outward(globals).into_iter().chain(self.chance(10).then(|| "return;".into())).collect();
        };
        let mut statements = Vec::from_iter(ty.is_aggregate().then(|| self.pass_outward(globals)).flatten());
        let digest = if ty.is_aggregate() { None } else { self.unread_digest(globals) };
        let (value, name) = (self.value(ty).text, self.type_name(ty));
        self.end_expression();
        statements.push(match (digest, ty.class()) {
            (None, _) => format!("return {value};"),
            (Some(digest), "bool") => format!("return sin({digest}) > 0.3 ^^ ({value});"),
            (_, "bvec") => format!("return {value};"),
            (Some(digest), _) if ty.kind() == Kind::Float => format!("return sin({digest}) + ({value});"),
            (Some(digest), _) => format!("return {name}(sin({digest}) * 2.0 + 2.3) + ({value});"),
        });
        statements
    }

    fn may_call(&self, function: &Function) -> bool {
        let has_effects = !function.writes.is_empty() || function.may_discard;
        !self.place.no_calls
            && !self.is_hidden(&function.name, 0)
            && !(self.place.no_effects && (has_effects || function.parameters.iter().any(Parameter::is_written)))
            && (self.current.may_write_globals || !has_effects)
            && (self.has_uniform_flow() || !function.needs_uniform_flow)
            && function.writes.iter().all(|id| !self.pending_reads.contains(id))
            && self.current.work + function.work * self.place.repeats <= WORK
    }

    fn choose_function(&mut self, test: impl Fn(&Self, &Function) -> bool) -> Option<usize> {
        let fits = |&index: &usize| self.may_call(&self.functions[index]) && test(self, &self.functions[index]);
        let found: Vec<usize> = (0..self.functions.len()).filter(fits).collect();
        // Functions with one call are the ones that get inlined.
        self.pick_any(&found).filter(|&index| self.functions[index].calls == 0 || self.chance(35))
    }

    pub(super) fn any_call(&mut self) -> Option<String> {
        let index = self.choose_function(|_, _| true)?;
        self.call(index)
    }

    pub(super) fn call_giving(&mut self, ty: Type) -> Option<Code> {
        let index =
            self.choose_function(|this, each| each.result.is_some_and(|result| this.contains(result, ty, false)))?;
        let text = self.call(index)? + &self.path(self.functions[index].result?, ty, false);
        Some(Code { text, magnitude: 2 })
    }

    /// A statement that calls a function and keeps what it returns.
    pub(super) fn call_statement(&mut self, index: usize) -> Option<String> {
        self.end_expression();
        let call = self.may_call(&self.functions[index]).then(|| self.call(index)).flatten();
        self.end_expression();
        let (call, name) = (call?, self.fresh_name());
        let Some(ty) = self.functions[index].result else { return Some(format!("{call};")) };
        self.declare(&name, ty, Access::Writable);
        Some(format!("{} = {call};", self.declarator(ty, &name)))
    }

    fn call(&mut self, index: usize) -> Option<String> {
        let function = self.functions[index].clone();
        let outer_reads = self.pending_reads.len();
        let mut arguments = Vec::new();
        for parameter in &function.parameters {
            let before = self.pending_reads.len();
            arguments.push(self.argument(parameter, outer_reads)?);
            if self.trips_mesa && !parameter.is_written() {
                self.pending_reads.truncate(before);
            }
        }
        // An argument may have discarded.
        if function.needs_uniform_flow && !self.has_uniform_flow() {
            return None;
        }
        self.pending_reads.truncate(outer_reads);
        function.writes.iter().for_each(|&id| self.note_write(id));
        self.current.may_discard |= function.may_discard;
        self.current.needs_uniform_flow |= function.needs_uniform_flow;
        self.current.work += function.work * self.place.repeats;
        self.functions[index].calls += 1;
        Some(format!("{}({})", function.name, arguments.join(", ")))
    }

    fn argument(&mut self, parameter: &Parameter, outer_reads: usize) -> Option<String> {
        if !parameter.is_written() {
            return Some(parameter.fixed.clone().unwrap_or_else(|| self.value(parameter.ty).text));
        }
        // Earlier arguments are copies by the time that this is written, so it may be one that they read.
        let own_reads = self.pending_reads.split_off(outer_reads);
        let found = self.writable(parameter.ty);
        let aliases: Vec<VariableId> = found.iter().copied().filter(|id| own_reads.contains(id)).collect();
        self.pending_reads.extend(own_reads);
        let id = self.pick_any(&aliases).or_else(|| self.pick_any(&found))?;
        Some(self.target_in(id, parameter.ty, true))
    }
}
