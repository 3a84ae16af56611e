//! Files that have a host. A container splits one into the host's own lines and jobs of plain GLSL, and joins the
//! results. All that it knows about a host is that host's [`Profile`].

mod accounts;
mod includes;
mod marks;
mod placed;
mod section;
mod units;
mod verify;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashSet};

pub(crate) use accounts::Placement;

use crate::hosts::profile::{Piece, Profile, Reading, Role, Section};
use crate::hosts::scan::Source;
use crate::job::{Job, Read};
use crate::{Cost, Diagnostic, Error, Host, Output, Severity};
use includes::Includes;
use section::Optimized;

pub(crate) struct Container<'a> {
    job: Job<'a>,
    profile: &'static Profile,
    source: &'a Source<'a>,
    /// `None` if the file can only lose its comments and spaces.
    pieces: Option<Vec<Piece>>,
    /// Those in its code, in order.
    readings: Vec<Reading>,
    /// Its `#define` lines, by the macro's name.
    macros: OnceCell<BTreeMap<String, String>>,
}

impl Job<'_> {
    /// Does `work` with the container of this source. `None` if the source has no host.
    pub fn contained<R>(&self, work: impl FnOnce(&Container) -> Result<R, Error>) -> Option<Result<R, Error>> {
        if self.options.placement.is_some() || self.source.len() > glsl_opt_parser::limits::SOURCE_BYTES {
            return None;
        }
        let text = unified(self.source);
        let source = Source::new(self.name, &text, self.options, self.files);
        let host = self.options.host.map(Ok).or_else(|| Host::guess(&source).transpose())?;
        Some(self.options.check().and(host).and_then(|host| work(&Container::new(*self, host.profile(), &source))))
    }
}

