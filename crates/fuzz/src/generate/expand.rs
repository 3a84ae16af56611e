//! Fills the holes of one template, from left to right.

use super::expression::operand;
use super::scope::{Access, VariableId};
use super::types::{Base, Kind, Type};
use super::{Code, Generator};

/// After one of these, a hole may not be reached by every invocation.
const BRANCHES: [&str; 8] = ["?", "&&", "||", "if (", "for (", "while", "do ", "switch"];

struct Expansion {
    template: &'static str,
    subject: Type,
    /// The size of `V` and `W`, the length of `A`, and how often a loop runs.
    count: u8,
    other: Type,
    text: String,
    magnitude: u32,
    bindings: Vec<Binding>,
    counter: Option<VariableId>,
    /// Declared, and in scope from the next semicolon.
    initializing: Vec<VariableId>,
    /// Declared without a value, and in scope after the template.
    unassigned: Vec<VariableId>,
    /// The number of visible variables at each open brace.
    braces: Vec<usize>,
}

/// A numbered hole, which has the same text wherever it stands.
struct Binding {
    name: &'static str,
    code: Code,
    reads: Vec<VariableId>,
}

impl Generator {
    /// `given` is the text of `$T0`.
    pub(super) fn expand(&mut self, template: &'static str, subject: Type, given: Option<Code>) -> Option<Code> {
        let mut expansion = Expansion {
            template,
            subject,
            count: self.rng.u8(2..5),
            other: self.element_type(),
            text: String::new(),
            magnitude: 0,
            bindings: given.map(|code| Binding { name: "T0", code, reads: Vec::new() }).into_iter().collect(),
            counter: None,
            initializing: Vec::new(),
            unassigned: Vec::new(),
            braces: Vec::new(),
        };
        let visible = self.visible.len();
        if self.within(|_| (), |this| this.fill(&mut expansion)).is_none() {
            self.visible.truncate(visible);
            return None;
        }
        self.visible.retain(|&id| Some(id) != expansion.counter);
        self.visible.append(&mut expansion.unassigned);
        Some(Code { text: expansion.text, magnitude: expansion.magnitude.max(1) })
    }

    fn fill(&mut self, expansion: &mut Expansion) -> Option<()> {
        let mut rest = expansion.template;
        while let Some((text, hole)) = rest.split_once('$') {
            self.copy(text, expansion);
            let modifier = hole.chars().next().filter(|first| "~#=&@+!':".contains(*first));
            let hole = &hole[usize::from(modifier.is_some())..];
            let name;
            (name, rest) = hole.split_at(1 + usize::from(hole[1..].starts_with(|next: char| next.is_ascii_digit())));
            let filling = match expansion.type_of(name) {
                Some(ty) => self.typed_hole(modifier, name, ty, rest, expansion)?,
                None => self.special_hole(name, rest, expansion)?,
            };
            expansion.text += &filling;
        }
        self.copy(rest, expansion);
        Some(())
    }

    /// Follows what the fixed text does to scopes and control flow.
    fn copy(&mut self, text: &str, expansion: &mut Expansion) {
        self.place.in_branch |= BRANCHES.iter().any(|word| text.contains(word));
        self.place.may_break |= text.contains("switch");
        for byte in text.bytes().filter(|byte| b";{}".contains(byte)) {
            self.end_expression();
            self.visible.append(&mut expansion.initializing);
            match byte {
                b'{' => expansion.braces.push(self.visible.len()),
                b'}' => self.visible.truncate(expansion.braces.pop().expect("braces balance")),
                _ => {}
            }
        }
        expansion.text += &text.replace("\\n", "\n");
    }

    fn typed_hole(
        &mut self,
        modifier: Option<char>,
        name: &'static str,
        ty: Type,
        rest: &str,
        expansion: &mut Expansion,
    ) -> Option<String> {
        let code = match (modifier, expansion.bindings.iter().find(|binding| binding.name == name)) {
            (Some('\''), _) => return Some(self.type_name(ty)),
            (Some(':'), _) => return Some(self.qualified(ty)),
            (_, Some(binding)) => {
                self.pending_reads.extend(&binding.reads);
                binding.code.clone()
            }
            _ if name.len() == 1 => self.new_code(modifier, ty, rest, false, expansion)?,
            _ => {
                let before = (self.pending_reads.len(), self.pending_targets.len());
                let code = self.within(
                    |place| place.no_effects = true,
                    |this| this.new_code(modifier, ty, rest, true, expansion),
                )?;
                let reads = [&self.pending_reads[before.0..], &self.pending_targets[before.1..]].concat();
                expansion.bindings.push(Binding { name, code: code.clone(), reads });
                code
            }
        };
        if ty.kind() != Kind::Bool && modifier != Some('~') {
            expansion.magnitude += code.magnitude;
        }
        let is_opened = ["(", "[", ", ", " = ", "+= ", "-= ", "*= "].iter().any(|end| expansion.text.ends_with(end));
        Some(if is_opened && rest.starts_with([')', ']', ',', ';']) { code.text } else { operand(&code.text) })
    }

