//! Which `#define` and `#undef` lines stay. That is known only once the whole file is read.

use glsl_opt_ir::{Span, Symbol};

use super::definition::Origin;
use super::{Macros, Preprocessor};
use crate::syntax::words::is_qualifier;
use crate::text::{Flags, Kind};

/// A `#define` or `#undef` that is printed if its macro turns out to be needed.
pub struct MacroLine {
    /// The index of the token that follows it.
    pub position: usize,
    pub name: Symbol,
    pub definition: Option<u32>,
    /// None for `-D` and `-U`.
    pub span: Span,
    pub is_included: bool,
}

impl Preprocessor<'_, '_> {
    /// Completes [`Macros::printed`].
    pub(super) fn choose_printed_macros(&mut self) {
        let macros = &mut self.macros;
        let flagged =
            |flag| self.tokens.iter().filter(move |token| token.flags.contains(flag)).map(|token| token.symbol);
        macros.printed.extend(flagged(Flags::UNSETTLED));
        macros.printed.extend(macros.definitions.iter().filter(|it| it.origin == Origin::Prelude).map(|it| it.name));
        // A pass may write a qualifier that the source does not use, and `#define highp` makes that legal.
        let adapts_qualifier =
            |name: &Symbol| is_qualifier(&macros.names[*name]) && macros.state(*name).is_defined().is_none();
        let adapters: Vec<Symbol> = macros.by_name.keys().copied().filter(adapts_qualifier).collect();
        macros.printed.extend(adapters);
        let is_as_part = self.reading.is_as_part() && !self.options.closed;
        for line in self.macro_lines.iter().filter(|line| line.span != Span::NONE) {
            if is_as_part || macros.keep.matches(&macros.names[line.name]) {
                macros.printed.insert(line.name);
            }
        }
        macros.print_what_printed_macros_name();
        if self.reads_hosts_value || !self.macros.hosts.is_empty() && self.code_has_hosts_value() {
            self.print_what_the_host_may_name();
        }
        // The driver would expand these a second time.
        let spent = self.tokens.iter().filter(|token| token.flags.contains(Flags::SPENT)).map(|token| token.symbol);
        self.macros.unexpandable.extend(spent.filter(|name| self.macros.printed.contains(name)));
    }

    fn code_has_hosts_value(&self) -> bool {
        let macros = &self.macros;
        let printed = macros.definitions.iter().filter(|definition| macros.printed.contains(&definition.name));
        let in_code = self.tokens.iter().filter(|token| token.kind == Kind::Name).map(|token| token.symbol);
        in_code.chain(printed.flat_map(|definition| definition.free_names())).any(|name| macros.hosts.contains(&name))
    }

    /// `#define QUALITY HIGH` may name any macro of the file, or a value of an included one that is no default itself.
    fn print_what_the_host_may_name(&mut self) {
        let macros = &mut self.macros;
        for line in self.macro_lines.iter().filter(|line| line.span != Span::NONE) {
            let definition = line.definition.map(|index| &macros.definitions[index as usize]);
            let is_value = definition.is_some_and(|it| it.parameters.is_none() && !it.body.is_empty());
            if !line.is_included || is_value && !macros.hosts.contains(&line.name) {
                macros.printed.insert(line.name);
            }
        }
        macros.print_what_printed_macros_name();
    }

    /// A `#define` without a value that nothing uses marks where an engine, such as Babylon.js, injects code.
    pub(super) fn is_mark(&self, line: &MacroLine) -> bool {
        let definition = line.definition.map(|index| &self.macros.definitions[index as usize]);
        !self.options.closed
            && definition.is_some_and(|it| it.origin == Origin::Source && it.body.is_empty() && it.parameters.is_none())
            && match self.options.is_as_driver {
                // The uses of a macro may lie in arms that are not taken.
                true => self.macros.keep.matches(&self.macros.names[line.name]),
                false => !self.macros.mentioned.contains(&line.name),
            }
            && !is_qualifier(&self.macros.names[line.name])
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
}
