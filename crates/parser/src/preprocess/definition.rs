//! One `#define`.

use glsl_opt_ir::{Diagnostic, Interner, Span, Symbol};

use crate::text::{Flags, Kind, Lexeme, Spacing, Token, Writer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Compiler,
    Option,
    Prelude,
    Source,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: Symbol,
    pub parameters: Option<Vec<Symbol>>,
    pub body: Vec<Token>,
    /// Of its name.
    pub span: Span,
    pub origin: Origin,
}

/// Finding a parameter takes time in step with their number.
const MOST_PARAMETERS: usize = 256;

impl Definition {
    /// Reads the tokens after `#define`.
    pub fn read(
        line: &[Lexeme],
        directive: Span,
        span_of: impl Fn(&Lexeme) -> Span,
        origin: Origin,
        names: &mut Interner,
    ) -> Result<Definition, Box<Diagnostic>> {
        let error =
            |at: Option<&Lexeme>, message: &str| Diagnostic::error(at.map_or(directive, &span_of), message).into();
        let Some((name, mut rest)) = line.split_first().filter(|(name, _)| name.kind == Kind::Name) else {
            return Err(error(line.first(), "`#define` needs the name of a macro"));
        };
        let mut parameters = None;
        if rest.first().is_some_and(|next| next.kind == Kind::LeftParen && !next.is_spaced) {
            let close = rest.iter().position(|lexeme| lexeme.kind == Kind::RightParen);
            let close = close.ok_or_else(|| error(rest.first(), "this list of parameters is never closed"))?;
            let list = read_parameters(&rest[1..=close], names).map_err(|(at, message)| error(Some(at), &message))?;
            (parameters, rest) = (Some(list), &rest[close + 1..]);
        }
        if let Some(paste) = [rest.first(), rest.last()].into_iter().flatten().find(|end| end.kind == Kind::Paste) {
            return Err(error(Some(paste), "`##` needs a token on each side"));
        }
        let mut body: Vec<_> = rest.iter().map(|lexeme| Token::read(lexeme, span_of(lexeme), names)).collect();
        body.iter_mut().zip(rest).for_each(|(token, lexeme)| token.flags.set(Flags::SPACED, lexeme.is_spaced));
        Ok(Definition { name: names.intern(name.text), parameters, body, span: span_of(name), origin })
    }

    pub fn parameter(&self, token: &Token) -> Option<usize> {
        self.parameters.as_ref().filter(|_| token.kind == Kind::Name)?.iter().position(|&name| name == token.symbol)
    }

    /// The names in the body that are not parameters.
    pub fn free_names(&self) -> impl Iterator<Item = Symbol> {
        let is_free = |token: &&Token| token.kind == Kind::Name && self.parameter(token).is_none();
        self.body.iter().filter(is_free).map(|token| token.symbol)
    }

    /// The text of its body, if that is one number with or without a sign.
    pub fn number<'n>(&self, names: &'n Interner) -> Option<&'n str> {
        let ([number] | [Token { kind: Kind::Minus, .. }, number]) = &self.body[..] else { return None };
        (number.kind == Kind::Number && self.parameters.is_none()).then(|| number.text(names))
    }

    pub fn is_balanced(&self) -> bool {
        self.body.iter().map(|token| i32::from(token.kind.opens()) - i32::from(token.kind.closes())).sum::<i32>() == 0
    }

    /// Whether a call of it ends in a word.
    pub fn is_loose(&self) -> bool {
        self.parameters.is_some() && self.body.last().is_some_and(|last| matches!(last.kind, Kind::Name | Kind::Number))
    }

    pub fn pastes(&self) -> bool {
        self.body.iter().any(|token| token.kind == Kind::Paste)
    }

    pub fn is_same(&self, other: &Definition) -> bool {
        self.parameters == other.parameters
            && self.body.len() == other.body.len()
            && self.body.iter().zip(&other.body).all(|(a, b)| a.is_same(b))
    }

    /// The whole directive. A second definition of a macro must have the same gaps, so a host may need them.
    pub fn text(&self, names: &Interner, spacing: Spacing) -> String {
        let mut body = Writer::default();
        for token in &self.body {
            if spacing != Spacing::ForHosts {
                body.token(token, names);
                continue;
            }
            if token.flags.contains(Flags::SPACED) && (self.parameters.is_some() || !body.text.is_empty()) {
                body.text.push(' ');
            }
            body.text += token.text(names);
        }
        if spacing == Spacing::None {
            body.close_gaps_after_calls();
        }
        let head = match &self.parameters {
            Some(list) => format!("({})", list.iter().map(|&name| &names[name]).collect::<Vec<_>>().join(",")),
            None if self.body.is_empty() => String::new(),
            None => " ".into(),
        };
        format!("#define {}{head}{}", &names[self.name], body.text)
    }
}

/// `list` ends with the `)`.
fn read_parameters<'l>(list: &'l [Lexeme<'l>], names: &mut Interner) -> Result<Vec<Symbol>, (&'l Lexeme<'l>, String)> {
    let mut parameters = Vec::new();
    for pair in list.chunks(2).filter(|_| list.len() > 1) {
        let [name @ Lexeme { kind: Kind::Name, .. }, separator] = pair else {
            return Err((&pair[0], format!("expected the name of a parameter, found `{}`", pair[0].text)));
        };
        if !matches!(separator.kind, Kind::Comma | Kind::RightParen) {
            return Err((separator, format!("expected `,` or `)`, found `{}`", separator.text)));
        }
        let symbol = names.intern(name.text);
        if parameters.contains(&symbol) {
            return Err((name, format!("there is already a parameter named `{}`", name.text)));
        }
        if parameters.len() == MOST_PARAMETERS {
            return Err((name, format!("this macro has more than the limit of {MOST_PARAMETERS} parameters")));
        }
        parameters.push(symbol);
    }
    Ok(parameters)
}
