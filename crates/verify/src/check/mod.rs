//! Comparing two shaders: their interfaces, and then their results under each host.

mod group;
mod precision;
mod report;
mod rounds;
mod tolerance;

use glsl_opt_ir::{Module, forms};

use crate::compile::{Plan, compile};
use crate::contract::{Contract, unmatched_text};
use crate::host::{Host, Taste};
use crate::interface::{self, Naming};
use crate::world::Constants;
pub use report::{Report, Verdict};
use rounds::Check;

/// With fewer runs than this, one host gets them all.
const RUNS_FOR_ALL_HOSTS: u32 = 48;

#[derive(Clone, Default)]
pub struct Comparison {
    /// How many sets of inputs to try. Slow shaders get fewer.
    pub runs: u32,
    /// How many comparisons of these shaders came before, under other settings. It seeds the inputs.
    pub number: u32,
    /// Give up early on a slow shader.
    pub is_quick: bool,
    /// Allow the differences that rounding can cause.
    pub fast_math: bool,
    /// How the candidate's interface relates to that of the reference.
    pub naming: Naming,
    /// The inputs that the stage before always sets to one value.
    pub constant_inputs: Constants,
    pub contract: Contract,
}

/// Whether `candidate` behaves as `reference` does, wherever that is defined.
pub fn compare(reference: &Module, candidate: &Module, comparison: &Comparison) -> Report {
    let report = compare_texts(reference, candidate, comparison).unwrap_or_else(|it| Verdict::Different(it).into());
    match report.is_different().then(|| unmatched_text(reference, candidate)).flatten() {
        Some(text) => Verdict::NotChecked(format!("the two differ in text that cannot be run: `{text}`")).into(),
        None => report,
    }
}

/// The error is a difference that shows without a run.
fn compare_texts(reference: &Module, candidate: &Module, comparison: &Comparison) -> Result<Report, String> {
    let Comparison { naming, contract, .. } = comparison;
    interface::difference(reference, candidate, naming, contract.is_part).map_or(Ok(()), Err)?;
    contract.difference(reference, candidate, !naming.originals.is_empty()).map_or(Ok(()), Err)?;
    if let Some(breach) = forms::new_breach(&forms::breaches(reference), candidate) {
        return Err(format!("the optimized shader has a form that the original lacks: {}", breach.feature.describe()));
    }
    let entries = contract.entry_points([reference, candidate])?;
    if entries.is_empty() {
        return Ok(Report::senseless("it has no entry point".into()));
    }
    let plan = Plan { entries: &entries, contract, naming, is_nudged: comparison.fast_math };
    let run = |modules: [&Module; 2], runs, first_run| {
        compile(modules, &plan)
            .map(|programs| Check::new(comparison, modules, &programs).run(&entries, runs, first_run))
    };
    let first_run = comparison.number * comparison.runs;
    if !Host::is_needed(reference) && !Host::is_needed(candidate) {
        let report = run([reference, candidate], comparison.runs, first_run);
        return Ok(report.unwrap_or_else(|reason| Verdict::NotChecked(reason).into()));
    }
    let hosts = match hosts(reference, comparison) {
        Ok(hosts) => hosts,
        Err(reason) => return Ok(Report::senseless(reason)),
    };
    let (runs, mut total) = (comparison.runs.div_ceil(hosts.len() as u32), Report::senseless(String::new()));
    for (index, (host, reference)) in (0..).zip(&hosts) {
        let mut report = match host.complete(candidate) {
            Ok(candidate) => {
                run([reference, &candidate], runs, first_run + index * runs).unwrap_or_else(Report::senseless)
            }
            Err(fault) => {
                Verdict::Different(format!("the optimized shader does not fit the original's host: {fault}")).into()
            }
        };
        report.assumed = host.declarations();
        total = if index == 0 { report } else { total.and(report) };
        if total.is_different() {
            break;
        }
    }
    Ok(total)
}

/// Some hosts that differ from each other, each with the reference under it. Comparisons take turns with the tastes.
fn hosts(reference: &Module, comparison: &Comparison) -> Result<Vec<(Host, Module)>, String> {
    let (mut hosts, mut failure) = (Vec::<(Host, Module)>::new(), String::new());
    for turn in 0..Taste::ALL.len() {
        match Host::infer(reference, Taste::ALL[(comparison.number as usize + turn) % Taste::ALL.len()]) {
            Ok(found) if hosts.iter().all(|known| known.0 != found.0) => hosts.push(found),
            Ok(_) => {}
            Err(reason) => failure = reason,
        }
        if comparison.runs < RUNS_FOR_ALL_HOSTS && !hosts.is_empty() {
            break;
        }
    }
    if hosts.is_empty() { Err(format!("no host could be inferred: {failure}")) } else { Ok(hosts) }
}
