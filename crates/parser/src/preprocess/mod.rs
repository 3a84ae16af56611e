//! The preprocessor. It settles what is known at build time, and passes the rest on as tokens of kept text.

mod condition;
mod conditional;
mod definition;
mod directive;
mod expand;
mod groups;
mod kept_macros;
mod macro_lines;
mod macros;
mod output;
mod region;
mod repeats;
mod trim;
mod version;

use glsl_opt_ir::{Diagnostic, Interner, SourceFile, Span, Symbol, Target};
use rustc_hash::FxHashSet;

pub use condition::Condition;
pub use expand::Context;
pub use groups::Groups;
pub use macros::{Macros, State};
pub use output::{FileFacts, Preprocessed};
pub use region::{Piece, split_region};
pub use version::has_line_continuations;

use self::macro_lines::MacroLine;
use crate::ParseOptions;
use crate::keep::Keep;
use crate::reading::Reading;
use crate::text::{Kind, Lexeme, Lines, Loader, Places, Reader, Spliced, Token};

/// More errors than this in one file help nobody.
pub const MOST_ERRORS: usize = 20;
/// Each reading finds the macros that cannot be expanded, so the second is nearly always the last.
const MOST_READINGS: usize = 4;

pub struct Fault {
    pub diagnostic: Box<Diagnostic>,
    /// Reading cannot go on.
    pub is_fatal: bool,
}

pub type Outcome<T = ()> = Result<T, Fault>;

impl Fault {
    pub fn fatal(diagnostic: Box<Diagnostic>) -> Fault {
        Fault { diagnostic, is_fatal: true }
    }
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Fault {
        Fault { diagnostic: diagnostic.into(), is_fatal: false }
    }
}

/// A line that starts with `#`.
pub struct Directive<'a> {
    pub name: &'a str,
    /// The tokens after the `#`, the name among them.
    pub line: &'a [Lexeme<'a>],
    pub span: Span,
    pub places: Places<'a>,
}

impl<'a> Directive<'a> {
    pub fn new<'t: 'a>(hash: &Lexeme, line: &'a [Lexeme<'a>], reader: &Reader<'t>) -> Self {
        let places = reader.places;
        Self { name: line.first().map_or("", |name| name.text), line, span: places.span_of_line(hash, line), places }
    }

    pub fn operands(&self) -> &'a [Lexeme<'a>] {
        self.line.get(1..).unwrap_or_default()
    }

    pub fn first_operand(&self) -> &'a str {
        self.line.get(1).map_or("", |first| first.text)
    }

    pub fn as_written(&self) -> String {
        crate::text::as_written(self.operands(), self.places.source)
    }

    pub fn tokens(&self, names: &mut Interner) -> Vec<Token> {
        self.operands().iter().map(|lexeme| Token::read(lexeme, self.places.span(lexeme), names)).collect()
    }

    pub fn is_conditional(&self) -> bool {
        matches!(self.name, "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif")
    }
}

#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub file: &'a SourceFile,
    pub preludes: &'a [SourceFile],
    pub options: &'a ParseOptions,
    pub keep: &'a Keep,
    pub reading: Reading,
}

struct Preprocessor<'a, 'l> {
    options: &'a ParseOptions,
    reading: Reading,
    version_may_change: bool,
    loader: &'a mut Loader<'l>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// All drivers that may see the text continue a line that ends in a backslash.
    has_continuations: bool,
    target: Target,
    macros: Macros,
    groups: Groups,
    kept_groups: Vec<conditional::KeptGroup>,
    /// Code whose macros are not yet expanded.
    pending: Vec<Token>,
    tokens: Vec<Token>,
    macro_lines: Vec<MacroLine>,
    /// How many of `macro_lines` unseen text has followed.
    exposed_lines: usize,
    tested: Vec<Symbol>,
    is_tested: FxHashSet<Symbol>,
    /// A kept condition depends on the value of a macro that the host may define.
    reads_hosts_value: bool,
    has_regions: bool,
    licences: Vec<String>,
    has_prelude: bool,
    is_in_prelude: bool,
    include_depth: usize,
    lacks_unroll_end: bool,
    /// The bytes of the tokens of code so far.
    code_bytes: usize,
}

