//! Parts of variables, to read or to write: members, elements and swizzles.

use super::scope::{Access, VariableId};
use super::types::{Base, Kind, Type};
use super::{Code, Generator};

impl Generator {
    /// Whether a value of type `from` has a part of type `to`.
    pub(super) fn contains(&self, from: Type, to: Type, writing: bool) -> bool {
        match (from.base, to.base) {
            _ if from == to => true,
            _ if from.is_aggregate() => self.parts(from).iter().any(|&part| self.contains(part, to, writing)),
            (_, Base::Vector(kind, size)) if to.length.is_none() => {
                from.kind() == kind && from.size() > 1 && (size <= from.size() || !writing)
            }
            _ => false,
        }
    }

    /// The selections that lead from `from` to a part that it [contains](Self::contains).
    pub(super) fn path(&mut self, from: Type, to: Type, writing: bool) -> String {
        let (step, next) = match (from.length, from.base) {
            _ if from == to && (to.class() != "vec" || self.chance(85)) => return String::new(),
            (Some(length), base) => (format!("[{}]", self.index(length)), Type::of(base)),
            (_, Base::Matrix(size)) => (format!("[{}]", self.index(size)), Type::vector(Kind::Float, size)),
            (_, Base::Struct(index)) => {
                let mut members = self.structs[index].members.clone();
                members.retain(|member| self.contains(member.1, to, writing));
                let (name, ty) = self.pick(&members);
                (format!(".{name}"), ty)
            }
            _ if to.size() == 1 && self.chance(15) => return format!("[{}]", self.index(from.size())),
            _ => return format!(".{}", self.swizzle(from.size(), to.size(), writing)),
        };
        step + &self.path(next, to, writing)
    }

    pub(super) fn swizzle(&mut self, from: u8, count: u8, distinct: bool) -> String {
        let alphabet = self.pick(&["xyzw", "xyzw", "xyzw", "rgba", "stpq"]);
        let mut lanes: Vec<char> = alphabet.chars().take(from.into()).collect();
        if count > from || !distinct && self.chance(30) {
            return (0..count).map(|_| self.pick(&lanes)).collect();
        }
        if count == 1 || self.chance(60) {
            self.rng.shuffle(&mut lanes);
        }
        lanes[..count.into()].iter().collect()
    }

    /// An index that is in range.
    pub(super) fn index(&mut self, length: u8) -> String {
        let counters = self.candidates(|_, variable| variable.below.is_some_and(|below| below <= length));
        if let Some(counter) = self.pick_any(&counters).filter(|_| !self.place.constant && self.chance(70)) {
            let name = self.variables[counter].name.clone();
            return if self.chance(80) { name } else { format!("{} - {name}", length - 1) };
        }
        if !self.dialect.is_modern() || self.place.constant || self.place.depth == 0 || self.chance(70) {
            return self.rng.u8(0..length).to_string();
        }
        let value = self.within(|place| place.depth = 1.min(place.depth - 1), |this| this.expression(Type::INT));
        match self.chance(50) {
            true => format!("clamp({}, 0, {})", value.text, length - 1),
            false => format!("({}) & {}", value.text, if length < 4 { 1 } else { 3 }),
        }
    }

    /// Prefers values that nothing has read yet, then recent ones.
    pub(super) fn read(&mut self, ty: Type) -> Option<Code> {
        let mut found = self.candidates(|_, variable| {
            (!self.place.constant || variable.access == Access::Constant) && self.contains(variable.ty, ty, false)
        });
        if self.chance(50) && found.iter().any(|&id| self.variables[id].unread) {
            found.retain(|&id| self.variables[id].unread);
        }
        let id = match self.pick_any(&found)? {
            // The first variable is the one that differs between invocations.
            _ if self.chance(12) => found[0],
            id => id.max(self.pick(&found)),
        };
        self.note_read(id);
        let variable = &self.variables[id];
        let magnitude = if variable.access == Access::Input && ty.kind() == Kind::Float { 1 } else { 2 };
        Some(Code { text: self.part_of(id, ty, false), magnitude })
    }

    pub(super) fn writable(&self, ty: Type) -> Vec<VariableId> {
        self.candidates(|id, variable| {
            variable.access == Access::Writable
                && (self.current.may_write_globals || !variable.is_global)
                && !self.pending_reads.contains(&id)
                && !self.pending_targets.contains(&id)
                && self.contains(variable.ty, ty, true)
        })
    }

    /// An l-value, which the rest of the expression leaves alone.
    pub(super) fn target(&mut self, ty: Type, is_also_read: bool) -> Option<String> {
        let id = self.pick_any(&self.writable(ty))?;
        Some(self.target_in(id, ty, is_also_read))
    }

    pub(super) fn target_in(&mut self, id: VariableId, ty: Type, is_also_read: bool) -> String {
        self.note_write(id);
        self.pending_targets.push(id);
        if is_also_read || self.variables[id].ty != ty {
            self.pending_reads.push(id);
        }
        self.part_of(id, ty, true)
    }

    fn part_of(&mut self, id: VariableId, ty: Type, writing: bool) -> String {
        let (name, whole) = (self.variables[id].name.clone(), self.variables[id].ty);
        // In ES, glslang allows only constant indices into a fragment output, even if that is a vector.
        let is_color = name == "color" || name == "gl_FragColor";
        name + &self.within(|place| place.constant |= is_color, |this| this.path(whole, ty, writing))
    }

    /// A float that depends on all of the value `name`.
    pub(super) fn digest(&mut self, name: &str, ty: Type) -> String {
        let parts: Vec<(String, Type)> = match (ty.length, ty.base) {
            (Some(length), base) => (0..length).map(|index| (format!("{name}[{index}]"), Type::of(base))).collect(),
            (_, Base::Struct(index)) => {
                let mut members = self.structs[index].members.clone();
                // A member that nothing reads can be removed.
                members.truncate(members.len() - usize::from(members.len() > 1 && self.chance(30)));
                members.iter().map(|(member, ty)| (format!("{name}.{member}"), *ty)).collect()
            }
            (_, Base::Matrix(size)) => vec![(format!("{name} * {}", weights(size)), Type::vector(Kind::Float, size))],
            (_, Base::Vector(Kind::Float, 1)) => return name.into(),
            (_, Base::Vector(_, 1)) => return format!("float({name})"),
            (_, Base::Vector(Kind::Float, size)) => return format!("dot({name}, {})", weights(size)),
            (_, Base::Vector(_, size)) => return format!("dot(vec{size}({name}), {})", weights(size)),
        };
        let terms: Vec<String> = parts.iter().map(|(name, ty)| self.digest(name, *ty)).collect();
        format!("({})", terms.join(" - "))
    }
}

/// They differ, so that swapped components show.
fn weights(size: u8) -> String {
    format!("vec{size}({})", ["0.5", "-0.25", "0.75", "0.125"][..size.into()].join(", "))
}