    fn new_code(
        &mut self,
        modifier: Option<char>,
        ty: Type,
        rest: &str,
        is_numbered: bool,
        expansion: &mut Expansion,
    ) -> Option<Code> {
        let plain = |text| Some(Code { text, magnitude: 2 });
        match modifier {
            Some('~') => Some(self.at_most(1, ty)),
            Some('#') => Some(Code { text: self.literal(ty), magnitude: 1 }),
            Some('=') => Some(self.constant(ty)),
            Some('@') => self.read(ty),
            Some('&') => plain(self.target(ty, !rest.starts_with(" = "))?),
            Some(declaration) => {
                let name = if is_numbered { self.fresh_name() } else { self.shadowing_name() };
                let id = self.variable(&name, ty, if declaration == '!' { Access::Constant } else { Access::Writable });
                // A template that names it again also reads it.
                self.variables[id].unread = !is_numbered || self.chance(40);
                if rest.starts_with(" = ") {
                    expansion.initializing.push(id);
                } else if expansion.braces.is_empty() {
                    expansion.unassigned.push(id);
                }
                self.pending_targets.push(id);
                plain(name)
            }
            None if expansion.template.contains(';') => Some(self.value(ty)),
            None => Some(self.expression(ty)),
        }
    }

    fn special_hole(&mut self, name: &str, rest: &str, expansion: &mut Expansion) -> Option<String> {
        let (count, size) = (expansion.count, expansion.subject.size());
        // Later text of the template would name the wrong variable after a declaration that shadows.
        let is_whole_scope = expansion.text.ends_with("{ ") && rest.starts_with(" }");
        Some(match name {
            "*" => self.block(is_whole_scope, self.visible.len()),
            "L" | "l" => self.loop_body(expansion.counter, count, name == "L", is_whole_scope),
            "k" | "K" => {
                let ty = if name == "k" { Type::INT } else { Type::FLOAT };
                // A numbered hole from before the loop could name what the counter shadows.
                let may_shadow = expansion.template.starts_with("for");
                let id = *expansion.counter.get_or_insert_with(|| self.counter(ty, may_shadow));
                self.variables[id].name.clone()
            }
            "n" => count.to_string(),
            "m" => (count - 1).to_string(),
            "x" => self.index(size),
            "j" => self.index(count),
            "y" => self.swizzle(size, size, true),
            "z" => self.swizzle(4, size, false),
            "t" => format!("{}({}", if self.dialect.is_modern() { "texture" } else { "texture2D" }, self.sampler?),
            "S" => self.simple_statement(),
            "C" => self.any_call()?,
            "R" => self.early_return(),
            "D" => self.directive_condition(),
            "E" => self.list(0..count, |this, _| this.value(expansion.subject).text),
            _ => panic!("`${name}` is not a hole, in {}", expansion.template),
        })
    }
}

impl Expansion {
    fn type_of(&self, hole: &str) -> Option<Type> {
        let (kind, size) = (self.subject.kind(), self.subject.size());
        let kinds = [Kind::Float, Kind::Int, Kind::Uint, Kind::Bool];
        let letter = hole.chars().next()?;
        Some(match letter {
            'T' => self.subject,
            'X' => self.other,
            'A' => self.subject.array(self.count),
            'M' => Type::of(Base::Matrix(if size > 1 { size } else { self.count })),
            'V' => Type::vector(Kind::Float, self.count),
            'W' => Type::vector(kind, self.count),
            'F' | 'I' | 'U' | 'B' => Type::vector(kinds["FIUB".find(letter)?], size),
            'f' | 'i' | 'u' | 'b' => Type::vector(kinds["fiub".find(letter)?], 1),
            _ => Type::vector(kind, "spqr".find(letter)? as u8 + 1),
        })
    }
}
