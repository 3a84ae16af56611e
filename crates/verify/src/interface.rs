//! What the host and the other stages see of a shader, and whether that is the same for two shaders.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use glsl_opt_ir::*;
use rustc_hash::FxHashMap;

use crate::implied::implied_layouts;
use crate::specialization::describe_size;

/// How a shader's interface relates to that of the reference.
#[derive(Clone, Default)]
pub struct Naming {
    /// The reference's name for each renamed variable, block, struct or member.
    pub originals: FxHashMap<String, String>,
    /// The next stage is checked too, so outputs may go.
    pub has_next_stage: bool,
}

impl Naming {
    pub(crate) fn original<'a>(&'a self, name: &'a str) -> &'a str {
        self.originals.get(name).map_or(name, String::as_str)
    }
}

/// The name by which the outside knows a variable: for a block, the block's and not the instance's.
/// A payload is known by its storage and its location alone.
pub fn host_name(module: &Module, variable: VarId) -> Cow<'_, str> {
    let declared = &module[variable];
    let is_builtin = declared.flags.contains(VarFlags::BUILTIN);
    match module.element_type(declared.ty) {
        _ if module.is_matched_without_name(declared) && !is_builtin && !is_shared(module, declared) => {
            let words = declared.qualifiers.words.iter().map(|&word| module[word].to_owned());
            let values = declared.qualifiers.layout.iter().filter_map(|item| Some(describe_size(module, item.value?)));
            words.chain(values).collect::<Vec<_>>().join(" ").into()
        }
        Type::Struct(id) if module[id].kind == StructKind::Block => module[module[id].name].into(),
        _ => module[declared.name].into(),
    }
}

pub fn is_shared(module: &Module, variable: &Variable) -> bool {
    variable.qualifiers.words.iter().any(|&word| &module[word] == "shared")
}

pub fn difference(reference: &Module, candidate: &Module, naming: &Naming, is_part: bool) -> Option<String> {
    let versions = [reference, candidate].map(|module| module.target.versions);
    if versions[0] != versions[1] {
        let [a, b] = [reference, candidate].map(|module| module.version_directive.as_deref());
        return Some(sides("the version", a, b));
    }
    let unnamed = Naming { originals: FxHashMap::default(), ..*naming };
    let [a, b] =
        [(reference, &unnamed), (candidate, naming)].map(|(module, naming)| Describer { module, naming }.all());
    let keys: BTreeSet<_> = a.keys().chain(b.keys()).collect();
    keys.into_iter().find_map(|key| match (a.get(key), b.get(key)) {
        (Some(a), Some(b)) if a.text == b.text => None,
        (Some(only), None) | (None, Some(only)) if only.may_go && !is_part => None,
        (a, b) => Some(sides("the interface", a.map(|a| a.text.as_str()), b.map(|b| b.text.as_str()))),
    })
}

pub fn sides(subject: &str, a: Option<&str>, b: Option<&str>) -> String {
    format!("{subject} differs\n  original:  {}\n  optimized: {}", a.unwrap_or("nothing"), b.unwrap_or("nothing"))
}

/// As GLSL, with the members of any struct.
pub fn describe_declaration(module: &Module, precision: Precision, ty: Type, name: &str) -> String {
    Describer { module, naming: &Naming::default() }.declaration(Vec::new(), precision, ty, name)
}

fn is_invariance_pragma(text: &str) -> bool {
    text.split_whitespace().collect::<String>() == "#pragmaSTDGLinvariant(all)"
}

struct Declaration {
    text: String,
    /// It is inactive if nothing reads it. If something does, the results will differ.
    may_go: bool,
}

struct Describer<'a> {
    module: &'a Module,
    naming: &'a Naming,
}

