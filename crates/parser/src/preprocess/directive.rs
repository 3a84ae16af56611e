//! The directives that are not conditionals.

use glsl_opt_ir::{Diagnostic, SourceFile, Span, Stage, Symbol};

use super::definition::{Definition, Origin};
use super::expand::Context;
use super::macros::State;
use super::{Directive, Fault, MacroLine, Outcome, Preprocessor};
use crate::excerpt::MARK;
use crate::syntax::literal::integer;
use crate::text::{Include, Kind, Lexeme, Writer};

const DIRECTIVES: [&str; 14] = [
    "define",
    "undef",
    "if",
    "ifdef",
    "ifndef",
    "elif",
    "else",
    "endif",
    "error",
    "pragma",
    "extension",
    "version",
    "line",
    "include",
];

/// Pragmas that compilers and editors read, so that no host puts text in their place.
#[rustfmt::skip]
const INERT_PRAGMAS: [&str; 15] = [
    "optimize", "debug", "STDGL", "optionNV", "warning", "shader_stage", "vscode_glsllint_stage", "region", "endregion",
    "use_storage_buffer", "use_vulkan_memory_model", "use_variable_pointers", "use_replicated_composites",
    "webgl_debug_shader_precision", "",
];

impl Directive<'_> {
    pub fn minified(&self) -> String {
        let mut writer = Writer::default();
        writer.directive(self.line, self.places.source);
        writer.finish()
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span, message)
    }
}

impl Preprocessor<'_, '_> {
    pub(super) fn directive(&mut self, directive: &Directive, file: &SourceFile, starts_file: bool) -> Outcome {
        let outcome = match directive.name {
            _ if directive.is_conditional() => return self.conditional(directive),
            MARK if self.loader.mark(directive.span).is_some() => return self.mark(directive.span),
            _ if !self.groups.is_live() => Ok(()),
            "" => Ok(()),
            "version" if starts_file => Ok(()),
            "version" => return Err(directive.error("`#version` must come before anything else").into()),
            "include" => return self.include(directive, file),
            "define" => self.define(directive),
            "undef" => self.undefine(directive),
            "extension" => self.extension(directive),
            "pragma" => self.pragma(directive, file),
            "line" => self.line(directive),
            "error" => Err(directive.error(directive.minified()).into()),
            // Engines have includes of their own, such as `#import`.
            name if !self.options.closed && (name.ends_with("import") || name.starts_with("include_")) => {
                self.keep(Kind::Unseen, &directive.minified(), directive.span)
            }
            name => Err(unknown_directive(directive, name).into()),
        };
        match outcome {
            // It is an error only where the driver takes this arm.
            Err(fault) if !fault.is_fatal && self.groups.is_conditional() => {
                if let ("define" | "undef", Some(name)) =
                    (directive.name, self.macros.names.get(directive.first_operand()))
                {
                    self.macros.printed.insert(name);
                }
                self.keep(Kind::Inert, &directive.minified(), directive.span)
            }
            outcome => outcome,
        }
    }

    fn mark(&mut self, span: Span) -> Outcome {
        match self.loader.mark(span) {
            Some(mark) if !self.groups.is_live() => self.keep(Kind::Inert, &mark.if_dead, span),
            Some(mark) if mark.is_code => self.region(&mark.lines, Kind::Code, span),
            Some(mark) => self.keep(Kind::Inert, &mark.lines, span),
            None => Ok(()),
        }
    }

    pub(super) fn read_definition(&mut self, directive: &Directive) -> Outcome<Definition> {
        let origin = if self.is_in_prelude { Origin::Prelude } else { Origin::Source };
        let span_of = |lexeme: &Lexeme| directive.places.span(lexeme);
        Definition::read(directive.operands(), directive.span, span_of, origin, &mut self.macros.names)
            .map_err(|error| Fault::from(*error))
    }

