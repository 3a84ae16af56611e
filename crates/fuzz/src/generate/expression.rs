//! Expressions of a given type.

use super::shape::{EXPRESSIONS, TAMERS};
use super::types::{Base, Kind, Type};
use super::{Code, Generator};

/// The largest estimated magnitude that is stored or passed on as it is.
const TAME: u32 = 4;

impl Generator {
    pub(super) fn expression(&mut self, ty: Type) -> Code {
        if self.place.depth == 0 || self.chance(20) {
            return self.leaf(ty);
        }
        self.within(|place| place.depth -= 1, |this| this.compound(ty)).unwrap_or_else(|| self.leaf(ty))
    }

    fn compound(&mut self, ty: Type) -> Option<Code> {
        if self.chance(30)
            && let Some(call) = self.call_giving(ty)
        {
            return Some(call);
        }
        if ty.is_aggregate() && self.chance(70) {
            return Some(Code { text: self.construct(ty, |this, part| this.value(part).text), magnitude: 2 });
        }
        (0..3).find_map(|_| self.expand_any(&EXPRESSIONS, ty, None))
    }

    pub(super) fn leaf(&mut self, ty: Type) -> Code {
        if let Some(read) = self.chance(80).then(|| self.read(ty)).flatten() {
            return read;
        }
        // Without this, few conditions and integers would depend on the inputs.
        if !self.place.constant && matches!(ty.class(), "bool" | "int") && self.chance(70) {
            let value = self.read(Type::FLOAT).map_or_else(|| "0.5".into(), |code| code.text);
            let constant = self.pick(&["0.31", "0.45", "0.6", "0.7"]);
            let text = match ty.kind() {
                Kind::Bool => format!("{value} {} {constant}", self.pick(&["<", ">", "<=", ">="])),
                _ => format!("int(sin({value}) * 4.0 + {constant})"),
            };
            return Code { text, magnitude: 2 };
        }
        Code { text: self.literal(ty), magnitude: 1 }
    }

    /// An expression that is small enough to keep.
    pub(super) fn value(&mut self, ty: Type) -> Code {
        self.at_most(TAME, ty)
    }

    pub(super) fn at_most(&mut self, magnitude: u32, ty: Type) -> Code {
        let code = self.expression(ty);
        if code.magnitude <= magnitude || ty.kind() == Kind::Bool || ty.is_aggregate() {
            return code;
        }
        self.expand_any(&TAMERS, ty, Some(code)).expect("every numeric type has a tamer")
    }

    pub(super) fn constant(&mut self, ty: Type) -> Code {
        self.within(
            |place| (place.constant, place.no_effects, place.no_calls) = (true, true, true),
            |this| this.value(ty),
        )
    }

    pub(super) fn literal(&mut self, ty: Type) -> String {
        let count = match ty.base {
            _ if ty.is_aggregate() => return self.construct(ty, Self::literal),
            Base::Vector(kind, 1) => return self.scalar_literal(kind),
            Base::Matrix(2) => 4,
            Base::Matrix(_) => 1,
            _ => ty.size(),
        };
        let kind = if self.chance(10) { Kind::Int } else { ty.kind() };
        let kind = if ty.kind() == Kind::Uint { Kind::Uint } else { kind };
        let first = self.scalar_literal(kind);
        let arguments = match self.rng.u8(0..10) {
            0..3 => first,
            3 => self.list(0..count, |_, _| first.clone()),
            _ => self.list(0..count, |this, _| this.scalar_literal(kind)),
        };
        format!("{}({arguments})", self.type_name(ty))
    }

    fn scalar_literal(&mut self, kind: Kind) -> String {
        let choices: &[&str] = match kind {
            Kind::Float => &[
                "0.0",
                "0.0",
                "1.0",
                "1.0",
                "1.",
                "-1.0",
                "2.0",
                "0.5",
                ".5",
                "-0.5",
                "0.25",
                "0.75",
                "1.5",
                "-1.25",
                "0.125",
                "0.1",
                "0.3",
                "-0.7",
                "1e-1",
                "12.5e-2",
                "0.8125",
                "1.5707964",
                "0.33333334",
                "0.001",
            ],
            Kind::Int => &["0", "0", "1", "1", "2", "2", "3", "-1", "-2", "0x2", "03"],
            Kind::Uint => &["0u", "1u", "1u", "2u", "3U", "0x4u"],
            Kind::Bool => &["true", "false"],
        };
        self.pick(choices).into()
    }
}

/// `text`, in parentheses unless it binds as tightly as a name.
pub fn operand(text: &str) -> String {
    let mut depth = 0;
    let is_loose = text.bytes().any(|byte| {
        depth += i32::from(b"([".contains(&byte)) - i32::from(b")]".contains(&byte));
        depth == 0 && b" +-!~".contains(&byte)
    });
    if is_loose { format!("({text})") } else { text.into() }
}
