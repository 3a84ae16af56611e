//! A program's way from its sources to its outputs. It halts before the names, which programs may share.

use glsl_opt_ir::{Stage, Storage};
use glsl_opt_passes::link::names::{self, Census, Holder};
use glsl_opt_passes::link::{feedback, interface, varyings};
use glsl_opt_verify::{Constants, Naming};

use super::name_map::NameMap;
use super::unit::{Unit, parse_all, put_in_pipeline_order};
use crate::job::{Job, passes};
use crate::{Error, Files, Options, Output};

/// The caller provides a [large stack](crate::job::stack::with_large_stack).
pub(crate) struct Program {
    units: Vec<Unit>,
    /// For each unit, where it keeps the names that may change.
    holders: Vec<Vec<Holder>>,
    pub(super) census: Census,
    /// The outputs, if some stage is not in sight, so that each had to be optimized alone.
    apart: Option<Vec<Output>>,
}

impl Program {
    /// Each shader is a name and a source.
    pub fn optimize(shaders: Vec<(String, String)>, options: &Options, files: &dyn Files) -> Result<Self, Error> {
        let mut units = parse_all(shaders, options, files)?;
        let mut census = Census::default();
        if !units.iter().all(|unit| unit.is_in_sight) {
            let holders = units.iter().map(|unit| census.add(unit.module(), |_, _| false)).collect();
            let apart = units.iter().map(|unit| unit.optimize_alone(options, files)).collect::<Result<_, _>>()?;
            return Ok(Self { units, holders, census, apart: Some(apart) });
        }
        if options.link {
            put_in_pipeline_order(&mut units)?;
            if let [only] = &mut units[..]
                && matches!(only.stage(), Some(Stage::Vertex | Stage::Fragment))
            {
                only.warn("its program has no other stage to link with");
            }
            optimize_linked(&mut units, options, files);
        } else {
            units.iter_mut().for_each(|unit| unit.run_passes(options, files));
        }
        let (mut holders, mut has_producer) = (Vec::new(), false);
        for unit in &units {
            holders.push(census.add(unit.module(), |module, variable| {
                let is_between_stages = has_producer && variable.storage == Storage::Input
                    || unit.is_linked_to_next && interface::is_output(module, variable);
                options.rename_interface || options.rename && is_between_stages
            }));
            has_producer = unit.is_linked_to_next;
        }
        Ok(Self { units, holders, census, apart: None })
    }

    /// What messages call it.
    pub(super) fn name(&self) -> String {
        self.units.iter().map(|unit| &*unit.name).collect::<Vec<_>>().join(", ")
    }

    /// Renames and prints the stages, and checks each with the constants that the one before passes it.
    /// Returns the outputs in the caller's order, and the part of `names` that they use.
    pub fn finish(
        mut self,
        names: &NameMap,
        options: &Options,
        files: &dyn Files,
    ) -> Result<(Vec<Output>, NameMap), Error> {
        if let Some(outputs) = self.apart {
            return Ok((outputs, NameMap::default()));
        }
        let used = self.rename(names, options);
        let (mut outputs, mut constants) = (Vec::new(), None::<Constants>);
        for unit in self.units {
            let job = Job { name: &unit.name, source: &unit.source, options, files };
            let (code, output_cost) = (job.print(unit.module()), passes::cost(unit.module()));
            let mut output = job.output(unit.parsed.with_value(code), Some(unit.input_cost), Some(output_cost));
            if options.verify {
                let originals = used.originals().map(|(new, old)| (new.into(), old.into())).collect();
                let naming = Naming { originals, has_next_stage: unit.is_linked_to_next };
                let passed = match &mut constants {
                    Some(known) => {
                        let value = |(from, to): (String, String)| Some((to, known.get(&from)?.clone()));
                        Some(unit.constant_inputs.into_iter().filter_map(value).collect())
                    }
                    None => unit.constant_inputs.is_empty().then(Constants::default),
                };
                (output, constants) = job.verified_as_stage(output, naming, passed)?;
            }
            outputs.push((unit.index, output));
        }
        outputs.sort_by_key(|(index, _)| *index);
        Ok((outputs.into_iter().map(|(_, output)| output).collect(), used))
    }

    fn rename(&mut self, map: &NameMap, options: &Options) -> NameMap {
        let staying = &self.census.staying;
        let changing = self.census.mentions.keys().filter(|&name| !staying.contains(name));
        let used = NameMap::of(changing.filter_map(|name| Some((name.clone(), map.get(name)?.into()))).collect());
        for (unit, holders) in self.units.iter_mut().zip(&self.holders) {
            let module = &mut unit.parsed.value;
            names::rename(module, holders, |name| used.get(name));
            // Without `link`, the program may have stages that were not named.
            if options.rename && options.link {
                let free = glsl_opt_printer::words_from(0).map(|(_, word)| word);
                names::name_instances(module, free.filter(|word| !used.has_given(word) && !staying.contains(word)));
            }
        }
        used
    }
}

/// Goes from the last stage to the first, since an input that one stops reading frees an output of the one before.
fn optimize_linked(units: &mut [Unit], options: &Options, files: &dyn Files) {
    for end in (0..units.len()).rev() {
        let (earlier, consumer) = units.split_at_mut(end);
        let consumer = &mut consumer[0];
        match earlier.last_mut().filter(|producer| producer.feeds(consumer)) {
            Some(producer) => link(producer, consumer, options, files),
            None => consumer.run_passes(options, files),
        }
    }
}

/// Optimizes `consumer`, and frees `producer` of the outputs that it does not take.
fn link(producer: &mut Unit, consumer: &mut Unit, options: &Options, files: &dyn Files) {
    let is_placeholder = feedback::is_placeholder(consumer.module());
    let draws_nothing = feedback::draws_nothing(producer.module(), consumer.module());
    if draws_nothing {
        producer.warn("its program draws nothing, so its outputs stay for transform feedback");
    }
    producer.is_linked_to_next = !draws_nothing && !feedback::is_laid_out(producer.module());
    if !producer.is_linked_to_next {
        feedback::keep_outputs(&mut producer.parsed.value);
    }
    if consumer.stage() == Some(Stage::Fragment) && producer.is_linked_to_next {
        let mut folded = producer.module().clone();
        passes::run(&mut folded, options);
        consumer.constant_inputs = varyings::pass_constants(&folded, &mut consumer.parsed.value);
    }
    consumer.run_passes(options, files);
    if let Some(fault) = varyings::mismatch(producer.module(), consumer.module()) {
        consumer.warn(&format!("it will not link to {}: {fault}", producer.name));
    }
    let dropped = varyings::drop_unread(&mut producer.parsed.value, &mut consumer.parsed.value);
    if is_placeholder && !dropped.is_empty() {
        let (names, consumer) = (dropped.join("`, `"), &consumer.name);
        producer.warn(&format!(
            "{consumer} reads nothing, so the outputs `{names}` are gone; keep those that transform feedback captures with --keep"
        ));
    }
}
