//! Statements and blocks.

use super::Generator;
use super::scope::{Access, VariableId};
use super::shape::STATEMENTS;
use super::types::Type;

impl Generator {
    pub(super) fn statement(&mut self) -> String {
        self.fuel -= 1;
        self.current.work += self.place.repeats;
        let depth = self.pick(&[0, 1, 1, 1, 2, 2, 3]);
        let attempt = |this: &mut Self| {
            this.end_expression();
            let ty = this.subject();
            this.expand_any(&STATEMENTS, ty, None)
        };
        let code = self.within(|place| place.depth = depth, |this| (0..20).find_map(|_| attempt(this)));
        self.end_expression();
        code.map_or_else(|| ";".into(), |code| code.text)
    }

    /// Often the type of a variable, so that it can be assigned.
    fn subject(&mut self) -> Type {
        let has_values = |ty: Type| ty.length.is_none() || self.dialect.has_array_values();
        let found = self.candidates(|_, variable| variable.access == Access::Writable && has_values(variable.ty));
        match self.pick_any(&found) {
            Some(id) if self.chance(50) => self.variables[id].ty,
            _ => self.any_type(),
        }
    }

    /// One that declares nothing, and so can stand without braces.
    pub(super) fn simple_statement(&mut self) -> String {
        self.end_expression();
        let ty = self.subject();
        let template = match ty.class() {
            _ if self.chance(15) => "$C;",
            "float" | "vec" | "int" | "ivec" => self.pick(&["$&T = $T;", "$&T += $~T;", "$&T -= $~T;"]),
            _ => "$&T = $T;",
        };
        let code = self.expand(template, ty, None).or_else(|| self.expand("$&f += $~f;", ty, None));
        let text = code.map_or_else(|| self.leaf(Type::FLOAT).text + ";", |code| code.text);
        self.end_expression();
        text
    }

    /// Statements whose variables end with them. The scope has the visible variables from `scope_start` on.
    pub(super) fn block(&mut self, may_shadow: bool, scope_start: usize) -> String {
        let outer = self.visible.len();
        let text = self.within(
            |place| (place.may_shadow, place.scope_start) = (may_shadow, scope_start),
            |this| {
                let count = if this.fuel > 0 { this.pick(&[1, 1, 2, 2, 3]) } else { 1 };
                let mut statements: Vec<String> = (0..count).map(|_| this.statement()).collect();
                statements.extend(this.pass_outward(outer));
                statements.join(" ")
            },
        );
        self.visible.truncate(outer);
        text
    }

    pub(super) fn counter(&mut self, ty: Type, may_shadow: bool) -> VariableId {
        let name = if may_shadow { self.shadowing_name() } else { self.fresh_name() };
        self.declare(&name, ty, Access::ReadOnly)
    }

    pub(super) fn loop_body(
        &mut self,
        counter: Option<VariableId>,
        count: u8,
        may_continue: bool,
        may_shadow: bool,
    ) -> String {
        let position = self.visible.iter().position(|&id| Some(id) == counter);
        let counter = counter.filter(|&id| self.variables[id].ty == Type::INT);
        let set_range = |this: &mut Self, below| counter.inspect(|&id| this.variables[id].below = below);
        set_range(self, Some(count));
        let body = self.within(
            |place| {
                place.repeats *= u32::from(count);
                (place.may_break, place.may_continue) = (true, may_continue);
            },
            |this| this.block(may_shadow, position.unwrap_or(this.visible.len())),
        );
        set_range(self, None);
        body
    }

    /// A float that depends on most of the unread values among the visible variables from `start` on.
    pub(super) fn unread_digest(&mut self, start: usize) -> Option<String> {
        let mut terms = Vec::new();
        for id in
            self.candidates(|id, variable| variable.access != Access::Input && self.visible[start..].contains(&id))
        {
            // What read the value may have been dead itself.
            let percent = if self.variables[id].unread { 92 } else { 15 };
            if self.chance(percent) {
                self.note_read(id);
                let name = self.variables[id].name.clone();
                terms.push(self.digest(&name, self.variables[id].ty));
            }
        }
        (!terms.is_empty()).then(|| terms.join(self.pick(&[" + ", " - ", " * 0.5 + "])))
    }

    /// Adds the unread values of a scope to a variable that outlives it.
    pub(super) fn pass_outward(&mut self, start: usize) -> Option<String> {
        let mut outer = self.writable(Type::FLOAT);
        outer.retain(|id| self.visible[..start].contains(id));
        let id = self.pick_any(&outer)?;
        let digest = self.unread_digest(start)?;
        let target = self.within(|place| place.depth = 0, |this| this.target_in(id, Type::FLOAT, true));
        self.end_expression();
        Some(format!("{target} += sin({digest});"))
    }

    pub(super) fn early_return(&mut self) -> String {
        self.end_expression();
        let value = self.current.result.map(|ty| format!(" {}", self.value(ty).text));
        self.current.returns_early = true;
        self.end_expression();
        format!("return{};", value.unwrap_or_default())
    }

    pub(super) fn directive_condition(&mut self) -> String {
        let conditions = [
            "#ifdef FLAG_A",
            "#ifdef FLAG_A",
            "#ifndef FLAG_A",
            "#ifdef FLAG_B",
            "#if defined(FLAG_A) && !defined(FLAG_B)",
            "#if defined FLAG_B || __VERSION__ < 300",
            "#ifdef GL_FRAGMENT_PRECISION_HIGH",
            "#ifndef GL_EXT_shader_texture_lod",
        ];
        format!("\n{}\n", self.pick(&conditions))
    }
}