    fn define(&mut self, directive: &Directive) -> Outcome {
        let definition = self.read_definition(directive)?;
        let name = definition.name;
        if let State::Defined(index) = self.macros.state(name)
            && let earlier = &self.macros.definitions[index as usize]
            && !earlier.is_same(&definition)
            && !self.macros.is_reserved(name)
        {
            let message = format!("the macro `{}` is already defined, with another body", &self.macros.names[name]);
            let error = Diagnostic::error(definition.span, message);
            return Err(match earlier.origin {
                Origin::Option => {
                    error.with_note("`-D` defines it; put this line under `#ifndef` to make it a default")
                }
                _ => error.with_label(earlier.span, "first defined here").with_note("`#undef` it first"),
            }
            .into());
        }
        self.prepare_change(name, directive)?;
        // No engine's chunk takes away the guard of an included file, and a lone bracket must be expanded to be read.
        let is_guard = definition.body.is_empty() && self.include_depth > 0;
        if !self.options.closed && !self.is_in_prelude && !is_guard && definition.is_balanced() {
            self.macros.changeable.insert(name);
        }
        let index = self.macros.define(definition);
        self.note_macro_line(name, Some(index), directive);
        Ok(())
    }

    fn undefine(&mut self, directive: &Directive) -> Outcome {
        let Some(name) = directive.operands().first().filter(|name| name.kind == Kind::Name) else {
            return Err(directive.error("`#undef` needs the name of a macro").into());
        };
        let name = self.macros.names.intern(name.text);
        self.prepare_change(name, directive)?;
        self.macros.mentioned.insert(name);
        let host_may_define = match self.macros.state(name) {
            State::Defined(index) => self.macros.definitions[index as usize].origin == Origin::Prelude,
            State::Unsettled { .. } => self.macros.is_open_to_host(name) || self.has_prelude,
            _ => false,
        };
        if host_may_define {
            self.macros.printed.insert(name);
        }
        self.macros.set(name, self.macros.undefined());
        self.note_macro_line(name, None, directive);
        Ok(())
    }

    fn prepare_change(&mut self, name: Symbol, directive: &Directive) -> Outcome {
        // With SPIR-V intrinsics, a header declares an extension, macro and all.
        if self.macros.is_reserved(name) && !self.target.has_extension("GL_EXT_spirv_intrinsics") {
            return Err(directive.error(format!("the macro name `{}` is reserved", &self.macros.names[name])).into());
        }
        self.flush(Context::Directive)
    }

    fn note_macro_line(&mut self, name: Symbol, definition: Option<u32>, directive: &Directive) {
        if !self.is_in_prelude {
            let (position, is_included) = (self.tokens.len(), self.include_depth > 0);
            self.macro_lines.push(MacroLine { position, name, definition, span: directive.span, is_included });
        }
    }

    pub(super) fn note_extension(&mut self, directive: &Directive) -> Outcome {
        let (name, behavior) = match directive.operands() {
            [name, colon, behavior] if name.kind == Kind::Name && colon.kind == Kind::Colon => (name.text, behavior),
            _ => return Err(directive.error("expected `#extension NAME : BEHAVIOR`").into()),
        };
        match behavior.text {
            "require" | "enable" if name == "all" => {
                return Err(directive.error("`#extension all` takes only `warn` or `disable`").into());
            }
            "require" if !name.starts_with("GL_") && self.options.closed => {
                let error = directive.error(format!("no driver has an extension named `{name}`"));
                return Err(error.with_note("the names of extensions start with `GL_`").into());
            }
            "require" | "enable" | "warn" if !self.target.has_extension(name) => {
                self.target.extensions.push(name.into())
            }
            "require" | "enable" | "warn" | "disable" => {}
            other => {
                let message = format!("expected `require`, `enable`, `warn` or `disable`, found `{other}`");
                return Err(Diagnostic::error(directive.places.span(behavior), message).into());
            }
        }
        Ok(())
    }

