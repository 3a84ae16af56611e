//! Reads a shader's interface from its text.

use std::collections::BTreeMap;

use glsl_opt_ir::*;
use glsl_opt_passes::link::interface::{self, block_of, is_output, layout_value, outer_name, struct_in};

use super::name_map::NameMap;
use super::reflection::{Declaration, LayoutValue, Reflection};
use crate::job::Job;
use crate::job::stack::with_large_stack;
use crate::{Error, ErrorKind, Files, Options};

/// Structs that each hold the one before twice would otherwise list more members than there is memory for.
const MOST_DECLARATIONS: usize = 1 << 18;

/// The uniforms, buffers, inputs and outputs that `code` declares.
///
/// For an optimized shader, pass its [`code`](crate::Output::code), and what else was passed to optimize it.
/// `names` supplies the source names of what was renamed.
pub fn reflect(
    name: &str,
    code: &str,
    options: &Options,
    names: &NameMap,
    files: &dyn Files,
) -> Result<Reflection, Error> {
    with_large_stack(|| {
        let module = Job { name, source: code, options, files }.parse()?.value;
        let reflection = Reflector { module: &module, originals: names.originals().collect(), count: 0 }.all();
        reflection.ok_or_else(|| {
            let message = format!("{name}: its interface has more than {MOST_DECLARATIONS} members to list");
            Error::new(ErrorKind::Shader, message)
        })
    })
}

struct Reflector<'m> {
    module: &'m Module,
    originals: BTreeMap<&'m str, &'m str>,
    count: usize,
}

impl<'m> Reflector<'m> {
    fn all(&mut self) -> Option<Reflection> {
        let module = self.module;
        let stages = crate::Stage::NAMES.iter().map(|&(stage, _)| stage);
        let mut reflection = Reflection {
            stage: stages.into_iter().find(|it| Some(it.to_ir()) == module.target.stage),
            glsl_version: module.version_directive.clone(),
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
            let entry =
                self.entry(outer_name(module, variable), variable.ty, variable.precision, &variable.qualifiers)?;
            list.push(Declaration {
                has_instance: block_of(module, variable).map(|_| variable.name != Symbol::EMPTY),
                ..entry
            });
        }
        Some(reflection)
    }

    fn entry(&mut self, name: &str, ty: Type, precision: Precision, qualifiers: &Qualifiers) -> Option<Declaration> {
        self.count += 1;
        if self.count > MOST_DECLARATIONS {
            return None;
        }
        let module = self.module;
        let element = module.element_type(ty);
        // A reference may point to its own type.
        let owner = struct_in(module, ty).filter(|_| !module.is_reference(element));
        let member = |it: &Member| self.entry(&module[it.name], it.ty, it.precision, &it.qualifiers);
        let members = owner.into_iter().flat_map(|id| &module[id].members).map(member).collect::<Option<_>>()?;
        Some(Declaration {
            name: name.into(),
            source_name: self.originals.get(name).map_or(name, |original| original).into(),
            ty: match owner {
                Some(id) if module[id].kind == StructKind::Block => "block".into(),
                Some(_) => "struct".into(),
                None => module.describe_type(element),
            },
            array_sizes: array_sizes(module, ty),
            precision: precision.keyword(),
            qualifiers: qualifiers.words.iter().map(|&word| module[word].into()).collect(),
            layout: self.layout(qualifiers),
            has_instance: None,
            members,
        })
    }

    fn layout(&self, qualifiers: &Qualifiers) -> BTreeMap<String, LayoutValue> {
        let value = |item: &LayoutItem| match item.value {
            Some(_) => layout_value(self.module, item).map_or(LayoutValue::Unknown, LayoutValue::Number),
            None => LayoutValue::Flag,
        };
        qualifiers.layout.iter().map(|item| (self.module[item.name].into(), value(item))).collect()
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
