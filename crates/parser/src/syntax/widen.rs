//! Making kept directives fit the tree.
//!
//! A directive can be a marker only between two statements, and a group only if each arm is whole statements.
//! Otherwise the smallest run of statements around it becomes one piece of text:
//!
//! ```glsl
//! #ifdef A
//! if (c)
//! #endif
//! x = 1.;
//! ```

use glsl_opt_ir::{Interner, Span};

use super::extent::{ArmChoice, extent, is_whole_statements};
use crate::limits;
use crate::text::{Flags, Kind, Spacing, Token, Writer};

#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    Items,
    Statements,
    Members,
}

/// The tokens do not form the construct that was expected.
struct Cut;

struct Widener<'a> {
    tokens: &'a [Token],
    names: &'a mut Interner,
    at: usize,
    depth: usize,
    /// Runs of tokens to replace by text, in order.
    texts: Vec<(std::ops::Range<usize>, Kind)>,
    /// How many more tokens may be searched for the end of a run. This keeps the time linear.
    budget: usize,
}

fn needs_care(token: &Token) -> bool {
    token.kind.is_kept() || token.flags.contains(Flags::OPAQUE)
}

/// `None` if nothing needs to change. What cannot be made to fit is left for the grammar to reject.
pub fn widen(tokens: &[Token], is_statements: bool, spacing: Spacing, names: &mut Interner) -> Option<Vec<Token>> {
    let last = tokens.iter().rposition(needs_care)?;
    let mut widener = Widener { tokens, names, at: 0, depth: 0, texts: Vec::new(), budget: 16 * tokens.len() };
    let list = if is_statements { List::Statements } else { List::Items };
    while widener.at <= last && widener.entry(list, true).is_ok() {}
    (!widener.texts.is_empty()).then(|| widener.replaced(spacing))
}

