//! What a host may rely on besides the variables of the interface: top-level names, macros and kept lines.

use std::collections::BTreeMap;

use glsl_opt_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::defines::{directive, leading_word};
use crate::interface::{describe_declaration, sides};

/// It is read from the source with all of its kept arms, and holds under each setting of the macros.
#[derive(Clone, Default)]
pub struct Contract {
    pub is_part: bool,
    /// The host may rename `main` and call it again.
    may_repeat: bool,
    /// The functions, globals and structs that other text may name.
    top_level: FxHashSet<String>,
    /// The variables that other text may read and write, locals too.
    variables: FxHashSet<(String, Span)>,
    macros: FxHashSet<String>,
    /// The macros whose `#define` marks where the host puts code.
    pub marks: Vec<String>,
}

/// Where a run starts.
pub struct EntryPoint {
    pub signature: String,
    /// In each shader. `None` if only the globals are initialized.
    pub functions: Option<[FuncId; 2]>,
    /// The shader starts here. Other functions are called by a host's code.
    pub is_main: bool,
    pub calls: usize,
}

impl Contract {
    pub fn of(module: &Module) -> Contract {
        let (mut stays, mut macros) = (FxHashMap::<Symbol, bool>::default(), FxHashSet::default());
        module.for_each_item(&mut |item| {
            let (name, is_exposed) = match *item {
                Item::Function(id) => (module[id].name, module[id].flags.contains(FuncFlags::EXPOSED)),
                Item::Variable(id, _) => (module[id].name, module[id].flags.contains(VarFlags::EXPOSED)),
                Item::Struct(id) => (module[id].name, module[id].exposed && module.is_part),
                _ => return,
            };
            *stays.entry(name).or_insert(true) &= is_exposed;
        });
        macros.extend(macro_lines(module).filter(|_| module.is_part).map(|(name, _)| name.to_owned()));
        let variables = module.variables.iter().map(|it| it.1).filter(|it| it.flags.contains(VarFlags::EXPOSED));
        Contract {
            is_part: module.is_part,
            may_repeat: !module.target.closed && !module.is_part,
            top_level: stays.into_iter().filter(|it| it.1).map(|it| module[it.0].to_owned()).collect(),
            variables: variables.map(|variable| (module[variable.name].to_owned(), variable.span)).collect(),
            macros,
            marks: module.texts.iter().filter_map(|(_, text)| mark(text)).collect(),
        }
    }

    /// `variable` is the source's, under some setting of the macros.
    pub fn exposes(&self, module: &Module, variable: &Variable) -> bool {
        self.variables.contains(&(module[variable.name].into(), variable.span))
    }

    pub fn difference(&self, reference: &Module, candidate: &Module, is_renamed: bool) -> Option<String> {
        let [a, b] = [reference, candidate].map(|module| self.surface(module));
        let is_kept = |key: &Key| match key {
            Key::Name(name, _) => self.top_level.contains(name) && !is_renamed,
            Key::Macro(name) => self.macros.contains(name),
            _ => true,
        };
        let changed = a
            .iter()
            .find(|(key, text)| is_kept(key) && b.get(key).is_none_or(|other| squeezed(other) != squeezed(text)));
        let is_new = |key: &&Key| match key {
            Key::Name(name, _) => {
                let next = a.range(Key::Name(name.clone(), String::new())..).next();
                self.is_part && !is_renamed && !matches!(next, Some((Key::Name(other, _), _)) if other == name)
            }
            Key::Macro(_) | Key::Precision(_) => false,
            _ => !a.contains_key(key),
        };
        let key = changed.map(|it| it.0).or_else(|| b.keys().find(is_new))?;
        Some(sides("what the host sees", a.get(key).map(String::as_str), b.get(key).map(String::as_str)))
    }

    fn surface(&self, module: &Module) -> BTreeMap<Key, String> {
        let (mut all, mut texts, mut place) = (BTreeMap::new(), 0, String::new());
        for item in &module.items {
            let name = |name: Symbol| Key::Name(module[name].into(), String::new());
            let (key, text) = match *item {
                Item::Function(id) if module[id].name != Symbol::EMPTY => {
                    let key = Key::Name(module[module[id].name].into(), signature(module, id));
                    (key, self.describe_function(module, id) + &place)
                }
                Item::Variable(id, _) if module[id].storage == Storage::Global => {
                    (name(module[id].name), describe_variable(module, &module[id], true) + &place)
                }
                Item::Struct(id) if module[id].name != Symbol::EMPTY => {
                    let text = describe_declaration(module, Precision::NONE, Type::Struct(id), "");
                    (name(module[id].name), format!("struct {}{place}", text.trim_end()))
                }
                Item::Precision(ty, precision) if self.is_part => (
                    Key::Precision(module.describe_type(ty)),
                    format!("precision {}", describe_declaration(module, precision, ty, "")),
                ),
                Item::Text(text) if module[text].kind == TextKind::Code => {
                    texts += 1;
                    place = format!(", after `{}`", first_line(&module[text].text));
                    (Key::Text(texts), module[text].text.clone())
                }
                Item::Text(text) => match directive(&module[text].text) {
                    // Those for includes go when the includes are resolved.
                    Some(("extension", rest)) if !rest.contains("GL_GOOGLE_") => {
                        (Key::Extension(leading_word(rest).0.into()), module[text].text.clone())
                    }
                    _ => continue,
                },
                _ => continue,
            };
            all.insert(key, text);
        }
        all.extend(macro_lines(module).map(|(name, line)| (Key::Macro(name.into()), line.into())));
        all
    }

