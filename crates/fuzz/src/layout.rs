//! Puts each statement of a shader on a line of its own.

pub fn lay_out(text: &str) -> String {
    let mut lines = Lines::default();
    for line in text.lines().map(str::trim) {
        if line.starts_with('#') {
            lines.end();
            lines.done += line;
            lines.done.push('\n');
        } else {
            line.chars().chain([' ']).for_each(|character| lines.push(character));
        }
    }
    lines.end();
    lines.done
}

#[derive(Default)]
struct Lines {
    done: String,
    current: String,
    braces: usize,
    parentheses: usize,
}

impl Lines {
    fn push(&mut self, character: char) {
        match character {
            '(' => self.parentheses += 1,
            ')' => self.parentheses = self.parentheses.saturating_sub(1),
            '}' => {
                self.end();
                self.braces = self.braces.saturating_sub(1);
            }
            ' ' if self.current.ends_with(' ') => return,
            ';' if self.current.trim().is_empty() && self.done.ends_with("}\n") => {
                self.done.insert(self.done.len() - 1, ';');
                return;
            }
            _ => {}
        }
        self.current.push(character);
        if self.parentheses == 0 && ";{}".contains(character) {
            self.end();
        }
        self.braces += usize::from(character == '{');
    }

    fn end(&mut self) {
        let line = self.current.trim();
        if !line.is_empty() {
            self.done += &format!("{}{line}\n", "    ".repeat(self.braces));
        }
        self.current.clear();
    }
}
