//! From a host's accounts of a section to the options of a job.

use std::collections::BTreeMap;
use std::sync::Arc;

use glsl_opt_ir::{FuncFlags, Item, Module, VarFlags, sort};
use glsl_opt_parser::{Excerpt, File, HostFacts};

use super::Container;
use super::marks::{self, NO_READING};
use super::placed::Placed;
use crate::hosts::profile::{Meaning, Role};
use crate::hosts::scan::{directive, first_word, words};
use crate::hosts::supply::{Company, LONGEST_NEW_NAME, Supply, Unit};
use crate::{Macro, Options};

/// What makes a job a section of a file, which is not searched for signs again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Placement {
    pub excerpt: Excerpt,
    pub facts: HostFacts,
    /// The text was put together for a check, and its signs of a part are not those that the optimizer saw.
    pub is_whole: bool,
}

impl Placement {
    /// Takes back what the signs of a part have exposed, if they do not count.
    pub fn settle_extent(&self, module: &mut Module) {
        if !(self.is_whole && std::mem::take(&mut module.is_part)) {
            return;
        }
        let mut own = Vec::new();
        module.for_each_item(&mut |item| own.push(item.clone()));
        for item in own {
            match item {
                Item::Function(id) if !module[id].flags.contains(FuncFlags::ENTRY) => {
                    module[id].flags -= FuncFlags::EXPOSED;
                }
                Item::Variable(id, _) => module[id].flags -= VarFlags::EXPOSED,
                _ => {}
            }
        }
    }
}

/// What diagnostics call the host's declarations.
pub(super) const HOST_FILE: &str = "<host>";

impl Container<'_> {
    /// The host's accounts, with what the rest of the file adds to them.
    pub(super) fn supplies(&self, unit: &Unit, placed: &Placed) -> Vec<Supply> {
        let mut supplies = self.supplies_of(unit);
        let has_one_meaning = !unit.mentions("precision") && !unit.code.contains("#if");
        if has_one_meaning && !placed.uniforms.is_empty() {
            let mut typed = supplies[0].clone();
            typed.declarations += &placed.uniforms;
            supplies.insert(0, typed);
        }
        if matches!(placed.section.role, Role::Block(_)) {
            let macros = self.macros_for(unit);
            supplies.iter_mut().for_each(|supply| supply.untyped += &macros);
        }
        supplies
    }

    /// The host's accounts of `unit`. The caller's own prelude takes the place of a guessed host's declarations.
    pub(super) fn supplies_of(&self, unit: &Unit) -> Vec<Supply> {
        let mut supplies = (self.profile.supplies)(unit);
        if !unit.is_named && self.job.options.prelude.is_some() {
            supplies.truncate(1);
            supplies[0].declarations.clear();
            supplies[0].untyped.clear();
        }
        supplies
    }

    /// The `#define` lines of the file that may be in force where the block `unit` is pasted, and concern it.
    fn macros_for(&self, unit: &Unit) -> String {
        let macros = self.macros.get_or_init(|| {
            let code = self.source.code().replace("\\\n", "");
            let defined =
                |line: &str| directive(line).filter(|it| it.0 == "define").map(|it| first_word(it.1).0.to_owned());
            let mut macros = BTreeMap::<String, String>::new();
            for (name, line) in code.lines().filter_map(|line| Some((defined(line)?, line.trim()))) {
                // Any block may come by a short name, so those are filed under none.
                let key = if name.len() <= LONGEST_NEW_NAME { String::new() } else { name };
                macros.entry(key).or_default().extend([line, "\n"]);
            }
            macros
        });
        let names = sort::distinct(words(unit.code).filter(|name| !unit.declares(name)).chain([""]));
        names.into_iter().filter_map(|name| macros.get(name)).map(String::as_str).collect()
    }

    /// The caller's options, and what the host adds where they are silent.
    pub(super) fn options_for(
        &self,
        unit: &Unit,
        supply: &Supply,
        mut excerpt: Excerpt,
        names: Vec<String>,
    ) -> Options {
        let mut options = self.job.options.clone();
        let is_pasted = unit.section.role.is_pasted();
        let gains_macros = self.readings[self.readings_in(unit.section)].iter().any(|it| it.meaning == Meaning::Macros);
        options.closed &= !(supply.is_open || is_pasted || gains_macros);
        options.stage = unit.section.stage.or(options.stage);
        options.target = options.target.or(supply.target);
        options.glsl_version = options.glsl_version.or(supply.version.map(String::from));
        options.entries.extend(supply.entries.iter().filter(|name| unit.declares(name)).map(|&name| name.into()));
        let is_given = |line: &&str| {
            let name = directive(line).map_or("", |(_, operands)| first_word(operands).0);
            options.macros.iter().any(|(Macro::Define(given, _) | Macro::Undefine(given))| given == name)
        };
        let untyped: Vec<&str> = supply.untyped.lines().filter(|line| !is_given(line)).collect();
        let mut host = Excerpt::default();
        host.marks.extend((!untyped.is_empty()).then(|| marks::mark(NO_READING, 0..4, Some(&untyped.join("\n")))));
        if !(host.marks.is_empty() && supply.declarations.is_empty()) {
            let file = File { name: HOST_FILE.into(), text: format!("    \n{}", supply.declarations) };
            excerpt.before.insert(0, (file, host));
        }
        let joins_sources = is_pasted || supply.company == Company::Joined;
        let names = names.into_iter().chain(supply.names.iter().map(|&name| name.into())).collect();
        let facts = HostFacts { is_complete: supply.company == Company::Alone, joins_sources, names };
        Options { verify: false, placement: Some(Arc::new(Placement { excerpt, facts, is_whole: false })), ..options }
    }
}
