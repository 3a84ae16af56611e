//! Default precisions, and the precision of each declaration.

use std::rc::Rc;

use glsl_opt_ir::*;

use crate::lower::{Entry, Lowerer};
use crate::syntax::ast;

/// The default for `float`, `int` and each opaque type that has been asked for or set.
type Table = Rc<Vec<(Type, Precision)>>;

pub struct Precisions {
    table: Table,
    /// For a type that is not in the table.
    initial: Initial,
    ambient_count: usize,
}

#[derive(Clone, Copy)]
enum Initial {
    /// The same for every type.
    All(Precision),
    /// As GLSL ES says for this stage.
    Es(Stage),
    /// The host may set any, or the text may be compiled for desktop, where no qualifier may be written.
    Ambient,
}

impl Precisions {
    pub fn new(target: &Target) -> Precisions {
        let initial = match target.stage {
            _ if !target.has_precision() => Initial::All(Precision::NONE),
            _ if target.versions.es.is_none() => Initial::All(Precision::HIGH),
            Some(stage) if target.closed && target.versions.desktop.is_none() => Initial::Es(stage),
            _ => Initial::Ambient,
        };
        Precisions { table: Table::default(), initial, ambient_count: 2 }
    }

    pub fn defaults(&self) -> Defaults {
        Defaults { float: self.default_for(Type::FLOAT), int: self.default_for(Type::INT) }
    }

    fn default_for(&self, ty: Type) -> Precision {
        self.default_in(&self.table, ty)
    }

    fn default_in(&self, table: &Table, ty: Type) -> Precision {
        if let Some(&(_, precision)) = table.iter().find(|entry| entry.0 == ty) {
            return precision;
        }
        match (self.initial, ty) {
            (Initial::All(precision), _) => precision,
            (Initial::Ambient, Type::FLOAT) => Precision::ambient(0),
            (Initial::Ambient, Type::INT) => Precision::ambient(1),
            (Initial::Ambient, _) => Precision::FOREIGN,
            (Initial::Es(Stage::Fragment), Type::FLOAT) => Precision::NONE,
            (Initial::Es(Stage::Fragment), Type::INT) => Precision::MEDIUM,
            (Initial::Es(_), Type::FLOAT | Type::INT | Type::Opaque(Opaque::AtomicCounter)) => Precision::HIGH,
            (Initial::Es(_), Type::Opaque(Opaque::Sampler(shape))) if is_low_by_default(shape) => Precision::LOW,
            (Initial::Es(_), Type::Opaque(Opaque::Sampler(_) | Opaque::Image(_))) => Precision::NONE,
            (Initial::Es(_), _) => Precision::FOREIGN,
        }
    }

    fn set(&mut self, ty: Type, precision: Precision) {
        let table = Rc::make_mut(&mut self.table);
        table.retain(|entry| entry.0 != ty);
        table.push((ty, precision));
    }

    /// Makes the default for `ty` one that is not known at build time.
    fn forget(&mut self, ty: Type) {
        let precision = if ty.is_basic() { Precision::ambient(self.ambient_count) } else { Precision::FOREIGN };
        self.ambient_count += usize::from(ty.is_basic());
        self.set(ty, precision);
    }

    pub fn knows_any(&self) -> bool {
        !matches!(self.initial, Initial::Ambient) || self.table.iter().any(|entry| entry.1.keyword().is_some())
    }

    /// After kept text that may hold a `precision` statement.
    pub fn forget_all(&mut self) {
        self.table = Table::default();
        self.initial = Initial::Ambient;
        self.forget(Type::FLOAT);
        self.forget(Type::INT);
    }

    pub fn snapshot(&self) -> Table {
        self.table.clone()
    }

    /// Goes back to a snapshot, and returns the state that this replaces.
    pub fn restore(&mut self, snapshot: Table) -> Table {
        std::mem::replace(&mut self.table, snapshot)
    }

