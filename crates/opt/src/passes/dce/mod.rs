//! `float f(){return 1.;}void main(){float x=a*b;x=c;o.x=x;}` becomes `void main(){float x;x=c;o.x=x;}`.
//!
//! Code goes when it has no effect and nothing reads its result; a declaration goes when no entry point reaches it
//! and the host cannot see it.

mod items;
mod stores;

use glsl_opt_ir::Module;

use crate::context::Context;

pub fn run(module: &mut Module, context: &Context) -> bool {
    let reached = items::Reached::find(module, context);
    let dropped_items = reached.drop_the_rest(module);
    for function in module.defined_functions() {
        let writes = &context.effects.of_function(function).writes;
        if writes.iter().any(|&global| module[global].is_ordinary() && !reached.read[global]) {
            context.touch(function);
        }
    }
    let mut stores = stores::Stores::new(module, context, reached);
    let dropped_code = context.each_changed_function(module, |module, _, body| stores.function(module, body));
    if dropped_code && context.runs_once() {
        items::Reached::find(module, context).drop_the_rest(module);
    }
    dropped_items || dropped_code
}

/// For a pass that has left functions without calls, on which the next passes would work in vain.
pub fn tidy_up(module: &mut Module, context: &Context) {
    if tidies_up(context) {
        items::drop_uncalled(module);
    }
}

pub fn tidies_up(context: &Context) -> bool {
    !context.runs_once() && !context.is_disabled("dce")
}
