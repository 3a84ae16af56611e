//! The IR as text, for `--emit ir`.

use crate::Module;

pub fn dump(module: &Module) -> String {
    format!("{:#?}", module.items)
}
