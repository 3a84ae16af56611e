//! Signs that transform feedback captures a stage's outputs. Without `xfb_` qualifiers only the host knows.

use glsl_opt_ir::*;

use super::interface::{self, is_output, outer_name};

/// Whether the shader lays out transform feedback itself, or emits to a stream that nothing draws.
pub fn is_laid_out(producer: &Module) -> bool {
    let is_for_capture = |qualifiers: &Qualifiers| {
        qualifiers.layout.iter().any(|item| producer[item.name].starts_with("xfb_") || &producer[item.name] == "stream")
    };
    let members = producer.structs.iter().flat_map(|(_, definition)| &definition.members);
    let mut found = members.map(|member| &member.qualifiers).any(is_for_capture);
    producer.for_each_item(&mut |item| match item {
        Item::Variable(id, _) => found |= is_for_capture(&producer[*id].qualifiers),
        Item::Qualify(qualifiers, _) => found |= is_for_capture(qualifiers),
        _ => {}
    });
    found
}

/// Whether `producer` has outputs although no fragment can come of them: it gives no position, or all are discarded.
pub fn draws_nothing(producer: &Module, consumer: &Module) -> bool {
    let mut has_position = false;
    interface::for_each_use(producer, |node, _| match node.op {
        Op::Variable(id) => has_position |= is_position(producer, &producer[id]),
        Op::Field(index) => {
            if let Type::Struct(id) = producer[node.operands[0]].ty {
                has_position |= &producer[producer[id].members[index as usize].name] == "gl_Position";
            }
        }
        _ => {}
    });
    consumer.target.stage == Some(Stage::Fragment)
        && producer.target.stage != Some(Stage::Mesh)
        && !own_outputs(producer).is_empty()
        && (!has_position || interface::certain_statements(consumer).any(is_discard))
}

fn is_position(module: &Module, variable: &Variable) -> bool {
    &module[variable.name] == "gl_Position"
}

fn is_discard(stmt: &Stmt) -> bool {
    matches!(stmt.kind, StmtKind::Terminate(Termination::Discard | Termination::TerminateInvocation))
}

/// Whether it is a fragment shader that reads nothing, like those that are there only because a program needs one.
pub fn is_placeholder(consumer: &Module) -> bool {
    let mut reads = false;
    interface::for_each_use(consumer, |node, _| {
        reads |=
            matches!(node.op, Op::Variable(id) if matches!(consumer[id].storage, Storage::Input | Storage::Uniform));
    });
    consumer.target.stage == Some(Stage::Fragment) && !reads
}

/// The host asks for captured outputs by their names.
pub fn keep_outputs(producer: &mut Module) {
    own_outputs(producer).into_iter().for_each(|id| producer[id].flags |= VarFlags::KEPT);
}

fn own_outputs(module: &Module) -> Vec<VarId> {
    let mut found = interface::declared(module);
    found.retain(|&id| is_output(module, &module[id]) && !outer_name(module, &module[id]).starts_with("gl_"));
    found
}