    /// Hosts look for the parameters of `mainImage` and its like by name.
    fn describe_function(&self, module: &Module, id: FuncId) -> String {
        let Function { name, result, result_precision, ref parameters, .. } = module[id];
        let has_names = self.is_part && module[name].starts_with("main");
        let parameters: Vec<String> =
            parameters.iter().map(|&it| describe_variable(module, &module[it], has_names)).collect();
        format!("{}({})", describe_declaration(module, result_precision, result, &module[name]), parameters.join(", "))
    }

    /// The shader's own start comes first.
    pub fn entry_points(&self, [reference, candidate]: [&Module; 2]) -> Result<Vec<EntryPoint>, String> {
        let defined = candidate.defined_functions().into_iter();
        let others: FxHashMap<String, FuncId> = defined.map(|id| (signature(candidate, id), id)).collect();
        let mut entries = Vec::new();
        for id in reference.defined_functions() {
            let is_main = reference[id].flags.contains(FuncFlags::ENTRY);
            if is_main || self.top_level.contains(&reference[reference[id].name]) {
                let signature = signature(reference, id);
                let other = *others.get(&signature).ok_or_else(|| sides("a function", Some(&signature), None))?;
                entries.push(EntryPoint { signature, functions: Some([id, other]), is_main, calls: 1 });
            }
        }
        entries.sort_by_key(|entry| (!entry.is_main, entry.signature != "main()"));
        let is_state = |(_, it): (_, &Variable)| it.storage == Storage::Global && !it.flags.contains(VarFlags::CONST);
        match entries.first() {
            Some(main) if main.signature == "main()" && self.may_repeat && reference.variables.iter().any(is_state) => {
                entries.push(EntryPoint { signature: main.signature.clone(), is_main: false, calls: 2, ..*main });
            }
            None if self.is_part => {
                entries.push(EntryPoint { signature: String::new(), functions: None, is_main: true, calls: 0 });
            }
            _ => {}
        }
        Ok(entries)
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    /// By its position among those at the top level.
    Text(usize),
    Extension(String),
    /// With the signature, for a function.
    Name(String, String),
    Precision(String),
    Macro(String),
}

fn describe_variable(module: &Module, variable: &Variable, has_name: bool) -> String {
    let word = match variable.storage {
        Storage::Parameter(Direction::Out) => "out ",
        Storage::Parameter(Direction::InOut) => "inout ",
        Storage::Global if variable.flags.contains(VarFlags::CONST) => "const ",
        _ => "",
    };
    let name = if has_name { &module[variable.name] } else { "" };
    word.to_owned() + describe_declaration(module, variable.precision, variable.ty, name).trim_end()
}

/// The source's own `#define`s and `#undef`s that stay, in order, each with its macro.
fn macro_lines(module: &Module) -> impl Iterator<Item = (&str, &str)> {
    let lines = module.texts.iter().map(|it| it.1).filter(|it| it.kind == TextKind::Macro && it.span != Span::NONE);
    lines.filter_map(|line| Some((leading_word(directive(&line.text)?.1).0, &line.text[..])))
}

fn mark(text: &Text) -> Option<String> {
    let ("define", name) = directive(&text.text).filter(|_| text.kind == TextKind::Code)? else { return None };
    Some(leading_word(name).0.into())
}

fn signature(module: &Module, id: FuncId) -> String {
    let types: Vec<String> = module[id].parameters.iter().map(|&p| module.describe_type(module[p].ty)).collect();
    format!("{}({})", &module[module[id].name], types.join(", "))
}

/// Code that only `candidate` keeps as written. It cannot be run, so nothing says that it does something else.
pub fn unmatched_text(reference: &Module, candidate: &Module) -> Option<String> {
    let known: FxHashSet<String> = reference.texts.iter().map(|(_, text)| squeezed(&text.text)).collect();
    let is_code = |text: &&Text| text.kind == TextKind::Code && directive(&text.text).is_none();
    let unmatched =
        candidate.texts.iter().map(|it| it.1).filter(is_code).find(|it| !known.contains(&squeezed(&it.text)));
    unmatched.map(|text| first_line(&text.text))
}

pub fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

pub fn first_line(text: &str) -> String {
    text.lines().next().unwrap_or_default().chars().take(60).collect()
}
