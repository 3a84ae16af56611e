//! What the preprocessor gives.

use std::ops::Range;

use glsl_opt_ir::{Diagnostic, SourceFile, Span, Symbol, Target};
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::Definition;
use super::{Macros, Preprocessor};
use crate::reading::Reading;
use crate::syntax::KeptMacro;
use crate::text::{Kind, Spacing, Token};

#[derive(Default)]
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
    pub file: FileFacts,
    pub outer_line_breaks: [bool; 2],
}

/// What decides whether a part must be read again.
#[derive(Clone, Default)]
pub struct FileFacts {
    /// The addresses of the file itself.
    pub addresses: Range<u32>,
    pub has_includes: bool,
    /// A part would keep lines that went, or would take a region for unseen text.
    pub differs_as_part: bool,
}

impl Preprocessor<'_, '_> {
    pub(super) fn finish(&mut self, file: &SourceFile) -> Preprocessed {
        let in_bodies = self.macros.definitions.iter().flat_map(|definition| definition.free_names());
        self.macros.mentioned.extend(in_bodies);
        self.choose_printed_macros();
        let printed = &self.macros.printed;
        let drops_lines = self.macro_lines.iter().any(|line| line.span != Span::NONE && !printed.contains(&line.name));
        let file = FileFacts {
            addresses: file.start..file.start + file.text.len() as u32 + 1,
            has_includes: !self.loader.included.is_empty(),
            differs_as_part: !self.options.closed && (drops_lines || self.has_regions),
        };
        let mut tokens = self.with_kept_lines();
        if self.reading == (Reading::AsPart { trims_includes: true }) {
            super::trim::trim_includes(&mut tokens, &file.addresses, &self.options.entries, &self.macros);
        }
        if file.has_includes {
            super::repeats::drop_repeated_defaults(&mut tokens, &file.addresses, &self.macros.names);
        }
        Preprocessed {
            tokens,
            target: std::mem::take(&mut self.target),
            unsettled_macros: std::mem::take(&mut self.tested),
            code_bytes: self.code_bytes,
            file,
            ..Preprocessed::default()
        }
    }

    /// The tokens, with the licence comments first and the lines of printed macros in their places.
    fn with_kept_lines(&mut self) -> Vec<Token> {
        let marks: FxHashSet<Symbol> =
            self.macro_lines.iter().filter(|it| self.is_mark(it)).map(|it| it.name).collect();
        let (macros, mut tokens) = (&mut self.macros, std::mem::take(&mut self.tokens));
        macros.printed.extend(&marks);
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
        let spacing = macros.spacing();
        for line in &self.macro_lines {
            let text = match line.definition {
                Some(index) => macros.definitions[index as usize].text(&macros.names, spacing),
                None => format!("#undef {}", &macros.names[line.name]),
            };
            merged.extend(&tokens[std::mem::replace(&mut copied, line.position)..line.position]);
            let kind = if marks.contains(&line.name) { Kind::Unseen } else { Kind::Macro };
            merged.push(Token::new(kind, macros.names.intern(&text), line.span));
        }
        merged.extend(&tokens[copied..]);
        merged.retain(|token| token.kind != Kind::End);
        merged
    }
}

impl Macros {
    pub fn spacing(&self) -> Spacing {
        let is_loose = |definition: &Definition| self.printed.contains(&definition.name) && definition.is_loose();
        match self.is_closed {
            false => Spacing::ForHosts,
            true if !self.hosts.is_empty() || self.definitions.iter().any(is_loose) => Spacing::AfterCalls,
            true => Spacing::None,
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
