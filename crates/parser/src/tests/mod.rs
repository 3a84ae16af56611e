mod conditionals;
mod errors;
mod grammar;
mod includes;
mod kept_text;
mod limits;
mod macros;
mod paste;
mod strip;
mod target;

use glsl_opt_ir::{Diagnostic, Module, Severity, Sources, Span};

use crate::keep::Keep;
use crate::preprocess::{Input, preprocess};
use crate::reading::Reading;
use crate::text::Loader;
use crate::{Includes, MacroOption, ParseOptions, Parsed};

/// The surroundings of a source named `main.glsl`.
#[derive(Default)]
struct Setup {
    options: ParseOptions,
    files: Vec<(&'static str, String)>,
}

fn open() -> Setup {
    Setup::default()
}

fn closed() -> Setup {
    open().with(|options| options.closed = true)
}

impl Includes for Setup {
    fn read(&self, path: &str) -> Result<Option<String>, String> {
        Ok(self.files.iter().find(|file| file.0 == path).map(|file| file.1.clone()))
    }
}

impl Setup {
    fn with(mut self, change: impl FnOnce(&mut ParseOptions)) -> Self {
        change(&mut self.options);
        self
    }

    fn define(self, name: &str, value: &str) -> Self {
        self.with(|options| options.macros.push(MacroOption::Define { name: name.into(), value: value.into() }))
    }

    fn undefine(self, name: &str) -> Self {
        self.with(|options| options.macros.push(MacroOption::Undefine(name.into())))
    }

    fn file(mut self, name: &'static str, text: &str) -> Self {
        self.files.push((name, lines(text)));
        self
    }

    /// What the preprocessor makes of `text` in a file that also has a `main`. A ` | ` stands for a line break.
    #[track_caller]
    fn preprocessed(&self, text: &str) -> String {
        const MAIN: &str = "void main(){}";
        let excerpt = crate::Excerpt::default();
        let (mut loader, mut diagnostics) = (Loader::new(&self.options, self), Vec::new());
        let file = loader.add("main.glsl", &format!("{}\n{MAIN}", lines(text)), &excerpt).unwrap();
        let (options, keep) = (&self.options, &Keep::new(&self.options.keep));
        let input = Input { file: &file, preludes: &[], options, keep, reading: Reading::AsWhole };
        let source = preprocess(input, &mut loader, &mut diagnostics);
        let source = source.unwrap_or_else(|| panic!("{diagnostics:#?}"));
        one_line(source.macros.spell(&source.tokens).strip_suffix(MAIN).unwrap())
    }

    #[track_caller]
    fn stripped(&self, text: &str) -> String {
        let stripped = crate::strip("main.glsl", &lines(text), &self.options, self);
        one_line(&stripped.text.unwrap_or_else(|| panic!("{:#?}", stripped.diagnostics)))
    }

    fn parsed(&self, text: &str) -> Parsed {
        crate::parse("main.glsl", &lines(text), &self.options, self)
    }

    #[track_caller]
    fn module(&self, text: &str) -> Module {
        let parsed = self.parsed(text);
        parsed.module.unwrap_or_else(|| panic!("{:#?}", parsed.diagnostics))
    }

    /// Each as `file:line message`, with its labels after it in the same form.
    fn diagnostics(&self, text: &str, severity: Severity) -> Vec<String> {
        let parsed = self.parsed(text);
        let wanted = parsed.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity);
        wanted.map(|diagnostic| describe(diagnostic, &parsed.sources)).collect()
    }

    fn errors(&self, text: &str) -> Vec<String> {
        self.diagnostics(text, Severity::Error)
    }
}

fn lines(text: &str) -> String {
    text.replace(" | ", "\n")
}

fn one_line(text: &str) -> String {
    text.trim_end().replace('\n', " | ")
}

fn describe(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let placed = |span: Span, text: &str| {
        let (file, range) = sources.locate(span).expect("it has a place");
        let file = &sources.files()[file];
        format!("{}:{} {text}", file.name, file.text[..range.start].matches('\n').count() + 1)
    };
    let labels = diagnostic.labels.iter().map(|(span, text)| placed(*span, text));
    std::iter::once(placed(diagnostic.span, &diagnostic.message)).chain(labels).collect::<Vec<_>>().join("; ")
}
