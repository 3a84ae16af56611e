//! The IR as text, for `--emit ir`: a line for each statement, and expressions in prefix form with their types.
//!
//! ```text
//! function main#0(): void [DEFINED | ENTRY | EXPOSED]
//!   declare half#1: highp float Local = (* <highp float> time#0 0.5)
//! ```

use crate::*;

pub fn dump(module: &Module) -> String {
    let mut dumper = Dumper { module, text: String::new(), depth: 0 };
    let stage = module.target.stage.map_or("any stage".into(), |stage| format!("{stage:?}"));
    let version = module.version_directive.as_deref().unwrap_or("not given");
    dumper.line(format!("{:?}, {stage}, version {version}", module.kind));
    module.items.iter().for_each(|item| dumper.item(item));
    dumper.text
}

struct Dumper<'m> {
    module: &'m Module,
    text: String,
    depth: usize,
}

fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

fn flag_list<F: bitflags::Flags>(flags: F) -> String {
    let names = joined(flags.iter_names().map(|(name, _)| name.into()), " | ");
    if names.is_empty() { names } else { format!("[{names}]") }
}

impl Dumper<'_> {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend(std::iter::repeat_n("  ", self.depth).chain([line.as_ref().trim_end(), "\n"]));
    }

    fn nested<T>(&mut self, head: impl AsRef<str>, body: &[T], each: fn(&mut Self, &T)) {
        self.line(head);
        self.depth += 1;
        body.iter().for_each(|element| each(self, element));
        self.depth -= 1;
    }

    fn arms<T>(&mut self, arms: &[Arm<T>], each: fn(&mut Self, &T)) {
        for (index, arm) in arms.iter().enumerate() {
            let keyword = if index == 0 { "#if" } else { "#elif" };
            let head = arm.condition.map_or("#else".into(), |text| format!("{keyword} {}", self.module[text].text));
            self.nested(head, &arm.body, each);
        }
    }

    fn item(&mut self, item: &Item) {
        match *item {
            Item::Variable(variable, value) => self.declaration(variable, value),
            Item::Struct(id) => self.definition(id),
            Item::ForwardReference(id) => self.line(format!("forward {}", &self.module[self.module[id].name])),
            Item::Prototype(id) => self.line(format!("prototype {}", self.signature(id))),
            Item::Function(id) => {
                self.nested(format!("function {}", self.signature(id)), &self.module[id].body, Self::stmt);
            }
            Item::Precision(ty, precision) => self.line(format!("precision {}", self.ty(ty, precision))),
            Item::Qualify(ref qualifiers, ref variables) => {
                let variables = joined(variables.iter().map(|&variable| self.name(variable)), ", ");
                self.line(format!("qualify {} {variables}", self.qualifiers(qualifiers)));
            }
            Item::Conditional(ref arms) => self.arms(arms, Self::item),
            Item::Text(text) => self.line(self.kept(text)),
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        if let Some(text) = stmt.attributes {
            self.line(format!("[[{}]]", self.module[text].text));
        }
        match stmt.kind {
            StmtKind::Declare(variable, value) => self.declaration(variable, value),
            StmtKind::Struct(id) => self.definition(id),
            StmtKind::Expr(expr) => self.line(self.expr(expr)),
            StmtKind::Block(ref block) => self.nested("block", block, Self::stmt),
            StmtKind::If { condition, ref then, ref otherwise } => {
                self.nested(format!("if {}", self.expr(condition)), then, Self::stmt);
                if !otherwise.is_empty() {
                    self.nested("else", otherwise, Self::stmt);
                }
            }
            StmtKind::Loop(ref looped) => {
                self.nested("loop", &looped.init, Self::stmt);
                let test = if looped.tests_last { "repeat while" } else { "while" };
                let labelled = [(test, looped.condition), ("step", looped.step)];
                let parts =
                    labelled.into_iter().filter_map(|(word, expr)| Some(format!("{word} {}", self.expr(expr?))));
                self.nested(format!("body {}", joined(parts, " ")), &looped.body, Self::stmt);
            }
            StmtKind::Switch { selector, ref cases } => {
                self.nested(format!("switch {}", self.expr(selector)), cases, |dumper, case| {
                    let label = case.label.map_or("default".into(), |label| format!("case {}", dumper.expr(label)));
                    dumper.nested(label, &case.body, Self::stmt);
                });
            }
            StmtKind::Return(value) => self.line(format!("return {}", value.map_or(String::new(), |v| self.expr(v)))),
            StmtKind::Break => self.line("break"),
            StmtKind::Continue => self.line("continue"),
            StmtKind::Terminate(termination) => self.line(format!("terminate {termination:?}")),
            StmtKind::Conditional(ref arms) => self.arms(arms, Self::stmt),
            StmtKind::Text(text) => self.line(self.kept(text)),
        }
    }

    fn declaration(&mut self, variable: VarId, value: Option<ExprId>) {
        let value = value.map_or(String::new(), |value| format!(" = {}", self.expr(value)));
        self.line(format!("declare {}{value}", self.variable(variable)));
        if let Type::Struct(id) = self.module.element_type(self.module[variable].ty)
            && self.module[id].kind == StructKind::Block
        {
            self.definition(id);
        }
    }

    fn definition(&mut self, id: StructId) {
        let definition = &self.module[id];
        let keyword = if definition.kind == StructKind::Plain { "struct" } else { "members of" };
        let head = format!("{keyword} {}{id:?}", &self.module[definition.name]);
        self.nested(head, &definition.members, |dumper, member| {
            let (ty, qualifiers) = (dumper.ty(member.ty, member.precision), dumper.qualifiers(&member.qualifiers));
            dumper.line(format!("{}: {ty} {qualifiers}", &dumper.module[member.name]));
        });
    }

    fn signature(&self, id: FuncId) -> String {
        let function = &self.module[id];
        let parameters = joined(function.parameters.iter().map(|&parameter| self.variable(parameter)), ", ");
        let result = self.ty(function.result, function.result_precision);
        format!("{}{id:?}({parameters}): {result} {}", &self.module[function.name], flag_list(function.flags))
    }

    fn name(&self, id: VarId) -> String {
        format!("{}{id:?}", &self.module[self.module[id].name])
    }

    fn variable(&self, id: VarId) -> String {
        let Variable { ty, precision, storage, flags, ref qualifiers, .. } = self.module[id];
        let facts = [self.ty(ty, precision), format!("{storage:?}"), self.qualifiers(qualifiers), flag_list(flags)];
        format!("{}: {}", self.name(id), joined(facts, " "))
    }

    fn ty(&self, ty: Type, precision: Precision) -> String {
        let unnamed = if precision == Precision::NONE { "" } else { "hostp" };
        joined([precision.keyword().unwrap_or(unnamed).into(), self.module.describe_type(ty)], " ")
    }

    fn qualifiers(&self, qualifiers: &Qualifiers) -> String {
        let layout = qualifiers.layout.iter().map(|item| {
            let value = item.value.map_or(String::new(), |value| format!("={}", self.expr(value)));
            format!("layout({}{value})", &self.module[item.name])
        });
        joined(layout.chain(qualifiers.words.iter().map(|&word| self.module[word].into())), " ")
    }

    fn kept(&self, id: TextId) -> String {
        format!("text {:?} {:?}", self.module[id].kind, self.module[id].text)
    }

    fn expr(&self, expr: ExprId) -> String {
        let mut text = String::new();
        self.write_expr(&mut text, expr);
        text
    }

    fn write_expr(&self, text: &mut String, expr: ExprId) {
        let (module, node) = (self.module, &self.module[expr]);
        let head = match node.op {
            Op::Constant(id) => return text.push_str(&self.constant(&module[id])),
            Op::Variable(id) => return text.push_str(&self.name(id)),
            Op::Binary(op) => op.symbol().into(),
            Op::Assign(op) => format!("{}=", op.map_or("", BinaryOp::symbol)),
            Op::Unary(op) => format!("{op:?}"),
            Op::Step(op) => format!("{op:?}"),
            Op::Swizzle(swizzle) => {
                let letters = swizzle.lanes().iter().map(|&lane| char::from(b"xyzw"[usize::from(lane)]));
                std::iter::once('.').chain(letters).collect()
            }
            Op::Builtin(builtin) => builtin.name().into(),
            Op::Call(id) => format!("{}{id:?}", &module[module[id].name]),
            Op::UnknownCall(name) => format!("UnknownCall {}", &module[name]),
            Op::UnknownField(name) => format!("UnknownField {}", &module[name]),
            Op::Field(index) => format!("Field {index}"),
            Op::Text(id) => self.kept(id),
            other => format!("{other:?}"),
        };
        text.push_str(&format!("({head} <{}>", self.ty(node.ty, node.precision)));
        for &operand in &node.operands {
            text.push(' ');
            self.write_expr(text, operand);
        }
        text.push(')');
    }

    fn constant(&self, value: &Value) -> String {
        let parts = value.parts.iter().map(|part| match *part {
            Scalar::Bool(value) => value.to_string(),
            Scalar::Int(value) => value.to_string(),
            Scalar::Uint(value) => format!("{value}u"),
            Scalar::Float(wide) if value.ty.scalar_kind() == Some(ScalarKind::Double) => format!("{wide:?}"),
            Scalar::Float(wide) => format!("{:?}", wide as f32),
        });
        match (value.ty, joined(parts, ", ")) {
            (Type::BOOL | Type::INT | Type::UINT | Type::FLOAT, part) => part,
            (ty, parts) => format!("{}({parts})", self.module.describe_type(ty)),
        }
    }
}
