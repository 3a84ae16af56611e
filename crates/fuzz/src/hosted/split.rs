//! Decides from a program's seed which of its lines the host has.

use std::ops::Range;

use super::lines::{item_bounds, may_hide_a_name, statement_end, words};
use super::macros::Definitions;
use crate::Program;

const HIDINGS: [&str; 6] = ["include", "include", "pragma", "mark", "placeholder", "macro"];
const CALLS_MAIN_TWICE: &str = "#host\n#undef main\nvoid main() {\nhostedMain();\nhostedMain();\n}\n";

struct Splitter {
    rng: fastrand::Rng,
    lines: Vec<String>,
    /// The directives that go before each line, and after the last.
    before: Vec<Vec<String>>,
    /// The lines that are the host's, or that some directive encloses.
    is_taken: Vec<bool>,
}

/// The program with the directives that split it.
pub fn split(program: &Program) -> String {
    let lines: Vec<String> = program.source.lines().map(String::from).collect();
    let (before, is_taken) = (vec![Vec::new(); lines.len() + 1], vec![false; lines.len()]);
    let rng = fastrand::Rng::with_seed(program.seed.wrapping_mul(0xD134_2543_DE82_EF95));
    Splitter { rng, lines, before, is_taken }.text()
}

impl Splitter {
    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(0..100) < percent
    }

    fn text(mut self) -> String {
        // A third of the hosts do no more than a whole source allows.
        let adds_code = self.chance(67);
        let bounds = item_bounds(&self.lines);
        let (first, is_alone) = self.cut(&bounds, adds_code);
        let mut definitions = Definitions::default();
        if is_alone && self.chance(30) {
            self.move_to_file(&bounds);
        }
        if adds_code {
            (0..self.rng.u8(0..4)).for_each(|_| self.hide());
        }
        if self.chance(15) {
            self.mark_region();
        }
        if is_alone || self.chance(50) {
            self.use_macros(&mut definitions, is_alone);
        }
        self.before[first.max(1)].extend(definitions.own);
        let flags = ["FLAG_A", "FLAG_B"].into_iter().filter(|_| self.rng.bool()).map(|flag| format!("#define {flag}"));
        definitions.hosts.extend(flags);
        let calls_twice = self.chance(25);
        definitions.hosts.extend(calls_twice.then(|| "#define main hostedMain".into()));
        let lines = self.before.into_iter().zip(self.lines.into_iter().chain([String::new()]));
        let lines =
            definitions.hosts.into_iter().chain(lines.flat_map(|(before, line)| before.into_iter().chain([line])));
        format!("#macros\n{}{}", lines.collect::<Vec<_>>().join("\n"), if calls_twice { CALLS_MAIN_TWICE } else { "" })
    }

    /// Gives the host a start and an end, and may cut what is between in two sources, or down to a few statements.
    /// Says where the first source starts, and whether it is the only one and reaches to the end.
    fn cut(&mut self, bounds: &[usize], adds_code: bool) -> (usize, bool) {
        let end = self.lines.len();
        let is_preamble =
            |line: &&String| ["#version", "#extension", "precision"].iter().any(|it| line.starts_with(it));
        let preamble = self.lines.iter().take_while(is_preamble).count();
        let mut cuts: Vec<usize> = (0..3).filter_map(|_| self.rng.choice(&bounds[1..]).copied()).collect();
        cuts.sort_unstable();
        let chunk = (adds_code && self.chance(12)).then(|| self.statements(false)).flatten();
        let limits = match (self.rng.u8(0..8), chunk) {
            (_, Some(chunk)) => vec![chunk.start, chunk.end],
            (0..2, _) if adds_code && cuts[0] < end => vec![cuts[0], end],
            (2, _) if adds_code && cuts[0] < cuts[2] => vec![cuts[0], cuts[2]],
            (3, _) if adds_code && cuts[0] < cuts[1] && cuts[1] < end => vec![cuts[0], cuts[1], end],
            (choice, _) => vec![[0, 1, preamble][usize::from(choice % 3)], end],
        };
        let sources: Vec<Range<usize>> = limits.windows(2).map(|two| two[0]..two[1]).collect();
        self.is_taken.fill(true);
        self.before[0].push("#host".into());
        for source in &sources {
            self.is_taken[source.clone()].fill(false);
            self.before[source.start].push("#source".into());
            self.before[source.end].push("#host".into());
        }
        self.is_taken[..preamble].fill(true);
        (sources[0].start, sources.len() == 1 && sources[0].end == end)
    }

    /// A few whole statements that nothing has taken.
    fn statements(&mut self, may_be_items: bool) -> Option<Range<usize>> {
        (0..10).find_map(|_| {
            let start = self.rng.usize(1..self.lines.len());
            let is_function = |line: &&String| line.ends_with(") {");
            let outer = self.lines[..start].iter().rev().find(|line| !line.starts_with([' ', '#']));
            let is_in_function = outer.filter(is_function).is_some();
            let is_in_members = self.lines[start..].iter().take(4).any(|line| line.trim().starts_with("};"));
            let ends = std::iter::successors(Some(start), |&at| statement_end(&self.lines, at));
            let run = start..ends.take(self.rng.usize(2..5)).last()?;
            let is_item = may_be_items && outer.is_some_and(|line| !line.ends_with('{'));
            let may_go = is_item || is_in_function && !is_in_members && !may_hide_a_name(&self.lines, run.clone());
            (may_go && self.is_free(&run)).then_some(run)
        })
    }

    /// Whether the lines lie in one source, and nothing encloses them yet.
    fn is_free(&self, run: &Range<usize>) -> bool {
        !run.is_empty()
            && !self.is_taken[run.clone()].contains(&true)
            && self.before[run.start + 1..run.end].iter().all(Vec::is_empty)
    }

    fn enclose(&mut self, run: Range<usize>, start: &str, end: &str) {
        self.before[run.start].push(start.into());
        self.before[run.end].insert(0, end.into());
        self.is_taken[run].fill(true);
    }

    fn hide(&mut self) {
        let kind = HIDINGS[self.rng.usize(..HIDINGS.len())];
        let Some(run) = self.statements(kind != "macro") else { return };
        let lines = &self.lines[run.clone()];
        // A host defines `main` only where the source has none.
        let has_main = lines.iter().any(|line| line.starts_with("void main("));
        let has_directive = lines.iter().any(|line| line.starts_with('#'));
        if !has_main && (!has_directive || kind == "include" || kind == "pragma") {
            self.enclose(run, &format!("#hide {kind}"), "#show");
        }
    }

    fn move_to_file(&mut self, bounds: &[usize]) {
        let start = self.rng.usize(..bounds.len());
        let run = bounds[start]..bounds[self.rng.usize(start..bounds.len())];
        if self.is_free(&run) {
            self.enclose(run, "#hide file", "#show");
        }
    }

    fn mark_region(&mut self) {
        let start = self.rng.usize(1..self.lines.len());
        let run = start..(start + self.rng.usize(1..5)).min(self.lines.len());
        if self.is_free(&run) {
            self.enclose(run, "#region", "#endregion");
        }
    }

    fn use_macros(&mut self, definitions: &mut Definitions, is_alone: bool) {
        let is_own = |at: &usize| !self.is_taken[*at] && is_alone;
        let headers = (0..self.lines.len()).filter(is_own).map(|at| &self.lines[at]).filter(|it| !it.starts_with(' '));
        let names =
            headers.filter(|line| line.ends_with(") {")).filter_map(|line| words(line.split('(').next()?).last());
        let functions: Vec<String> = names.map(String::from).collect();
        let mut places: Vec<usize> =
            (0..self.lines.len()).filter(|&at| !self.is_taken[at] && self.lines[at].starts_with(' ')).collect();
        self.rng.shuffle(&mut places);
        for at in places.into_iter().take(self.rng.usize(0..7)) {
            definitions.replace_in(&mut self.lines[at], &functions, &mut self.rng);
        }
    }
}
