//! `--link` and `--rename-interface`: which inputs make a program, and the names that the programs share.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Mutex;

use super::host::Host;
use super::inputs::{Found, Input};
use super::threads::{for_each_in_order, isolated};
use crate::job::stack::with_large_stack;
use crate::kinds::has_glsl_extension;
use crate::program::{Program, give_names};
use crate::together::named_in_turn;
use crate::{Error, Level, NameMap, Options, Output, Stage};

type Group<'a> = Vec<&'a Input<'a>>;

/// The inputs of each program, in the order in which they first appear.
fn group<'a>(found: &'a Found<'a>) -> Vec<Group<'a>> {
    let stages: Vec<Stage> = found.inputs.iter().filter_map(|input| Stage::from_path(&input.path)).collect();
    if !found.has_folders && stages.iter().enumerate().all(|(index, stage)| !stages[..index].contains(stage)) {
        return vec![found.inputs.iter().collect()];
    }
    let (mut programs, mut indices) = (Vec::<Group>::new(), BTreeMap::new());
    for input in &found.inputs {
        let path = if has_glsl_extension(&input.path) { input.path.with_extension("") } else { input.path.clone() };
        let stem = if Stage::from_path(&input.path).is_some() { path.with_extension("") } else { input.path.clone() };
        let index = *indices.entry(stem).or_insert(programs.len());
        programs.resize_with(programs.len().max(index + 1), Vec::new);
        programs[index].push(input);
    }
    programs
}

/// The programs of a call, optimized and waiting for their names. One that must keep a name keeps it for all.
pub(super) struct Programs<'a> {
    options: &'a Options,
    host: &'a dyn Host,
    threads: Option<NonZeroUsize>,
    /// `-Oz` on several programs, which compress better with shared names than after a search for each.
    is_set: bool,
    waiting: Vec<(Group<'a>, Program)>,
    pub errors: Vec<Error>,
}

impl<'a> Programs<'a> {
    pub fn optimize(
        found: &'a Found<'a>,
        options: &'a Options,
        host: &'a dyn Host,
        threads: Option<NonZeroUsize>,
    ) -> Self {
        let groups = group(found);
        let is_set = options.level == Level::Oz && groups.len() > 1;
        let for_passes = Options { level: if is_set { Level::Os } else { options.level }, ..options.clone() };
        let optimize = |inputs: &Group| {
            let shaders = inputs.iter().map(|input| Ok((input.name().into_owned(), input.read(host)?)));
            let shaders = shaders.collect::<Result<_, Error>>()?;
            isolated(&inputs[0].name(), || with_large_stack(|| Program::optimize(shaders, &for_passes, host)))
        };
        let (mut waiting, mut errors) = (Vec::new(), Vec::new());
        for_each_in_order(&groups, threads, optimize, |inputs, result| match result {
            Ok(program) => waiting.push((inputs.clone(), program)),
            Err(error) => errors.push(error),
        });
        Self { options, host, threads, is_set, waiting, errors }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Adds the names that `names` lacks. Returns for each program whether it can follow the map.
    pub fn give_names(&self, names: &mut NameMap) -> Vec<Result<(), Error>> {
        give_names(names, &self.waiting.iter().map(|(_, program)| program).collect::<Vec<_>>(), self.options)
    }

    /// Prints each program, and hands over its outputs as `emit` leaves them, in order.
    /// `shared` is the map with what [`give_names`](Self::give_names) said. Without it, each program has its own.
    pub fn finish(
        self,
        shared: Option<(NameMap, Vec<Result<(), Error>>)>,
        emit: impl Fn(&Input, Output, &NameMap) -> Result<Output, Error> + Sync,
        mut settle: impl FnMut(&Input, Result<Output, Error>) + Send,
    ) {
        let Self { options, host, threads, is_set, waiting, .. } = self;
        let in_turn = is_set.then(|| named_in_turn(options));
        let (options, threads) = in_turn.as_ref().map_or((options, threads), |it| (it, Some(NonZeroUsize::MIN)));
        let tasks = waiting.into_iter().enumerate();
        let tasks: Vec<_> =
            tasks.map(|(index, (inputs, program))| (index, inputs, Mutex::new(Some(program)))).collect();
        let finish = |(index, inputs, program): &(usize, Group, Mutex<Option<Program>>)| {
            let program = program.lock().ok().and_then(|mut program| program.take()).expect("each task runs once");
            let mut own = NameMap::default();
            let names = match &shared {
                Some((names, verdicts)) => verdicts[*index].clone().map(|()| names)?,
                None => give_names(&mut own, &[&program], options).remove(0).map(|()| &own)?,
            };
            isolated(&inputs[0].name(), || {
                let (outputs, used) = with_large_stack(|| program.finish(names, options, host))?;
                Ok(inputs.iter().zip(outputs).map(|(input, output)| emit(input, output, &used)).collect::<Vec<_>>())
            })
        };
        for_each_in_order(&tasks, threads, finish, |(_, inputs, _), results| match results {
            Ok(results) => inputs.iter().zip(results).for_each(|(input, result)| settle(input, result)),
            Err(error) => settle(inputs[0], Err(error)),
        });
    }
}
