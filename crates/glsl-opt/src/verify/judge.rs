//! Parses two texts under each setting of their unsettled macros, and compares what comes out.

use glsl_opt_ir::{Module, TextKind};
use glsl_opt_parser::{MacroOption, ParseOptions};
use glsl_opt_verify::{Comparison, Report, Setting, Verdict, compare, settings};

use crate::files::IncludesFrom;
use crate::job::{Job, Read};
use crate::{Error, Severity};

/// Each setting of the macros gets at least this many of the runs.
const RUNS_PER_SETTING: u32 = 8;
/// Settling some macros can bring conditions on others to light, this many times over.
const MAX_NESTING: usize = 8;

pub(super) struct Judge<'a> {
    job: Job<'a>,
    options: ParseOptions,
    pub reference: Module,
    pub comparison: Comparison,
}

impl<'a> Judge<'a> {
    pub fn new(job: Job<'a>) -> Result<Self, Error> {
        let reference = job.parse()?.value;
        let stage = reference.target.stage;
        let options = ParseOptions { stage, ignores_regions: true, ..job.options.for_parser(job.name)? };
        let (runs, fast_math) = (job.options.verify_runs, job.options.fast_math);
        Ok(Judge { job, options, reference, comparison: Comparison { runs, fast_math, ..Comparison::default() } })
    }

    /// Compares the job's source with `text`.
    pub fn check(&self, name: &str, text: &str) -> Report {
        let has_kept_text = self.reference.texts.iter().any(|(_, text)| text.kind != TextKind::Inert);
        let as_driver_reads_it = has_kept_text.then(|| self.parse(self.job.name, self.job.source, &Setting::new()));
        let reference = match &as_driver_reads_it {
            None => &self.reference,
            Some(Ok(module)) => module,
            Some(Err(error)) => return Verdict::NotChecked(first_fault(error)).into(),
        };
        let candidate = match self.parse(name, text, &Setting::new()) {
            Ok(candidate) => candidate,
            Err(error) => return faulty(&error),
        };
        let limit = (self.comparison.runs / RUNS_PER_SETTING).max(4);
        let settings = settings(&[reference, &candidate], limit as usize);
        if settings[0].is_empty() {
            return compare(reference, &candidate, &self.comparison);
        }
        let runs = (self.comparison.runs / settings.len() as u32).max(RUNS_PER_SETTING);
        let mut total: Option<Report> = None;
        for (index, mut setting) in (0..).zip(settings) {
            let comparison = Comparison { runs, first_run: index * runs, ..self.comparison.clone() };
            let Some(mut report) = self.check_under(name, text, &mut setting, &comparison) else { continue };
            if let Verdict::Different(difference) = &mut report.verdict {
                *difference += &format!("\n  macros: {}", describe(&setting));
                return report;
            }
            total = Some(total.into_iter().fold(report, |report, total| total.and(report)));
        }
        total.unwrap_or_else(|| Verdict::NotChecked("it is faulty under every setting of its macros".into()).into())
    }

    /// `None` if the original does not allow this setting.
    fn check_under(&self, name: &str, text: &str, setting: &mut Setting, comparison: &Comparison) -> Option<Report> {
        let reference = self.settled(self.job.name, self.job.source, setting).ok()?;
        Some(match self.settled(name, text, setting) {
            Ok(candidate) => compare(&reference, &candidate, comparison),
            Err(error) => faulty(&error),
        })
    }

    /// The source with all of its unsettled macros undefined.
    #[cfg(feature = "native")]
    pub fn plain_reference(self) -> Option<Module> {
        self.settled(self.job.name, self.job.source, &mut Setting::new()).ok()
    }

    /// Adds the macros that are still unsettled to `setting`, as undefined.
    fn settled(&self, name: &str, text: &str, setting: &mut Setting) -> Result<Module, Error> {
        for _ in 0..MAX_NESTING {
            let module = self.parse(name, text, setting)?;
            let open = module.unsettled_macros.iter().map(|&name| (module[name].to_owned(), None));
            let new: Setting = open.filter(|(name, _)| setting.iter().all(|(known, _)| known != name)).collect();
            if new.is_empty() {
                return Ok(module);
            }
            setting.extend(new);
        }
        self.parse(name, text, setting)
    }

    fn parse(&self, name: &str, text: &str, setting: &Setting) -> Result<Module, Error> {
        let mut options = self.options.clone();
        options.macros.extend(setting.iter().cloned().map(|(name, value)| match value {
            Some(value) => MacroOption::Define { name, value: value.to_string() },
            None => MacroOption::Undefine(name),
        }));
        let parsed = glsl_opt_parser::parse(name, text, &options, &IncludesFrom(self.job.files));
        match parsed.module {
            Some(module) => Ok(module),
            None => Read::new(None, &parsed.diagnostics, &parsed.sources, Vec::new()).map(|read| read.value),
        }
    }
}

fn faulty(error: &Error) -> Report {
    let errors = error.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    let first: String = errors.take(1).map(ToString::to_string).collect();
    Verdict::Different(format!("the optimized shader is faulty\n{}", first.trim_end())).into()
}

pub(super) fn first_fault(error: &Error) -> String {
    let errors = error.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    errors.take(1).map(|first| format!("it does not compile: {}", first.message)).collect()
}

fn describe(setting: &Setting) -> String {
    let option = |(name, value): &(String, Option<i64>)| match value {
        Some(value) => format!("-D {name}={value}"),
        None => format!("-U {name}"),
    };
    setting.iter().map(option).collect::<Vec<_>>().join(" ")
}
