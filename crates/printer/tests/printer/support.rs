//! Every text printed here is also parsed again, and interpreted beside its source.

use glsl_opt_ir::{IdMap, Module, Stage};
use glsl_opt_parser::{NoIncludes, ParseOptions};
use glsl_opt_printer::{Code, Freedom, Order, PrintOptions, Style};
use glsl_opt_verify::{Comparison, Verdict, compare};

/// The start of a fragment shader. Its names are long, so that they differ from those that the printer gives out.
#[derive(Clone, Copy)]
pub struct Dialect {
    header: &'static str,
    closed: bool,
}

pub const DESKTOP: Dialect =
    Dialect::new("#version 450\nuniform float fa,fb,fc;uniform int ia;uniform vec4 va;out vec4 res;");
pub const WEBGL1: Dialect = Dialect::new(
    "#version 100\nprecision highp float;uniform float fa,fb,fc;uniform int ia;uniform vec4 va;uniform vec2 vb;uniform vec3 vc;",
);
pub const WEBGL2: Dialect = Dialect::new(
    "#version 300 es\nprecision highp float;uniform float fa,fb,fc;uniform int ia;uniform vec4 va;uniform vec2 vb;out vec4 res;",
);
pub const CLOSED: Dialect = Dialect::new("");
pub const OPEN: Dialect = Dialect { header: "", closed: false };

impl Dialect {
    const fn new(header: &'static str) -> Dialect {
        Dialect { header, closed: true }
    }

    #[track_caller]
    pub fn parse(self, source: &str) -> Module {
        let options = ParseOptions { stage: Some(Stage::Fragment), closed: self.closed, ..ParseOptions::default() };
        let parsed = glsl_opt_parser::parse("test", source, &options, &NoIncludes);
        assert!(parsed.module.is_some(), "{source}: {:?}", parsed.diagnostics);
        parsed.module.unwrap()
    }

    /// The text of a whole shader, after its header.
    #[track_caller]
    pub fn print(self, text: &str, options: &PrintOptions) -> String {
        self.print_module(text, options, |_| {})
    }

    /// `edit` must not change what the shader does.
    #[track_caller]
    pub fn print_module(self, text: &str, options: &PrintOptions, edit: impl Fn(&mut Module)) -> String {
        let reference = self.parse(&format!("{}{text}", self.header));
        let mut module = reference.clone();
        edit(&mut module);
        self.checked(&reference, glsl_opt_printer::print(&module, options))
    }

    /// With the search for letters and for the order of items, but with no macros, and with operands in their order.
    #[track_caller]
    pub fn print_searched(self, text: &str) -> String {
        let module = self.parse(&format!("{}{text}", self.header));
        let dependences = &|code: &[Code]| vec![u64::MAX; code.len()];
        let freedom =
            Freedom { exchangeable: &IdMap::default(), dependences, abbreviates: false, wanted_length: usize::MAX };
        self.checked(&module, glsl_opt_printer::print_searched(&module, &PrintOptions::default(), &freedom))
    }

    #[track_caller]
    fn checked(self, reference: &Module, printed: String) -> String {
        let candidate = self.parse(&printed);
        if self.closed {
            let verdict = compare(reference, &candidate, &Comparison { runs: 16, ..Comparison::default() }).verdict;
            assert_eq!(verdict, Verdict::Same, "{printed}");
        }
        printed
    }

    /// In `expected`, `$` stands for any name of one letter.
    #[track_caller]
    pub fn shader(self, text: &str, expected: &str) -> Dialect {
        self.print(text, &PrintOptions { pretty: true, rename: false, ..PrintOptions::default() });
        let style = Style { components: *b"xyzw", order: Order::Source, ..Style::default() };
        let printed = without_letters(&self.print(text, &PrintOptions { style, ..PrintOptions::default() }));
        assert_eq!(printed, format!("{}{expected}", self.header));
        self
    }

    /// As [`shader`](Self::shader), for the body of `main`.
    #[track_caller]
    pub fn body(self, text: &str, expected: &str) -> Dialect {
        self.shader(&format!("void main(){{{text}}}"), &format!("void main(){{{expected}}}"))
    }
}

/// Members and swizzles keep their letters.
fn without_letters(text: &str) -> String {
    let is_part = |at: usize| text.as_bytes().get(at).is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    let is_name = |at: usize| at > 0 && !is_part(at - 1) && !is_part(at + 1) && !text[..at].ends_with('.');
    text.char_indices().map(|(at, each)| if each.is_ascii_alphabetic() && is_name(at) { '$' } else { each }).collect()
}