/// Without a byte-order mark, and with one kind of line break. Lines and columns stay as they are.
fn unified(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{FEFF}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

impl<'a> Container<'a> {
    fn new(job: Job<'a>, profile: &'static Profile, source: &'a Source<'a>) -> Self {
        let pieces = (profile.split)(source);
        let mut container = Self { job, profile, source, pieces, readings: Vec::new(), macros: OnceCell::new() };
        let mut readings = marks::settled(source, (profile.reads)(source));
        if container.pieces.is_some() {
            let ranges: Vec<_> = container.sections().map(|section| &section.range).collect();
            readings.retain(|reading| {
                let section = ranges.get(ranges.partition_point(|range| range.end < reading.range.end));
                section.is_some_and(|range| range.start <= reading.range.start)
            });
        }
        container.readings = readings;
        container
    }

    /// The same host's view of another text.
    fn of<'b>(&self, source: &'b Source<'b>) -> Container<'b>
    where
        'a: 'b,
    {
        Container::new(self.job, self.profile, source)
    }

    fn sections(&self) -> impl Iterator<Item = &Section> {
        self.pieces.iter().flatten().filter_map(|piece| match piece {
            Piece::Code(section) => Some(section),
            _ => None,
        })
    }

    /// The indices of the readings in `section`.
    fn readings_in(&self, section: &Section) -> std::ops::Range<usize> {
        let index = |offset| self.readings.partition_point(|reading| reading.range.start < offset);
        index(section.range.start)..index(section.range.end)
    }

    /// Whether the file is more than one source of GLSL.
    #[cfg(feature = "cli")]
    pub fn has_host_lines(&self) -> bool {
        !matches!(self.pieces.as_deref(), Some([Piece::Code(_)])) || !self.host_lines().is_empty()
    }

    /// All that the host reads besides the GLSL, in order. It is part of a shader's interface.
    pub fn host_lines(&self) -> Vec<String> {
        let own = self.pieces.iter().flatten().flat_map(|piece| match piece {
            Piece::Text(text) => text.lines().collect(),
            Piece::Skipped(_) => Vec::new(),
            Piece::Code(section) => self.readings[self.readings_in(section)].iter().map(|it| &*it.text).collect(),
        });
        let loose = self.readings.iter().filter(|_| self.pieces.is_none()).map(|reading| &*reading.text);
        own.chain(loose).map(String::from).chain((self.profile.finds)(self.source)).collect()
    }

    /// The last resorts lose ever less, so that the host never reads an output differently.
    pub fn optimize(&self) -> Result<Output, Error> {
        let includes = Includes::read(self)?;
        let mut warnings = Vec::new();
        if self.pieces.is_some() && !includes.has_sections {
            match self.optimize_sections(&includes)? {
                Some(output) if self.is_read_alike(&output.code) => return Ok(output),
                _ => warnings.push(self.warning("only comments and spaces were removed")),
            }
        }
        let mut code = (self.profile.respell)(self.source, marks::without_spaces(self.source, &self.kept_whole()));
        if !self.is_read_alike(&code) {
            (code, warnings) = (self.source.text.into(), vec![self.warning("nothing was removed")]);
        }
        let mut output = self.job.output(Read { value: code, warnings, included: includes.paths }, None, None);
        output.stats.only_spaces_removed = true;
        Ok(output)
    }

    /// What stays as it is where only comments and spaces go.
    fn kept_whole(&self) -> Vec<Reading> {
        let has_comments = self.pieces.iter().flatten().any(|it| matches!(it, Piece::Text(it) if it.starts_with('/')));
        match has_comments {
            true => vec![marks::whole(self.source)],
            false => marks::settled(self.source, (self.profile.reads)(self.source)),
        }
    }

    fn warning(&self, outcome: &str) -> Diagnostic {
        let message =
            format!("{}: {outcome}, since {} would read more changes differently", self.job.name, self.profile.name);
        Diagnostic::new(Severity::Warning, message)
    }

    fn is_read_alike(&self, code: &str) -> bool {
        self.of(&self.source.with(self.job.name, code)).host_lines() == self.host_lines()
    }

    /// `None` if what the host reads cannot be kept apart from the code.
    fn optimize_sections(&self, includes: &Includes) -> Result<Option<Output>, Error> {
        let Some(mut placed) = self.placed_sections(includes)? else { return Ok(None) };
        let mut shared =
            placed.first().is_some_and(|first| first.section.role == Role::Shared).then(|| placed.remove(0));
        let (mut outputs, mut later, mut failure) = (Vec::new(), String::new(), None::<Error>);
        for section in &placed {
            match (self.optimize_section(section, shared.as_ref()), &mut failure) {
                (Ok(None), _) => return Ok(None),
                (Ok(Some(Optimized { output, marked })), _) => {
                    outputs.push(output);
                    later.extend([&marked, "\n"]);
                }
                (Err(error), Some(first)) => first.diagnostics.extend(error.diagnostics),
                (Err(error), None) => failure = Some(error),
            }
        }
        if let Some(error) = failure {
            return Err(Error { diagnostics: each_once(error.diagnostics), ..error });
        }
        // What a shared part must keep is known once the units are done.
        if let Some(shared) = &mut shared {
            shared.precede(&self.source.code()[shared.section.range.clone()], &later);
            let Some(optimized) = self.optimize_section(shared, None)? else { return Ok(None) };
            outputs.insert(0, optimized.output);
        }
        Ok(Some(self.joined(outputs, includes)))
    }

    fn joined(&self, outputs: Vec<Output>, includes: &Includes) -> Output {
        let pieces = self.pieces.as_deref().unwrap_or_default();
        let (mut code, mut codes) = (String::new(), outputs.iter().map(|output| output.code.as_str()));
        for piece in pieces {
            let text: Cow<str> = match piece {
                Piece::Text(text) => format!("{text}\n").into(),
                Piece::Skipped(range) => marks::licences(self.source, range).into(),
                Piece::Code(_) if pieces.len() == 1 => codes.next().unwrap_or_default().into(),
                Piece::Code(_) => codes.next().unwrap_or_default().trim_start_matches('\n').into(),
            };
            if !(text.is_empty() || code.is_empty() || code.ends_with('\n')) {
                code.push('\n');
            }
            code += &text;
        }
        let sum = |cost: fn(&Output) -> Option<Cost>| {
            outputs.iter().filter_map(cost).reduce(|a, b| Cost {
                operations: a.operations.saturating_add(b.operations),
                texture_reads: a.texture_reads.saturating_add(b.texture_reads),
            })
        };
        let included = each_once(outputs.iter().flat_map(|it| &it.included).chain(&includes.paths).cloned().collect());
        let mut warnings = each_once(outputs.iter().flat_map(|it| &it.warnings).cloned().collect());
        warnings.retain(|it: &Diagnostic| {
            !it.is_unmatched_keep() || outputs.iter().all(|output| output.warnings.contains(it))
        });
        let read = Read { value: code, warnings, included };
        let mut output = self.job.output(read, sum(|it| it.stats.input_cost), sum(|it| it.stats.output_cost));
        output.stats.used_o0_text = !outputs.is_empty() && outputs.iter().all(|it| it.stats.used_o0_text);
        output
    }
}

/// Each section meets the faults and the includes of a shared part again.
fn each_once<T: std::fmt::Debug>(mut items: Vec<T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(format!("{item:?}")));
    items
}