/// `None` after an error.
pub fn preprocess(input: Input, loader: &mut Loader, diagnostics: &mut Vec<Diagnostic>) -> Option<Preprocessed> {
    let (mut macros, bytes, mut version_may_change) = (Macros::default(), loader.bytes, false);
    macros.names = Interner::with_capacity(64 + (input.file.text.len() / 64).min(1 << 12));
    for readings in 1.. {
        let unexpandable = macros.unexpandable.len();
        loader.bytes = bytes;
        let mut preprocessor = Preprocessor::new(input, version_may_change, loader, macros);
        let outcome = preprocessor.run(input.file, input.preludes);
        let widens_version = !version_may_change && preprocessor.expects_another_version(input.file);
        version_may_change |= widens_version;
        let Preprocessor { macros: mut found, errors, warnings, .. } = preprocessor;
        if !widens_version && (found.unexpandable.len() == unexpandable || outcome.is_err()) {
            let is_sound = errors.is_empty();
            diagnostics.extend(warnings.into_iter().chain(errors));
            let mut output = outcome.map_err(|fault| diagnostics.push(*fault.diagnostic)).ok()?;
            output.macros = found;
            return is_sound.then_some(output);
        }
        if readings >= MOST_READINGS {
            found.unexpandable.extend(found.by_name.keys());
        }
        macros = Macros::default();
        (macros.names, macros.unexpandable) = (found.names, found.unexpandable);
    }
    None
}

impl<'a, 'l> Preprocessor<'a, 'l> {
    fn new(input: Input<'a>, version_may_change: bool, loader: &'a mut Loader<'l>, mut macros: Macros) -> Self {
        let Input { file, options, reading, .. } = input;
        (macros.is_closed, macros.is_as_driver, macros.keep) =
            (options.closed, options.is_as_driver, input.keep.clone());
        Self {
            options,
            reading,
            version_may_change,
            loader,
            macros,
            warnings: Vec::new(),
            has_continuations: !version_may_change && has_line_continuations(file, options),
            errors: Vec::new(),
            target: Target::default(),
            groups: Groups::default(),
            kept_groups: Vec::new(),
            pending: Vec::new(),
            tokens: Vec::new(),
            macro_lines: Vec::new(),
            exposed_lines: 0,
            tested: Vec::new(),
            is_tested: FxHashSet::default(),
            reads_hosts_value: false,
            has_regions: false,
            licences: Vec::new(),
            has_prelude: false,
            is_in_prelude: false,
            include_depth: 0,
            lacks_unroll_end: false,
            code_bytes: 0,
        }
    }

    fn run(&mut self, file: &SourceFile, preludes: &[SourceFile]) -> Outcome<Preprocessed> {
        let version_directive = self.choose_target(file, preludes)?;
        for option in &self.options.macros {
            let (name, definition) = self.macros.apply(option).map_err(Fault::fatal)?;
            self.macro_lines.push(MacroLine { position: 0, name, definition, span: Span::NONE, is_included: false });
        }
        let mut prelude_tokens = Vec::new();
        if !preludes.is_empty() {
            (self.has_prelude, self.is_in_prelude) = (true, true);
            preludes.iter().try_for_each(|prelude| self.file(prelude).map(drop))?;
            (self.is_in_prelude, self.code_bytes) = (false, 0);
            prelude_tokens = std::mem::take(&mut self.tokens);
            self.licences.clear();
        }
        self.tokens.reserve(file.text.len() / 4);
        self.pending.reserve(file.text.len().min(1 << 12) / 4);
        let outer_line_breaks = self.file(file)?.map(|has_break| has_break && !self.options.closed);
        let mut output =
            Preprocessed { prelude: prelude_tokens, version_directive, outer_line_breaks, ..self.finish(file) };
        kept_macros::describe(&mut output, &mut self.macros)?;
        Ok(output)
    }