impl Widener<'_> {
    fn kind(&self) -> Kind {
        self.tokens.get(self.at).map_or(Kind::End, |token| token.kind)
    }

    fn word(&self) -> &str {
        self.tokens.get(self.at).map_or("", |token| token.word(self.names))
    }

    fn list(&mut self, list: List, takes_labels: bool) -> Result<(), Cut> {
        while !matches!(self.kind(), Kind::End | Kind::RightBrace | Kind::Elif | Kind::Else | Kind::Endif) {
            self.entry(list, takes_labels)?;
        }
        Ok(())
    }

    /// One statement, group or kept line. If it is cut, it is widened to text.
    fn entry(&mut self, list: List, takes_labels: bool) -> Result<(), Cut> {
        let (start, texts, depth) = (self.at, self.texts.len(), self.depth);
        let is_label = matches!(self.word(), "case" | "default");
        if depth > 3 * limits::NESTING + limits::CHAIN || is_label && !takes_labels {
            return Err(Cut);
        }
        self.depth += 1;
        let outcome = match self.kind() {
            Kind::If => self.group(list),
            kind if kind.is_kept() && !kind.is_conditional() => {
                let is_whole = is_whole_statements(&self.tokens[self.at], self.names);
                self.at += 1;
                if is_whole && self.word() != "else" { Ok(()) } else { Err(Cut) }
            }
            _ => self.statement(list),
        };
        self.depth = depth;
        if outcome.is_ok() {
            return Ok(());
        }
        self.texts.truncate(texts);
        let choices: &[_] = if depth == 0 { &[ArmChoice::First, ArmChoice::Last] } else { &[ArmChoice::Agreed] };
        let end = choices.iter().find_map(|&choice| extent(self.tokens, start, choice, self.names, &mut self.budget));
        let run = start..end.ok_or(Cut)?;
        // A fault that involves no directive is the grammar's to report.
        if self.tokens[run.clone()].iter().any(needs_care) {
            let is_unseen =
                |token: &Token| token.kind == Kind::Unseen || token.flags.intersects(Flags::UNSEEN | Flags::HOSTS_CALL);
            let kind = if self.tokens[run.clone()].iter().any(is_unseen) { Kind::Unseen } else { Kind::Code };
            // The members of a struct must be known by name, so there the whole declaration becomes text.
            if list == List::Members {
                return Err(Cut);
            }
            self.texts.push((run.clone(), kind));
        }
        self.at = run.end;
        Ok(())
    }

    fn group(&mut self, list: List) -> Result<(), Cut> {
        loop {
            let kind = self.kind();
            if !kind.is_conditional() {
                return Err(Cut);
            }
            if list == List::Members {
                self.texts.push((self.at..self.at + 1, Kind::Inert));
            }
            self.at += 1;
            if kind == Kind::Endif {
                return if self.word() == "else" { Err(Cut) } else { Ok(()) };
            }
            self.list(list, false)?;
        }
    }

    fn statement(&mut self, list: List) -> Result<(), Cut> {
        if self.tokens.get(self.at).is_none_or(needs_care) || self.depth > 3 * limits::NESTING + limits::CHAIN {
            return Err(Cut);
        }
        match self.word() {
            "else" => Err(Cut),
            word @ ("if" | "for" | "while" | "switch") => {
                let is_if = word == "if";
                self.at += 1;
                self.brackets()?;
                self.body()?;
                if is_if { self.else_part() } else { Ok(()) }
            }
            "do" => {
                self.at += 1;
                self.body()?;
                self.simple(Kind::Semicolon, list)
            }
            "case" | "default" if list == List::Statements => self.simple(Kind::Colon, list),
            _ if self.kind() == Kind::LeftBrace => self.braces(List::Statements),
            _ if self.kind() == Kind::LeftBracket => self.brackets().and_then(|()| self.body()),
            _ => self.simple(Kind::Semicolon, list),
        }
    }

    fn body(&mut self) -> Result<(), Cut> {
        self.depth += 1;
        self.statement(List::Statements)?;
        self.depth -= 1;
        Ok(())
    }

    fn else_part(&mut self) -> Result<(), Cut> {
        if self.word() == "else" {
            self.at += 1;
            return self.body();
        }
        if super::extent::is_before_else(self.tokens, self.at, self.names) { Err(Cut) } else { Ok(()) }
    }

    fn braces(&mut self, list: List) -> Result<(), Cut> {
        self.at += 1;
        self.list(list, true)?;
        let is_closed = self.kind() == Kind::RightBrace;
        self.at += 1;
        if is_closed { Ok(()) } else { Err(Cut) }
    }

    /// Skips one pair of brackets, which may hold no directive.
    fn brackets(&mut self) -> Result<(), Cut> {
        let mut depth = 0;
        loop {
            let token = self.tokens.get(self.at).filter(|token| !needs_care(token)).ok_or(Cut)?;
            depth += i32::from(token.kind.opens()) - i32::from(token.kind.closes());
            self.at += 1;
            if depth <= 0 {
                return if depth == 0 && token.kind.closes() { Ok(()) } else { Err(Cut) };
            }
        }
    }

    /// A declaration, an expression, a label or a function.
    fn simple(&mut self, end: Kind, list: List) -> Result<(), Cut> {
        let mut previous = Kind::End;
        loop {
            let token =
                self.tokens.get(self.at).filter(|token| !needs_care(token) && !token.kind.closes()).ok_or(Cut)?;
            match token.kind {
                Kind::LeftBrace if previous == Kind::RightParen && list == List::Items => {
                    return self.braces(List::Statements);
                }
                Kind::LeftBrace if previous == Kind::Name => self.braces(List::Members)?,
                kind if kind.opens() => self.brackets()?,
                _ => self.at += 1,
            }
            previous = self.tokens[self.at - 1].kind;
            if previous == end {
                return Ok(());
            }
        }
    }

    fn replaced(self, spacing: Spacing) -> Vec<Token> {
        let (mut output, mut copied) = (Vec::with_capacity(self.tokens.len()), 0);
        for (run, kind) in self.texts {
            let (tokens, mut writer) = (&self.tokens[run.clone()], Writer::new(spacing == Spacing::ForHosts));
            tokens.iter().for_each(|token| writer.token(token, self.names));
            if spacing == Spacing::None {
                writer.close_gaps_after_calls();
            }
            let has_own_line = |it: &Token| it.flags.contains(Flags::ALONE) || it.text(self.names).starts_with('\n');
            let edge = |token: &Token| if has_own_line(token) { "\n" } else { "" };
            let text = format!("{}{}{}", edge(&tokens[0]), writer.finish(), edge(&tokens[tokens.len() - 1]));
            let start = tokens[0].span.start;
            let span = Span { start, end: tokens[tokens.len() - 1].span.end.max(start) };
            output.extend(&self.tokens[copied..run.start]);
            output.push(Token::new(kind, self.names.intern(&text), span));
            copied = run.end;
        }
        output.extend(&self.tokens[copied..]);
        output
    }
}