    fn extension(&mut self, directive: &Directive) -> Outcome {
        self.note_extension(directive)?;
        self.keep(Kind::Inert, &directive.minified(), directive.span)
    }

    fn pragma(&mut self, directive: &Directive, file: &SourceFile) -> Outcome {
        let name = directive.first_operand();
        if name == "once" {
            self.macros.set_named(&once_marker(file), State::Unsettled { is_defined: true });
            return Ok(());
        }
        if name == "shader_stage" && self.target.stage.is_none() && !self.groups.is_conditional() {
            self.target.stage = directive.operands().get(2).and_then(|stage| stage_named(stage.text));
        }
        let is_inert = self.options.closed || INERT_PRAGMAS.contains(&name);
        self.keep(if is_inert { Kind::Inert } else { Kind::Unseen }, &directive.minified(), directive.span)
    }

    /// Only `__LINE__` and `__FILE__` follow it. Diagnostics show the file as it is.
    fn line(&mut self, directive: &Directive) -> Outcome {
        self.flush(Context::Directive)?;
        let (tokens, mut expanded) = (directive.tokens(&mut self.macros.names), Vec::new());
        self.macros.expand(&tokens, Context::Condition, &mut expanded)?;
        expanded.retain(|token| !matches!(token.kind, Kind::LeftParen | Kind::RightParen | Kind::Plus));
        let number = |at: usize| Some(integer(expanded.get(at)?.text(&self.macros.names))?.0 as i32);
        let (Some(line), file) = (number(0), number(1)) else {
            return Err(directive.error("`#line` needs a line number").into());
        };
        // Before GLSL 3.30 it numbers its own line, and since then the next.
        let numbers_own_line =
            self.target.versions.es.is_none() && self.target.versions.desktop.is_some_and(|it| it.1 < 330);
        let place = &mut self.macros.place;
        place.line_offset = i64::from(line) - place.lines.line(directive.span.end) - i64::from(!numbers_own_line);
        place.file = file.map_or(place.file, i64::from);
        Ok(())
    }

    fn include(&mut self, directive: &Directive, from: &SourceFile) -> Outcome {
        let operand = directive.as_written();
        let include = Include { operand: &operand, from, span: directive.span, depth: self.include_depth };
        let file = match self.loader.resolve(&include).map_err(Fault::fatal)? {
            Some(file) => file,
            None if self.options.closed => return Err(include.not_found().into()),
            None => return self.keep(Kind::Unseen, &directive.minified(), directive.span),
        };
        match self.macros.names.get(&once_marker(&file)).map(|marker| self.macros.recorded(marker)) {
            Some(State::Unsettled { is_defined: true }) => return Ok(()),
            Some(State::UNKNOWN) => return Err(include.may_repeat().into()),
            _ => {}
        }
        self.flush(Context::Directive)?;
        self.include_depth += 1;
        self.file(&file)?;
        self.include_depth -= 1;
        Ok(())
    }
}

/// A macro that no source can name, and that is defined where `file` has said `#pragma once`.
fn once_marker(file: &SourceFile) -> String {
    format!("#{}", file.start)
}

fn stage_named(name: &str) -> Option<Stage> {
    Some(match name {
        "vertex" => Stage::Vertex,
        "fragment" => Stage::Fragment,
        "tesscontrol" => Stage::TessellationControl,
        "tesseval" => Stage::TessellationEvaluation,
        "geometry" => Stage::Geometry,
        "compute" => Stage::Compute,
        _ => return None,
    })
}

fn unknown_directive(directive: &Directive, name: &str) -> Diagnostic {
    let error = directive.error(format!("`#{name}` is not a directive"));
    let distance = |known: &&&str| if name.len() > 16 { usize::MAX } else { strsim::osa_distance(name, known) };
    match DIRECTIVES.iter().min_by_key(distance).filter(|known| distance(known) <= 2) {
        Some(known) => error.with_note(format!("did you mean `#{known}`?")),
        None => error,
    }
}
