//! A shader's interface as JSON.

use std::collections::BTreeMap;

use glsl_opt_ir::*;
use serde::Serialize;
use serde_json::Value as Json;

use super::NameMap;
use super::interface::{self, block_of, is_output, layout_value, outer_name, struct_in};
use crate::job::Job;
use crate::stack::with_large_stack;
use crate::{Error, Files, Options};

const VERSION: u32 = 1;

/// The uniforms, buffers, inputs and outputs that `code` declares, as JSON.
///
/// For an optimized shader, pass its [`code`](crate::Output::code), and what else was passed to optimize it.
/// `names` supplies the source names of what was renamed.
pub fn reflect(name: &str, code: &str, options: &Options, names: &NameMap, files: &dyn Files) -> Result<String, Error> {
    with_large_stack(|| {
        let module = Job { name, source: code, options, files }.parse()?.value;
        let reflection = Reflector { module: &module, originals: names.originals().collect() }.all();
        Ok(serde_json::to_string_pretty(&reflection).unwrap_or_default() + "\n")
    })
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Reflection<'m> {
    version: u32,
    stage: Option<String>,
    glsl_version: Option<&'m str>,
    /// What statements such as `layout(local_size_x = 8) in;` say.
    layout: BTreeMap<&'m str, Json>,
    uniforms: Vec<Entry<'m>>,
    buffers: Vec<Entry<'m>>,
    inputs: Vec<Entry<'m>>,
    outputs: Vec<Entry<'m>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry<'m> {
    name: &'m str,
    source_name: &'m str,
    #[serde(rename = "type")]
    ty: String,
    /// The outermost first; `null` where the text does not settle one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    array_sizes: Vec<Option<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    precision: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    qualifiers: Vec<&'m str>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    layout: BTreeMap<&'m str, Json>,
    /// For a block: whether the API puts its name before those of its members.
    #[serde(skip_serializing_if = "Option::is_none")]
    has_instance: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    members: Vec<Entry<'m>>,
}

struct Reflector<'m> {
    module: &'m Module,
    originals: BTreeMap<&'m str, &'m str>,
}

impl<'m> Reflector<'m> {
    fn all(&self) -> Reflection<'m> {
        let module = self.module;
        let stages = crate::Stage::NAMES.iter().map(|&(stage, _)| stage);
        let mut reflection = Reflection {
            version: VERSION,
            stage: stages.into_iter().find(|it| Some(it.to_ir()) == module.target.stage).map(|it| it.to_string()),
            glsl_version: module.version_directive.as_deref(),
            ..Reflection::default()
        };
        module.for_each_item(&mut |item| {
            if let Item::Qualify(qualifiers, _) = item {
                reflection.layout.extend(self.layout(qualifiers));
            }
        });
        for variable in interface::declared(module).into_iter().map(|id| &module[id]) {
            let list = match variable.storage {
                Storage::Uniform => &mut reflection.uniforms,
                Storage::Input => &mut reflection.inputs,
                _ if is_output(module, variable) => &mut reflection.outputs,
                _ => &mut reflection.buffers,
            };
            let entry = self.entry(outer_name(module, variable), variable.ty, variable.precision, &variable.qualifiers);
            list.push(Entry {
                has_instance: block_of(module, variable).map(|_| variable.name != Symbol::EMPTY),
                ..entry
            });
        }
        reflection
    }

    fn entry(&self, name: &'m str, ty: Type, precision: Precision, qualifiers: &Qualifiers) -> Entry<'m> {
        let module = self.module;
        let element = module.element_type(ty);
        // A reference may point to its own type.
        let owner = struct_in(module, ty).filter(|_| !module.is_reference(element));
        let member = |it: &Member| self.entry(&module[it.name], it.ty, it.precision, &it.qualifiers);
        Entry {
            name,
            source_name: self.originals.get(name).unwrap_or(&name),
            ty: match owner {
                Some(id) if module[id].kind == StructKind::Block => "block".into(),
                Some(_) => "struct".into(),
                None => module.describe_type(element),
            },
            array_sizes: array_sizes(module, ty),
            precision: precision.keyword(),
            qualifiers: qualifiers.words.iter().map(|&word| &module[word]).collect(),
            layout: self.layout(qualifiers),
            has_instance: None,
            members: owner.into_iter().flat_map(|id| &module[id].members).map(member).collect(),
        }
    }

    fn layout(&self, qualifiers: &Qualifiers) -> BTreeMap<&'m str, Json> {
        let value = |item: &LayoutItem| item.value.map_or(true.into(), |_| layout_value(self.module, item).into());
        qualifiers.layout.iter().map(|item| (&self.module[item.name], value(item))).collect()
    }
}

fn array_sizes(module: &Module, mut ty: Type) -> Vec<Option<u32>> {
    let mut sizes = Vec::new();
    while let Type::Array(array) = ty {
        sizes.push(if let ArraySize::Fixed(size) = module[array].size { Some(size) } else { None });
        ty = module[array].element;
    }
    sizes
}
