//! The directives that a module keeps, and which arms they take under some setting of the macros.

use glsl_opt_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::condition::{Macro, MacroId, Token, evaluate, tokens, words};

pub type ArmId = usize;

pub struct Arm {
    /// `None` for an `#else`. Each group has one, written or not.
    pub condition: Option<Vec<Token>>,
    pub group: usize,
    pub parent: Option<ArmId>,
    /// The line of the next arm, or that after the group.
    end: usize,
}

enum Line {
    Arm(ArmId),
    Define(MacroId, Vec<Token>),
    Undefine(MacroId),
    Error,
    /// The other shader's lines follow.
    Restart,
}

#[derive(Default)]
pub struct Script {
    pub names: Vec<String>,
    pub arms: Vec<Arm>,
    pub groups: Vec<Vec<ArmId>>,
    /// The names that code may hold, as opposed to conditions.
    pub in_code: FxHashSet<String>,
    ids: FxHashMap<String, MacroId>,
    /// Each with the arm that it lies in.
    lines: Vec<(Line, Option<ArmId>)>,
    current: Option<ArmId>,
}

impl Script {
    pub fn of(modules: &[&Module]) -> Script {
        let mut script = Script::default();
        for (index, module) in modules.iter().enumerate() {
            if index > 0 {
                script.push(Line::Restart);
            }
            script.items(module, &module.prelude);
            script.items(module, &module.items);
            while script.current.is_some() {
                script.end_group();
            }
            if !script.arms.is_empty() {
                script.note_code(module);
            }
        }
        script
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn definitions(&self) -> impl Iterator<Item = (MacroId, &[Token])> {
        self.lines.iter().filter_map(|(line, _)| match line {
            Line::Define(name, body) => Some((*name, &body[..])),
            _ => None,
        })
    }

    /// Those that the first module defines outside all arms.
    pub fn unconditional_macros(&self) -> impl Iterator<Item = MacroId> {
        let own = self.lines.iter().take_while(|(line, _)| !matches!(line, Line::Restart));
        own.filter_map(|line| if let (Line::Define(name, _), None) = line { Some(*name) } else { None })
    }

    /// The arms that are taken. The error is where the first module has an `#error`, or defines what the host did.
    pub fn run<'a>(&'a self, setting: &[Macro<'a>]) -> Result<Vec<ArmId>, Option<ArmId>> {
        let (mut macros, mut taken, mut next) = (setting.to_vec(), Vec::new(), 0);
        let (mut is_decided, mut is_first) = (vec![false; self.groups.len()], true);
        while let Some((line, within)) = self.lines.get(next) {
            next += 1;
            match *line {
                Line::Arm(id) => {
                    let Arm { ref condition, group, end, .. } = self.arms[id];
                    if !is_decided[group] && condition.as_ref().is_none_or(|it| evaluate(it, &|name| macros[name])) {
                        is_decided[group] = true;
                        taken.push(id);
                    } else {
                        next = end;
                    }
                }
                Line::Define(name, _) if is_first && matches!(macros[name], Macro::Number(_)) => return Err(*within),
                Line::Define(name, ref body) => macros[name] = Macro::Body(body),
                Line::Undefine(name) => macros[name] = Macro::Undefined,
                Line::Error if is_first => return Err(*within),
                Line::Error => {}
                Line::Restart => (macros, is_first) = (setting.to_vec(), false),
            }
        }
        Ok(taken)
    }

    fn note_code(&mut self, module: &Module) {
        let mut names: Vec<Symbol> = module.variables.iter().map(|(_, variable)| variable.name).collect();
        for (_, node) in module.exprs.iter() {
            match node.op {
                Op::UnknownCall(name) | Op::UnknownField(name) => names.push(name),
                Op::Text(text) => self.in_code.extend(words(&module[text].text).map(String::from)),
                _ => {}
            }
        }
        names.extend(crate::host::declared_types(module).filter_map(|ty| match module.element_type(ty) {
            Type::Foreign(name) => Some(name),
            _ => None,
        }));
        self.in_code
            .extend(names.into_iter().filter(|&name| self.ids.contains_key(&module[name])).map(|it| module[it].into()));
    }

    fn items(&mut self, module: &Module, items: &[Item]) {
        for item in items {
            match *item {
                Item::Conditional(ref arms) => self.group(module, arms, Self::items),
                Item::Text(text) => self.text(&module[text].text),
                Item::Function(function) => self.block(module, &module[function].body),
                Item::Struct(id) => self.members(module, Type::Struct(id)),
                Item::Variable(id, _) => match module.element_type(module[id].ty) {
                    ty @ Type::Struct(id) if module[id].kind == StructKind::Block => self.members(module, ty),
                    _ => {}
                },
                _ => {}
            }
        }
    }

    fn block(&mut self, module: &Module, block: &[Stmt]) {
        for stmt in block {
            match stmt.kind {
                StmtKind::Conditional(ref arms) => self.group(module, arms, Self::block),
                StmtKind::Text(text) => self.text(&module[text].text),
                StmtKind::Struct(id) => self.members(module, Type::Struct(id)),
                _ => stmt.kind.blocks().iter().for_each(|block| self.block(module, block)),
            }
        }
    }

    fn members(&mut self, module: &Module, ty: Type) {
        if let Type::Struct(id) = ty {
            module[id].directives.iter().for_each(|&(_, text)| self.text(&module[text].text));
        }
    }

    fn group<T>(&mut self, module: &Module, arms: &[glsl_opt_ir::Arm<T>], body: fn(&mut Self, &Module, &[T])) {
        for (index, arm) in arms.iter().enumerate() {
            self.begin_arm(index == 0, arm.condition.map(|text| &module[text].text[..]));
            body(self, module, &arm.body);
        }
        self.end_group();
    }

    fn text(&mut self, text: &str) {
        for line in text.lines() {
            let Some((directive, rest)) = directive(line) else {
                self.in_code.extend(words(line).map(String::from));
                continue;
            };
            let (name, body) = leading_word(rest);
            match directive {
                "if" | "elif" => self.begin_arm(directive == "if", Some(rest)),
                "ifdef" => self.begin_arm(true, Some(&format!("defined {name}"))),
                "ifndef" => self.begin_arm(true, Some(&format!("!defined {name}"))),
                "else" => self.begin_arm(false, None),
                "endif" => self.end_group(),
                "error" => self.push(Line::Error),
                "undef" => {
                    let name = self.id(name);
                    self.push(Line::Undefine(name));
                }
                "define" => {
                    self.in_code.extend(words(body).map(String::from));
                    let line = Line::Define(self.id(name), tokens(body, &mut |name| self.id(name)));
                    self.push(line);
                }
                _ => {}
            }
        }
    }

    fn id(&mut self, name: &str) -> MacroId {
        *self.ids.entry(name.into()).or_insert_with(|| {
            self.names.push(name.into());
            self.names.len() - 1
        })
    }

    fn push(&mut self, line: Line) {
        self.lines.push((line, self.current));
    }

    fn begin_arm(&mut self, is_first: bool, condition: Option<&str>) {
        let (group, parent) = match self.current.filter(|_| !is_first) {
            Some(earlier) => {
                self.arms[earlier].end = self.lines.len();
                (self.arms[earlier].group, self.arms[earlier].parent)
            }
            None => {
                self.groups.push(Vec::new());
                (self.groups.len() - 1, self.current)
            }
        };
        let condition = condition.map(|text| tokens(text, &mut |name| self.id(name)));
        self.current = Some(self.arms.len());
        self.groups[group].push(self.arms.len());
        self.push(Line::Arm(self.arms.len()));
        self.arms.push(Arm { condition, group, parent, end: 0 });
    }

    fn end_group(&mut self) {
        if self.current.is_some_and(|last| self.arms[last].condition.is_some()) {
            self.begin_arm(false, None);
        }
        if let Some(last) = self.current {
            self.arms[last].end = self.lines.len();
            self.current = self.arms[last].parent;
        }
    }
}

/// The name of the directive on `line`, and what follows it.
pub fn directive(line: &str) -> Option<(&str, &str)> {
    line.trim_start().strip_prefix('#').map(leading_word)
}

pub fn leading_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|it: char| it != '_' && !it.is_ascii_alphanumeric()).unwrap_or(text.len()))
}
