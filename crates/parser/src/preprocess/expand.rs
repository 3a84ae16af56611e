//! Macro expansion, as in C. What a body gives lies at the macro's use, and an argument where it was written.

use glsl_opt_ir::{Diagnostic, Span, Symbol};
use rustc_hash::FxHashSet;

use super::macros::{Macros, State};
use super::{Fault, Outcome};
use crate::limits::{self, Limit};
use crate::text::{Flags, Kind, Token, is_in_capitals, lexemes};

/// What the tokens are followed by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    /// Nothing: they end the file.
    End,
    /// A directive that cannot be settled, and then more code.
    Directive,
    /// Nothing: they are the condition of an `#if`, where `defined` is an operator.
    Condition,
}

impl Macros {
    pub fn expand(&mut self, tokens: &[Token], context: Context, output: &mut Vec<Token>) -> Outcome {
        let active = FxHashSet::default();
        Expansion { macros: self, context, active, outermost: Symbol::EMPTY, depth: 0 }.run(tokens, output)
    }
}

struct Expansion<'m> {
    macros: &'m mut Macros,
    context: Context,
    /// The macros whose bodies are being read.
    active: FxHashSet<Symbol>,
    /// The macro that the source names.
    outermost: Symbol,
    /// Of arguments within arguments.
    depth: usize,
}

struct Input<'t> {
    /// Expanded bodies that come before `rest`, last token first.
    pushed: Vec<Token>,
    rest: std::slice::Iter<'t, Token>,
}

impl Input<'_> {
    fn peek(&self) -> Option<Kind> {
        let mut kinds = self.pushed.iter().rev().chain(self.rest.clone()).map(|token| token.kind);
        kinds.find(|&kind| kind != Kind::EndOfMacro)
    }
}