    /// Joins the states in which the arms of a conditional end.
    pub fn merge(&mut self, arms: &[Table]) {
        let mut merged = Vec::new();
        for arm in arms {
            if Rc::ptr_eq(arm, &self.table) {
                continue;
            }
            for &(ty, precision) in arm.iter() {
                if !merged.iter().any(|&(other, _)| other == ty) {
                    let is_agreed = arms.iter().all(|other| self.default_in(other, ty) == precision);
                    merged.push((ty, is_agreed.then_some(precision)));
                }
            }
        }
        for (ty, agreed) in merged {
            match agreed {
                Some(precision) => self.set(ty, precision),
                None => self.forget(ty),
            }
        }
    }
}

fn is_low_by_default(shape: ImageShape) -> bool {
    matches!(shape.dimension, Dimension::D2 | Dimension::Cube | Dimension::External)
        && shape.sampled == ScalarKind::Float
        && !(shape.arrayed || shape.multisampled || shape.shadow)
}

impl Lowerer<'_> {
    /// The precision of something of type `ty` that is declared with `written`, which may be `NONE`.
    pub fn resolve_precision(&mut self, written: Precision, ty: Type, span: Span) -> Precision {
        let element = self.module.element_type(ty);
        if !self.module.target.has_precision() {
            return Precision::NONE;
        }
        if element.is_unknown() {
            return if written == Precision::NONE { Precision::FOREIGN } else { written };
        }
        if !self.module.takes_precision(ty) {
            let is_struct = matches!(element, Type::Struct(_)) && self.module.target.versions.desktop.is_none();
            if written.keyword().is_some() && (is_struct || element.scalar_kind() == Some(ScalarKind::Bool)) {
                self.error(span, format!("`{}` cannot have a precision qualifier", self.type_name(ty)));
            }
            return Precision::NONE;
        }
        if written != Precision::NONE {
            return written;
        }
        let class = match element {
            _ if element.is_float() => Type::FLOAT,
            _ if element.is_integer() => Type::INT,
            opaque => opaque,
        };
        match self.precisions.default_for(class) {
            Precision::NONE => self.missing_default(class, span),
            precision => precision,
        }
    }

    fn missing_default(&mut self, class: Type, span: Span) -> Precision {
        let is_certain = if class == Type::FLOAT { !self.guards.is_conditional() } else { !self.may_be_extended() };
        if is_certain {
            let name = self.type_name(class);
            let error = Diagnostic::error(span, format!("no precision is given for `{name}`"))
                .with_note(format!("GLSL ES has no default here; start the shader with `precision mediump {name};`"));
            self.report(error);
        }
        self.precisions.forget(class);
        self.precisions.default_for(class)
    }

    pub fn precision_statement<E: Entry>(
        &mut self,
        precision: Precision,
        specifier: &ast::TypeSpecifier,
        list: &mut Vec<E>,
    ) {
        let (ty, span) = (self.type_of(specifier), specifier.span);
        if !matches!(ty, Type::FLOAT | Type::INT | Type::UINT | Type::Opaque(_)) && !ty.is_unknown() {
            let error = Diagnostic::error(span, format!("`{}` cannot have a default precision", self.type_name(ty)))
                .with_note("only `float`, `int` and opaque types can");
            return self.report(error);
        }
        if !self.module.target.has_precision() {
            return;
        }
        match ty {
            Type::UINT => self.precisions.set(Type::INT, precision),
            _ if ty.is_unknown() => self.precisions.forget_all(),
            _ => self.precisions.set(ty, precision),
        }
        match &self.body {
            None => E::add_item(Item::Precision(ty, precision), list, &mut self.pending_items),
            // It cannot be resolved, or others depend on it. With no known default, every qualifier is printed.
            Some(body) if body.guard != self.guards.current || ty.is_unknown() || self.exposure.has_code => {
                let function = &mut self.module[body.function];
                function.defaults = Defaults { float: Precision::FOREIGN, int: Precision::FOREIGN };
                function.flags |= FuncFlags::OPEN_SCOPE;
                let text = format!("precision {} {};", precision.keyword().unwrap_or_default(), self.type_name(ty));
                list.push(E::text(self.module.texts.push(Text { text, kind: TextKind::Code, span }), span));
            }
            Some(_) => {}
        }
    }
}
