use super::*;

fn desktop(globals: &str, body: &str) -> Module {
    lowered(&format!("#version 450\n{globals}\nvoid main(){{{body}}}"), true)
}

#[test]
fn conversions_are_nodes_except_on_literals() {
    let module = desktop("uniform int i;", "float x = i;");
    assert_eq!((last_value(&module).op, last_value(&module).ty), (Op::Construct, Type::FLOAT));
    let module = desktop("", "float x = -2;");
    assert!(matches!(last_value(&module).op, Op::Constant(id) if module[id] == Value::float(-2.0)));
}

#[test]
fn the_best_overload_wins() {
    let module = desktop("bool f(double x){return true;} int f(float x){return 1;}", "float x = float(f(1));");
    assert_eq!(module[last_value(&module).operands[0]].ty, Type::INT);
    let module = desktop("uniform uint u;", "uint x = max(u, 1);");
    assert!(matches!(last_value(&module).op, Op::Builtin(_)));
}

#[test]
fn array_sizes_are_evaluated() {
    let module = desktop("const ivec2 n[] = {ivec2(1, 2), ivec2(3, 4)}; float a[n[1].y * n.length()];", "");
    assert_eq!(module.known_length(variables(&module, "a")[0].ty), Some(8));
}

#[test]
fn specialization_constants_are_never_evaluated() {
    let module = desktop("layout(constant_id = 0) const int n = 4; const int m = n + 1; float a[m];", "");
    assert_eq!(module.known_length(variables(&module, "a")[0].ty), None);
    assert_eq!(variables(&module, "n")[0].storage, Storage::Uniform);
    assert!(variables(&module, "m")[0].flags.contains(VarFlags::ANCHORED));
}

#[test]
fn local_precision_statements_are_resolved_and_dropped() {
    let text =
        "#version 300 es\nprecision highp float;void main(){float a;{precision lowp float;float b;}float c;int d;}";
    let module = lowered(text, true);
    let precisions = ["a", "b", "c", "d"].map(|name| variables(&module, name)[0].precision);
    assert_eq!(precisions, [Precision::HIGH, Precision::LOW, Precision::HIGH, Precision::MEDIUM]);
    assert!(matches!(&function(&module, "main").body[1].kind, StmtKind::Block(inner) if inner.len() == 1));
}

#[test]
fn a_default_that_the_driver_picks_is_ambient() {
    let text = "#version 100\n#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#else\n\
                precision mediump float;\n#endif\nvoid main(){float a;}";
    let module = lowered(text, true);
    let precision = variables(&module, "a")[0].precision;
    assert_eq!(precision.keyword(), None);
    assert!(precision.same_as(function(&module, "main").defaults.float));
}

#[test]
fn shared_declarations_leave_their_switch_and_condition() {
    for body in ["switch(i){case 0: int x = 1; case 1: x++;}", "while(bool x = i > 0) break;"] {
        let module = desktop("uniform int i;", body);
        let StmtKind::Block(block) = &function(&module, "main").body[0].kind else { panic!("{body}") };
        assert!(matches!(block[0].kind, StmtKind::Declare(_, None)), "{body}");
    }
}

#[test]
fn a_later_qualifier_makes_a_variable_exact() {
    let module = desktop("out float o; invariant o;", "float x = 1.; precise x;");
    assert!(module.has_exact_values);
    assert!(["o", "x"].iter().all(|name| variables(&module, name)[0].flags.contains(VarFlags::EXACT)));
}

#[test]
fn structs_in_the_interface_are_exposed_all_the_way() {
    let module = desktop("struct A{int a;}; struct B{A b[2];}; struct C{A c;}; uniform Block{B member;};", "");
    let hidden: Vec<_> = module.structs.iter().filter(|it| !it.1.exposed).map(|it| &module[it.1.name]).collect();
    assert_eq!(hidden, ["C"]);
}

#[test]
fn every_type_in_the_table_of_built_ins_is_known() {
    use crate::lower::names::builtin_table::{STRUCTS, declarations, find, names};
    let members = STRUCTS.iter().flat_map(|(_, members)| declarations(members)).map(|(_, ty)| ty);
    for spelling in names().flat_map(find).map(|(_, ty)| ty).chain(members) {
        let element = spelling.split('[').next().unwrap_or_default();
        assert!(Type::from_name(element).is_some() || STRUCTS.iter().any(|it| it.0 == element), "{spelling}");
    }
}

#[test]
fn an_index_that_sizes_a_member_is_kept_as_text() {
    let module = desktop("uniform U{vec4 a[];float after;}u;", "vec4 x = u.a[10];");
    assert!(matches!(last_value(&module).op, Op::Text(text) if module[text].text == "u.a[10]"));
    let module = desktop("buffer B{vec4 a[];}b;", "vec4 x = b.a[10];");
    assert_eq!(last_value(&module).op, Op::Index);
}

#[test]
fn extensions_bring_the_types_and_names_that_they_imply() {
    let globals = "#extension GL_EXT_shader_subgroup_extended_types_int8 : enable\n\
                   #extension GL_NV_shader_subgroup_partitioned : enable";
    let module = desktop(globals, "i8vec2 x = i8vec2(gl_SubgroupInvocationID + 1u);");
    assert_eq!(last_value(&module).ty, Type::Vector(ScalarKind::Int8, 2));
    assert_eq!(module[last_value(&module).operands[0]].ty, Type::UINT);
}

#[test]
fn a_texture_parameter_that_is_compared_stays_a_parameter() {
    let globals = "layout(set = 0, binding = 0) uniform samplerShadow s;\
                   float f(texture2D depth, texture2D other){return texture(sampler2DShadow(depth, s), vec3(0));}";
    let module = desktop(globals, "");
    assert_eq!(["depth", "other"].map(|name| variables(&module, name)[0].is_ordinary()), [false, true]);
}

#[test]
fn a_constant_address_stays_in_its_variable() {
    let globals = "#extension GL_EXT_buffer_reference2 : require\nlayout(buffer_reference) buffer R{int i;};";
    let module = desktop(globals, "R first = R(4ul), later, copy = first; later = R(8ul);");
    assert_eq!(["first", "later", "copy"].map(|name| variables(&module, name)[0].is_ordinary()), [false, false, true]);
}
