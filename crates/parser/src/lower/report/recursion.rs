//! Checks of the call graph: every function that is called has a body, and none calls itself.

use glsl_opt_ir::*;

use crate::lower::Lowerer;

#[derive(Clone, Copy)]
pub struct Call {
    /// `None` in the initializer of a global.
    pub caller: Option<FuncId>,
    pub callee: FuncId,
    pub span: Span,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Visit {
    #[default]
    Unseen,
    Open,
    Done,
}

impl Lowerer<'_> {
    pub fn check_calls(&mut self) {
        let calls = std::mem::take(&mut self.calls);
        let mut by_caller: IdMap<Function, Vec<Call>> = IdMap::default();
        for &call in &calls {
            call.caller.into_iter().for_each(|caller| by_caller[caller].push(call));
        }
        let mut visits = IdMap::default();
        let roots = self.module.functions.ids().filter(|&id| self.module[id].flags.contains(FuncFlags::ENTRY));
        for root in roots.collect::<Vec<_>>() {
            self.find_cycles(root, &by_caller, &mut visits);
        }
        for call in calls {
            if !self.module[call.callee].flags.intersects(FuncFlags::DEFINED | FuncFlags::EXPOSED) {
                self.call_without_body(call, call.caller.is_none_or(|caller| visits[caller] == Visit::Done));
            }
        }
        for root in self.module.functions.ids() {
            self.find_cycles(root, &by_caller, &mut visits);
        }
    }

    fn call_without_body(&mut self, call: Call, is_reached: bool) {
        let Function { name, span, .. } = self.module[call.callee];
        self.module[call.callee].flags |= FuncFlags::EXPOSED;
        // Desktop OpenGL links several shaders into one stage.
        let target = &self.module.target;
        let may_be_linked = target.versions.desktop.is_some() && target.api != Some(Api::Vulkan);
        if may_be_linked || self.may_be_supplied(name) {
            self.exposure.shares_top_level |= !self.exposure.is_in_code(name);
        } else if is_reached {
            let error = Diagnostic::error(call.span, format!("`{}` is called but never defined", &self.module[name]));
            self.report(error.with_label(span, "declared here"));
        }
    }

    fn find_cycles(&mut self, root: FuncId, calls: &IdMap<Function, Vec<Call>>, visits: &mut IdMap<Function, Visit>) {
        if visits[root] != Visit::Unseen {
            return;
        }
        visits[root] = Visit::Open;
        let mut path = vec![(root, calls[root].iter())];
        while let Some((function, remaining)) = path.last_mut() {
            let Some(call) = remaining.next() else {
                visits[*function] = Visit::Done;
                path.pop();
                continue;
            };
            match visits[call.callee] {
                Visit::Unseen => {
                    visits[call.callee] = Visit::Open;
                    path.push((call.callee, calls[call.callee].iter()));
                }
                Visit::Open => {
                    let Function { name, span, .. } = self.module[call.callee];
                    let message = format!("this call makes `{}` recursive, which GLSL forbids", &self.module[name]);
                    self.report(Diagnostic::error(call.span, message).with_label(span, "defined here"));
                }
                Visit::Done => {}
            }
        }
    }
}