impl Describer<'_> {
    /// By storage and name. Each part of a statement such as `layout(a, b) in;` is an entry of its own.
    fn all(&self) -> BTreeMap<(u8, String), Declaration> {
        let (module, mut all) = (self.module, BTreeMap::new());
        let mut later = implied_layouts(module);
        for item in &module.items {
            if let Item::Text(text) = *item
                && is_invariance_pragma(&module[text].text)
            {
                let text = "#pragma STDGL invariant(all)".to_owned();
                all.insert((0, text.clone()), Declaration { text, may_go: false });
            }
            let Item::Qualify(qualifiers, variables) = item else { continue };
            variables.iter().for_each(|&id| later.entry(id).or_default().extend(self.qualifiers(qualifiers)));
            let words: Vec<&str> = qualifiers.words.iter().map(|&word| &module[word]).collect();
            for item in qualifiers.layout.iter().filter(|_| variables.is_empty()) {
                let text = format!("{} {}", self.layout(item), words.join(" "));
                all.insert((0, text.clone()), Declaration { text, may_go: false });
            }
        }
        let mut declared: FxHashMap<VarId, bool> = later.keys().map(|&id| (id, false)).collect();
        for item in &module.items {
            if let Item::Variable(id, value) = *item {
                declared.insert(id, value.is_some());
            }
        }
        for (id, has_value) in declared {
            let variable = &module[id];
            if variable.is_interface() && !is_shared(module, variable) {
                let text =
                    self.variable(id, later.remove(&id).unwrap_or_default()) + if has_value { " = ..." } else { "" };
                let key =
                    (if variable.storage == Storage::Input { 1 } else { 2 }, self.name(&host_name(module, id)).into());
                all.insert(key, Declaration { text, may_go: self.may_go(variable) });
            }
        }
        all
    }

    fn may_go(&self, variable: &Variable) -> bool {
        let module = self.module;
        let has_layout = |name: &str| variable.qualifiers.layout.iter().any(|item| &module[item.name] == name);
        let is_block =
            matches!(module.element_type(variable.ty), Type::Struct(id) if module[id].kind == StructKind::Block);
        let has_word = |name: &str| variable.qualifiers.words.iter().any(|&word| &module[word] == name);
        let is_resource = variable.storage == Storage::Uniform || has_word("buffer");
        match variable.storage {
            _ if variable.flags.contains(VarFlags::KEPT) => false,
            Storage::Input => !variable.flags.contains(VarFlags::BUILTIN) || is_block,
            _ if is_resource && module.target.api == Some(Api::Vulkan) => true,
            _ if is_resource => !has_layout("location") && (!is_block || has_layout("packed")),
            Storage::Output => self.naming.has_next_stage,
            _ => has_word("out") && self.naming.has_next_stage,
        }
    }

    fn name<'a>(&'a self, name: &'a str) -> &'a str {
        self.naming.original(name)
    }

    fn variable(&self, id: VarId, mut qualifiers: Vec<String>) -> String {
        let variable = &self.module[id];
        qualifiers.extend(self.qualifiers(&variable.qualifiers));
        self.declaration(qualifiers, variable.precision, variable.ty, &host_name(self.module, id))
    }

    fn declaration(&self, mut words: Vec<String>, precision: Precision, ty: Type, name: &str) -> String {
        words.sort();
        words.dedup();
        words.extend(precision.keyword().map(String::from));
        words.push(self.element(self.module.element_type(ty)));
        words.push(self.name(name).to_owned() + &self.dimensions(ty));
        words.join(" ")
    }

    fn qualifiers(&self, qualifiers: &Qualifiers) -> Vec<String> {
        let words = qualifiers.words.iter().map(|&word| self.module[word].to_owned());
        words.chain(qualifiers.layout.iter().map(|item| self.layout(item))).collect()
    }

    fn layout(&self, item: &LayoutItem) -> String {
        let value = item.value.map_or(String::new(), |value| format!("={}", describe_size(self.module, value)));
        format!("layout({}{value})", &self.module[item.name])
    }

    fn element(&self, ty: Type) -> String {
        let module = self.module;
        match ty {
            Type::Struct(id) if !module.is_reference(ty) => {
                let member = |member: &Member| {
                    self.declaration(
                        self.qualifiers(&member.qualifiers),
                        member.precision,
                        member.ty,
                        &module[member.name],
                    )
                };
                let members: Vec<String> = module[id].members.iter().map(member).collect();
                let name =
                    if module[id].kind == StructKind::Block { "block" } else { self.name(&module[module[id].name]) };
                format!("{name} {{ {}; }}", members.join("; "))
            }
            Type::Struct(_) => "reference".into(),
            _ => module.describe_type(ty),
        }
    }

    fn dimensions(&self, ty: Type) -> String {
        let Type::Array(id) = ty else { return String::new() };
        let size = match self.module[id].size {
            ArraySize::Fixed(size) => size.to_string(),
            ArraySize::Unsized => String::new(),
            ArraySize::Symbolic(size) => describe_size(self.module, size),
        };
        format!("[{size}]{}", self.dimensions(self.module[id].element))
    }
}