    /// Says whether the file starts, and whether it ends, with a line break.
    fn file(&mut self, file: &SourceFile) -> Outcome<[bool; 2]> {
        let spliced = Spliced::new(&file.text);
        if !self.has_continuations && self.warnings.is_empty() {
            self.warnings = spliced.continued_comments(file.start);
        }
        let mut reader = spliced.reader(file.start).with_placeholders(!self.options.closed);
        let place = macros::Place { lines: Lines::new(file), ..Default::default() };
        let outer_place = std::mem::replace(&mut self.macros.place, place);
        let outer_groups = self.groups.depth();
        let outer_groups = std::mem::replace(&mut self.groups.outer, outer_groups);
        let outer_line_breaks = [reader.starts_with_line_break(), self.lines(file, &mut reader)?];
        self.groups.end_file()?;
        self.flush(Context::End)?;
        self.licences.extend(reader.licences());
        (self.macros.place, self.groups.outer) = (outer_place, outer_groups);
        Ok(outer_line_breaks)
    }

    /// Says whether the last line has ended.
    fn lines(&mut self, file: &SourceFile, reader: &mut Reader) -> Outcome<bool> {
        let (mut line, mut starts_line, mut starts_file) = (Vec::new(), true, self.include_depth == 0);
        let mut is_live = true;
        loop {
            let lexeme = reader.next();
            match lexeme.kind {
                Kind::End => return Ok(starts_line),
                Kind::Newline => {
                    starts_line = true;
                    if !is_live {
                        reader.skip_plain_lines();
                    }
                    continue;
                }
                Kind::UnclosedComment => return Err(Fault::fatal(reader.unclosed_comment(&lexeme))),
                Kind::Hash if starts_line => {
                    reader.read_line(&mut line).map_err(Fault::fatal)?;
                    let directive = Directive::new(&lexeme, &line, reader);
                    let outcome = match is_live && self.starts_unrolled_loop(&directive, reader) {
                        true => self.unrolled_loop(directive.span, reader),
                        false => self.directive(&directive, file, starts_file),
                    };
                    self.recover(outcome)?;
                    is_live = self.groups.is_live();
                }
                _ if !is_live => starts_line = false,
                Kind::RegionStart if self.options.is_as_driver => continue,
                Kind::RegionStart => match reader.read_region() {
                    Some(text) => {
                        self.marked_region(&text, reader.span(&lexeme), file)?;
                        is_live = self.groups.is_live();
                    }
                    None => continue,
                },
                _ => {
                    self.pending.push(Token::read(&lexeme, reader.span(&lexeme), &mut self.macros.names));
                    self.code_bytes += lexeme.text.len();
                    starts_line = false;
                }
            }
            starts_file = false;
        }
    }

    /// Notes an error, and passes it on only if reading must stop.
    fn recover(&mut self, outcome: Outcome) -> Outcome {
        match outcome {
            Err(fault) if !fault.is_fatal && self.errors.len() + 1 < MOST_ERRORS => self.errors.push(*fault.diagnostic),
            Err(fault) => return Err(Fault::fatal(fault.diagnostic)),
            Ok(()) => {}
        }
        Ok(())
    }

    /// Expands the code so far, before the macros change or something else is written.
    fn flush(&mut self, context: Context) -> Outcome {
        let outcome = self.macros.expand(&self.pending, context, &mut self.tokens);
        self.pending.clear();
        self.recover(outcome)
    }

    fn keep(&mut self, kind: Kind, text: &str, span: Span) -> Outcome {
        self.flush(Context::Directive)?;
        if kind == Kind::Unseen {
            self.macros.unseen_texts += u32::from(!self.options.is_as_driver);
            if !self.is_in_prelude {
                self.macros.printed.extend(self.macro_lines[self.exposed_lines..].iter().map(|line| line.name));
                self.exposed_lines = self.macro_lines.len();
            }
        }
        self.tokens.push(Token::new(kind, self.macros.names.intern(text), span));
        Ok(())
    }
}
