//! What can be decided only once the whole file is read: which `#define` lines stay.

use glsl_opt_ir::{Diagnostic, Span, Symbol, Target};
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::Origin;
use super::{Macros, Outcome, Preprocessor};
use crate::syntax::KeptMacro;
use crate::syntax::words::is_qualifier;
use crate::text::{Flags, Kind, Token};

pub struct Preprocessed {
    pub tokens: Vec<Token>,
    pub prelude: Vec<Token>,
    pub macros: Macros,
    pub target: Target,
    pub version_directive: Option<String>,
    pub unsettled_macros: Vec<Symbol>,
    pub kept_macros: FxHashMap<Symbol, KeptMacro>,
    /// The kept macros that may paste any name together.
    pub pasting_macros: FxHashSet<Symbol>,
    /// The bytes of the tokens of code, before expansion.
    pub code_bytes: usize,
}

impl Preprocessor<'_, '_> {
    pub(super) fn finish(&mut self, prelude: Vec<Token>, version_directive: Option<String>) -> Outcome<Preprocessed> {
        let is_library = !self.has_entry_point();
        let macros = &mut self.macros;
        if is_library {
            macros.printed.extend(self.macro_lines.iter().filter(|line| line.span != Span::NONE).map(|line| line.name));
        }
        let flagged =
            |flag| self.tokens.iter().filter(move |token| token.flags.contains(flag)).map(|token| token.symbol);
        macros.printed.extend(flagged(Flags::UNSETTLED));
        macros.printed.extend(macros.definitions.iter().filter(|it| it.origin == Origin::Prelude).map(|it| it.name));
        // A pass may write a qualifier that the source does not use, and `#define highp` makes that legal.
        let adapts_qualifier =
            |name: &Symbol| is_qualifier(&macros.names[*name]) && macros.state(*name).is_defined().is_none();
        let adapters: Vec<Symbol> = macros.by_name.keys().copied().filter(adapts_qualifier).collect();
        macros.printed.extend(adapters);
        macros.print_what_printed_macros_name();
        // The driver would expand these a second time.
        macros.unexpandable.extend(flagged(Flags::SPENT).filter(|name| macros.printed.contains(name)));

        let mut output = Preprocessed {
            tokens: self.with_kept_lines(),
            prelude,
            macros: Macros::default(),
            target: std::mem::take(&mut self.target),
            version_directive,
            unsettled_macros: std::mem::take(&mut self.tested),
            kept_macros: FxHashMap::default(),
            pasting_macros: FxHashSet::default(),
            code_bytes: self.code_bytes,
        };
        super::kept_macros::describe(&mut output, &mut self.macros)?;
        Ok(output)
    }

    fn has_entry_point(&self) -> bool {
        let entries = ["main", "mainImage"].into_iter().chain(self.options.entries.iter().map(String::as_str));
        let entries: Vec<Symbol> = entries.filter_map(|name| self.macros.names.get(name)).collect();
        let is_header = |three: &[Token]| {
            three[2].kind == Kind::LeftParen && three[0].kind == Kind::Name && entries.contains(&three[1].symbol)
        };
        self.tokens.windows(3).rev().any(is_header)
    }

    /// The tokens, with the licence comments first and the lines of printed macros in their places.
    fn with_kept_lines(&mut self) -> Vec<Token> {
        let (macros, mut tokens) = (&mut self.macros, std::mem::take(&mut self.tokens));
        // No include is left for it to allow, and drivers do not know it.
        if !self.loader.included.is_empty() && macros.unseen_texts == 0 {
            let is_spent =
                |it: &Token| it.kind == Kind::Inert && macros.names[it.symbol].starts_with("#extension GL_GOOGLE_");
            tokens.iter_mut().filter(|token| is_spent(token)).for_each(|token| token.kind = Kind::End);
        }
        self.macro_lines.retain(|line| macros.printed.contains(&line.name) && !macros.is_reserved(line.name));
        if self.macro_lines.is_empty() && self.licences.is_empty() && self.loader.included.is_empty() {
            return tokens;
        }
        let (mut merged, mut copied, mut seen) = (Vec::with_capacity(tokens.len()), 0, FxHashSet::default());
        let licences = self.licences.iter().map(|text| macros.names.intern(text)).filter(|&text| seen.insert(text));
        merged.extend(licences.map(|text| Token::new(Kind::Inert, text, Span::NONE)));
        for line in &self.macro_lines {
            let text = match line.definition {
                Some(index) => macros.definitions[index as usize].text(&macros.names),
                None => format!("#undef {}", &macros.names[line.name]),
            };
            merged.extend(&tokens[std::mem::replace(&mut copied, line.position)..line.position]);
            merged.push(Token::new(Kind::Macro, macros.names.intern(&text), line.span));
        }
        merged.extend(&tokens[copied..]);
        merged.retain(|token| token.kind != Kind::End);
        merged
    }
}

impl Macros {
    pub fn print_what_printed_macros_name(&mut self) {
        let mut work: Vec<Symbol> = self.printed.iter().copied().collect();
        while let Some(name) = work.pop() {
            let named: Vec<Symbol> = self.definitions_of(name).flat_map(|it| it.free_names()).collect();
            work.extend(named.into_iter().filter(|&name| self.printed.insert(name)));
        }
    }

    /// Points an error in what a macro expanded to at the macro's definition.
    pub fn explain(&self, diagnostic: &mut Diagnostic) {
        let Some(&(_, index)) = self.uses.iter().find(|(span, _)| *span == diagnostic.span) else { return };
        let definition = &self.definitions[index as usize];
        if definition.span != Span::NONE {
            diagnostic.labels.push((definition.span, "in the expansion of this macro".into()));
        }
    }
}
