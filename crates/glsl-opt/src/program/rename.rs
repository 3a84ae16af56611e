//! Short names for the interface. One source name gets one new name, whatever it names and in whichever stage.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use glsl_opt_passes::link::names::Census;

use super::name_map::NameMap;
use super::stages::Program;
use crate::{Error, ErrorKind, Options};

/// Gives out the names that `names` lacks, the shortest to those that are written most.
/// Returns for each program whether it can follow the map. One that cannot adds nothing.
pub(crate) fn give_names(names: &mut NameMap, programs: &[&Program], options: &Options) -> Vec<Result<(), Error>> {
    let verdict = |program: &&Program| match conflict(names, &program.census, options.rename_interface) {
        Some(conflict) => Err(Error::new(ErrorKind::Shader, format!("{}: the name map {conflict}", program.name()))),
        None => Ok(()),
    };
    let verdicts: Vec<_> = programs.iter().map(verdict).collect();
    let (mut mentions, mut staying) = (BTreeMap::<&str, usize>::new(), BTreeSet::<&str>::new());
    for (Program { census, .. }, _) in programs.iter().zip(&verdicts).filter(|(_, verdict)| verdict.is_ok()) {
        staying.extend(census.staying.iter().map(String::as_str));
        for (name, count) in &census.mentions {
            if !census.staying.contains(name) {
                *mentions.entry(name).or_default() += count;
            } else if options.rename_interface {
                // The host finds this name as it is, so no other program may change it.
                names.insert(name, name);
            }
        }
    }
    let mut unnamed: Vec<_> = mentions.into_iter().filter(|(name, _)| names.get(name).is_none()).collect();
    unnamed.sort_by_key(|&(_, count)| Reverse(count));
    let new_names = names.free_names(unnamed.len(), |word| is_available(word, options) && !staying.contains(word));
    unnamed.iter().zip(new_names).for_each(|((name, _), new)| names.insert(name, &new));
    verdicts
}

/// Hosts define macros such as `N`, and `_` is kept for the instances of blocks.
fn is_available(word: &str, options: &Options) -> bool {
    word != "_" && (options.closed || !word.contains(char::is_uppercase))
}

/// Why a program with these names cannot follow the map.
fn conflict(names: &NameMap, census: &Census, is_for_host: bool) -> Option<String> {
    let stays = |name: &str| {
        census.staying.contains(name) || census.mentions.contains_key(name) && names.get(name) == Some(name)
    };
    census.mentions.keys().find_map(|name| {
        let new = names.get(name).filter(|new| new != name)?;
        match stays(name) {
            true => is_for_host.then(|| format!("renames `{name}`, which this program has to keep")),
            false => stays(new).then(|| format!("renames `{name}` to `{new}`, which this program already has")),
        }
    })
}