impl Expansion<'_> {
    fn run(&mut self, tokens: &[Token], output: &mut Vec<Token>) -> Outcome {
        let mut input = Input { pushed: Vec::new(), rest: tokens.iter() };
        while let Some(token) = self.next(&mut input) {
            if token.kind != Kind::Name || token.flags.contains(Flags::SPENT) {
                output.push(token);
            } else if self.context == Context::Condition && &self.macros.names[token.symbol] == "defined" {
                output.push(self.defined(token, &mut input)?);
            } else if self.is_hosts_call(token, &input, output) {
                output.push(Token { flags: token.flags | Flags::HOSTS_CALL, ..token });
                self.keep_arguments(&mut input, output)?;
            } else if self.macros.recorded(token.symbol) == State::Untouched {
                output.push(token);
            } else {
                self.name(token, &mut input, output)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn next(&mut self, input: &mut Input) -> Option<Token> {
        if input.pushed.is_empty() { input.rest.next().copied() } else { self.next_of_body(input) }
    }

    fn next_of_body(&mut self, input: &mut Input) -> Option<Token> {
        while let Some(mut token) = input.pushed.pop() {
            if token.kind == Kind::EndOfMacro {
                self.active.remove(&token.symbol);
                continue;
            }
            if token.kind == Kind::Name && self.active.contains(&token.symbol) {
                token.flags |= Flags::SPENT;
            }
            return Some(token);
        }
        input.rest.next().copied()
    }

    /// Whether `name` starts a call that may be of a host's macro: it is in capitals, and nothing here declares it.
    #[inline]
    fn is_hosts_call(&mut self, name: Token, input: &Input, before: &[Token]) -> bool {
        let macros = &mut *self.macros;
        if !macros.is_open_to_host(name.symbol)
            || self.context == Context::Condition
            || !is_in_capitals(&macros.names[name.symbol])
            || macros.by_name.contains_key(&name.symbol)
        {
            return false;
        }
        if before.last().is_some_and(|previous| previous.may_precede_declared_name(&macros.names)) {
            macros.declared_capitals.insert(name.symbol);
            return false;
        }
        input.peek() == Some(Kind::LeftParen)
            && macros.state(name.symbol).is_defined() != Some(false)
            && (macros.hosts.contains(&name.symbol) || !macros.declared_capitals.contains(&name.symbol))
    }

    fn name(&mut self, token: Token, input: &mut Input, output: &mut Vec<Token>) -> Outcome {
        self.macros.mentioned.insert(token.symbol);
        match self.macros.state(token.symbol) {
            State::Defined(index) => return self.call(token, index, input, output),
            State::Unsettled { .. } => return self.keep(token, input, output),
            State::Line => {
                let line = self.macros.place.lines.line(token.span.start) + self.macros.place.line_offset;
                output.push(self.number(line, token.span));
            }
            State::File => output.push(self.number(self.macros.place.file, token.span)),
            State::Untouched | State::Undefined { .. } => output.push(token),
        }
        Ok(())
    }

    fn number(&mut self, value: i64, span: Span) -> Token {
        Token::new(Kind::Number, self.macros.names.intern(&value.to_string()), span)
    }

    /// Leaves a use for the driver. Arguments that `##` may get at stay as they are written.
    fn keep(&mut self, name: Token, input: &mut Input, output: &mut Vec<Token>) -> Outcome {
        output.push(Token { flags: name.flags | Flags::UNSETTLED, ..name });
        let may_paste = self.macros.has_paste && self.macros.by_name.contains_key(&name.symbol);
        if may_paste && input.peek() == Some(Kind::LeftParen) { self.keep_arguments(input, output) } else { Ok(()) }
    }

    /// Copies from a `(` to its `)`, and leaves the macros in between for the driver.
    fn keep_arguments(&mut self, input: &mut Input, output: &mut Vec<Token>) -> Outcome {
        let mut depth = 0;
        while let Some(token) = self.next(input) {
            if self.macros.by_name.contains_key(&token.symbol) {
                self.macros.mentioned.insert(token.symbol);
                output.push(Token { flags: token.flags | Flags::UNSETTLED, ..token });
            } else if matches!(self.macros.recorded(token.symbol), State::Line | State::File) {
                self.name(token, input, output)?;
            } else {
                output.push(token);
            }
            depth += i32::from(token.kind == Kind::LeftParen) - i32::from(token.kind == Kind::RightParen);
            if depth == 0 {
                break;
            }
        }
        Ok(())
    }

    fn defined(&mut self, operator: Token, input: &mut Input) -> Outcome<Token> {
        let is_wrapped = input.peek() == Some(Kind::LeftParen) && self.next(input).is_some();
        let name = self.next(input).filter(|name| name.kind == Kind::Name);
        let is_closed = !is_wrapped || self.next(input).is_some_and(|close| close.kind == Kind::RightParen);
        let Some(name) = name.filter(|_| is_closed) else {
            return Err(Diagnostic::error(operator.span, "expected `defined NAME` or `defined(NAME)`").into());
        };
        Ok(match self.macros.ask_defined(name.symbol) {
            Some(is_defined) => self.number(is_defined.into(), name.span),
            None => Token::new(Kind::Defined, name.symbol, name.span),
        })
    }

    fn call(&mut self, name: Token, index: u32, input: &mut Input, output: &mut Vec<Token>) -> Outcome {
        if self.depth == 0 && self.active.is_empty() {
            self.outermost = name.symbol;
        }
        let (mut span, mut arguments) = (name.span, Vec::new());
        if self.macros.definitions[index as usize].parameters.is_some() {
            let is_cut_off = self.context == Context::Directive && self.depth == 0;
            if input.peek() != Some(Kind::LeftParen) {
                output.push(name);
                return Ok(());
            }
            match self.arguments(input, &mut span)? {
                Some(found) => arguments = self.counted(found, index, span)?,
                None if is_cut_off => {
                    self.macros.unexpandable.insert(self.outermost);
                    return Ok(());
                }
                None => return Err(self.error(name.span, index, "is called without a closing `)`".into())),
            }
        }
        if self.depth == 0 && self.active.is_empty() {
            self.macros.uses.push((span, index));
        }
        let body = self.substitute(index, &arguments, span)?;
        self.active.insert(name.symbol);
        input.pushed.push(Token { kind: Kind::EndOfMacro, ..name });
        input.pushed.extend(body.into_iter().rev());
        Ok(())
    }

    /// Reads from the `(` to the `)`, and extends `span` over them. `None` if the tokens end first.
    fn arguments(&mut self, input: &mut Input, span: &mut Span) -> Outcome<Option<Vec<Vec<Token>>>> {
        self.next(input);
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        while let Some(token) = self.next(input) {
            self.spend(1, *span)?;
            if depth > 0 || !matches!(token.kind, Kind::Comma | Kind::RightParen) {
                depth += i32::from(token.kind == Kind::LeftParen) - i32::from(token.kind == Kind::RightParen);
                if depth as usize > limits::NESTING {
                    return Err(Fault::fatal(Limit::Nesting("macro calls and brackets").exceeded(token.span)));
                }
                current.push(token);
                continue;
            }
            arguments.push(std::mem::take(&mut current));
            if token.kind == Kind::RightParen {
                span.end = span.end.max(token.span.end);
                return Ok(Some(arguments));
            }
        }
        Ok(None)
    }

    fn counted(&self, arguments: Vec<Vec<Token>>, index: u32, span: Span) -> Outcome<Vec<Vec<Token>>> {
        let wanted = self.macros.definitions[index as usize].parameters.as_ref().map_or(0, Vec::len);
        let is_empty = matches!(&arguments[..], [only] if only.is_empty());
        if arguments.len() == wanted || wanted == 0 && is_empty {
            return Ok(arguments);
        }
        let (plural, given) = (if wanted == 1 { "" } else { "s" }, if is_empty { 0 } else { arguments.len() });
        Err(self.error(span, index, format!("takes {wanted} argument{plural}, but is given {given}")))
    }

    fn substitute(&mut self, index: u32, arguments: &[Vec<Token>], span: Span) -> Outcome<Vec<Token>> {
        let length = self.macros.definitions[index as usize].body.len();
        let mut result = Vec::with_capacity(length);
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; arguments.len()];
        // Where the left operand of a `##` starts. It is empty if an argument is.
        let mut operand = 0;
        self.spend(length + 1, span)?;
        for position in 0..length {
            let definition = &self.macros.definitions[index as usize];
            let is_paste = |at: usize| definition.body.get(at).is_some_and(|token| token.kind == Kind::Paste);
            let (token, start) = (definition.body[position], result.len());
            let (follows_paste, precedes_paste) = (is_paste(position.wrapping_sub(1)), is_paste(position + 1));
            match definition.parameter(&token) {
                None if token.kind == Kind::Paste => continue,
                None => result.push(Token { span, ..token }),
                Some(at) if follows_paste || precedes_paste => result.extend(&arguments[at]),
                Some(at) => {
                    let tokens = expanded[at].take().map_or_else(|| self.argument(&arguments[at], span), Ok)?;
                    result.extend(&*expanded[at].insert(tokens));
                }
            }
            self.spend((result.len() - start).saturating_sub(1), span)?;
            if !follows_paste {
                operand = start;
            } else if operand < start && start < result.len() {
                let right = result.remove(start);
                // glslang goes on pasting where an argument that a macro gave has several words.
                if let Some(next) = result.get(start).filter(|next| next.span == right.span)
                    && [right.kind, next.kind].iter().all(|kind| matches!(kind, Kind::Name | Kind::Number))
                {
                    self.macros.unexpandable.insert(self.outermost);
                }
                result[start - 1] = self.paste(result[start - 1], right, index, span)?;
            }
        }
        Ok(result)
    }

    fn argument(&mut self, tokens: &[Token], span: Span) -> Outcome<Vec<Token>> {
        if self.depth >= limits::NESTING {
            return Err(Fault::fatal(Limit::Nesting("macro calls").exceeded(span)));
        }
        let mut expanded = Vec::with_capacity(tokens.len());
        self.depth += 1;
        self.run(tokens, &mut expanded)?;
        self.depth -= 1;
        Ok(expanded)
    }

    fn paste(&mut self, left: Token, right: Token, index: u32, span: Span) -> Outcome<Token> {
        if (left.flags | right.flags).contains(Flags::UNSETTLED) {
            self.macros.unexpandable.insert(self.outermost);
        }
        let text = format!("{}{}", left.text(&self.macros.names), right.text(&self.macros.names));
        self.spend(text.len(), span)?;
        match lexemes(&text).next() {
            Some(only) if only.text == text && only.kind != Kind::UnclosedComment => {
                Ok(Token::read(&only, span, &mut self.macros.names))
            }
            _ => Err(self.error(span, index, format!("pastes `{text}` together, which is not one token"))),
        }
    }

    fn spend(&mut self, tokens: usize, span: Span) -> Outcome {
        self.macros.expanded += tokens;
        match self.macros.expanded > limits::MACRO_TOKENS {
            true => Err(Fault::fatal(Limit::MacroTokens.exceeded(span))),
            false => Ok(()),
        }
    }

    fn error(&self, span: Span, index: u32, predicate: String) -> Fault {
        let definition = &self.macros.definitions[index as usize];
        let error = Diagnostic::error(span, format!("the macro `{}` {predicate}", &self.macros.names[definition.name]));
        if definition.span == Span::NONE { error } else { error.with_label(definition.span, "defined here") }.into()
    }
}
