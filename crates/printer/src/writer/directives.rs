//! Kept text and kept conditionals.

use glsl_opt_ir::{Arm, TextId, TextKind};

use super::Writer;
use crate::precision::InForce;

impl<'m> Writer<'m> {
    pub(super) fn text(&mut self, id: TextId) {
        let kept = &self.module[id];
        let text = kept.text.strip_prefix('\n');
        if text.is_some() || kept.text.trim_start().starts_with('#') {
            self.end_line();
        } else if kept.kind != TextKind::Fragment {
            self.line();
        }
        self.token(text.unwrap_or(&kept.text));
        if kept.may_set_precision() {
            self.defaults = InForce::UNKNOWN;
        }
        let last_line = kept.text.rsplit('\n').next().unwrap_or_default();
        if last_line.trim_start().starts_with('#') || last_line.contains("//") {
            self.put("\n");
        }
    }

    pub(super) fn directive(&mut self, name: &str, rest: &str) {
        self.end_line();
        self.put(name);
        // A host puts digits in the place of `{N}`.
        if rest.starts_with('{') {
            self.put(" ");
        }
        if !rest.is_empty() {
            self.space();
            self.token(rest);
        }
        self.put("\n");
    }

    pub(super) fn conditional<T>(&mut self, arms: &'m [Arm<T>], mut write: impl FnMut(&mut Self, &'m [T])) {
        let Some(last) = arms.iter().rposition(|arm| !arm.body.is_empty()) else { return };
        for (index, arm) in arms[..=last].iter().enumerate() {
            let condition = arm.condition.map(|text| self.module[text].text.as_str());
            match (index, condition) {
                (0, _) => self.opening_directive(condition.unwrap_or("1")),
                (_, Some(condition)) => self.directive("#elif", condition),
                (_, None) => self.directive("#else", ""),
            }
            write(self, &arm.body);
        }
        self.directive("#endif", "");
    }

    fn opening_directive(&mut self, condition: &str) {
        match (tested_macro(condition), condition.strip_prefix('!').and_then(tested_macro)) {
            (Some(name), _) => self.directive("#ifdef", name),
            (_, Some(name)) => self.directive("#ifndef", name),
            _ => self.directive("#if", condition),
        }
    }
}

/// `A`, if the whole condition is `defined(A)`.
fn tested_macro(condition: &str) -> Option<&str> {
    let operand = condition.strip_prefix("defined")?;
    let name = operand.strip_prefix(' ').or_else(|| operand.strip_prefix('(')?.strip_suffix(')'))?;
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_').then_some(name)
}
