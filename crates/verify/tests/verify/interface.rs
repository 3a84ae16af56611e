//! The host must see the same declarations.

use glsl_opt_ir::Stage;

use crate::support::*;

fn declares(declaration: &str) -> Case {
    fragment(DESKTOP, &format!("{declaration} @ o = v;"))
}

#[test]
fn types_qualifiers_and_members_must_match() {
    for declaration in [
        "uniform <<vec3|vec4>> a;",
        "uniform float a[<<2|3>>];",
        "<<flat|>> in float a;",
        "layout(location = <<3|4>>) out vec4 a;",
        "<<|invariant o;>>",
        "uniform B { <<float a, b;|float b, a;>> };",
        "struct <<S|T>> { float m; }; uniform <<S|T>> a;",
        "uniform float a <<= 1.|>>;",
        "\n<<#pragma STDGL invariant(all)|>>\n",
        "<<layout(early_fragment_tests) in;|>>",
    ] {
        declares(declaration).differs("the interface differs");
    }
    fragment(WEBGL, "uniform <<highp|mediump>> float a; @ o = v;").differs("mediump float a");
    declares("uniform vec2 a = vec2(1, <<2|3>>);").differs("the initializer of a.y");
    shader(Stage::Vertex, "#version <<330|400>>\nvoid main() {}").differs("the version");
}

#[test]
fn spelling_and_instance_names_are_free() {
    declares("<<layout(std140, binding = 1 + 1)|layout(binding = 2, std140)>> uniform B { float a; } <<b|c>>;")
        .is_same();
    declares("<<invariant out vec4 a;|out vec4 a; invariant a;>>").is_same();
}

#[test]
fn only_inactive_declarations_may_go() {
    declares("<<uniform float a; in vec2 b;|>>").is_same();
    for kept in ["out vec4 a;", "layout(location = 9) uniform float a;", "layout(std140) uniform B { float a; };"] {
        declares(&format!("<<{kept}|>>")).differs("optimized: nothing");
    }
}

#[test]
fn an_unused_buffer_is_active_in_opengl_only() {
    let block = |set| {
        format!(
            "#version 450\n<<layout({set} binding = 0) buffer B {{ float a; }};|>> layout({set} binding = 1) uniform sampler2D t; void main() {{}}"
        )
    };
    shader(Stage::Compute, &block("")).differs("optimized: nothing");
    shader(Stage::Compute, &block("set = 0,")).is_same();
}

#[test]
fn sizes_from_specialization_constants_are_compared_by_value() {
    let sized = |size: &str| {
        declares(&format!("layout(constant_id = 0) const int N = 2; layout(set = 0) buffer B {{ float a[{size}]; }};"))
    };
    sized("<<N + N|2 * N>>").is_same();
    sized("<<N + N|N * N>>").differs("the interface");
    sized("<<N|2>>").differs("the interface");
}

#[test]
fn renames_are_followed() {
    let mut case = fragment(DESKTOP, "uniform float <<gain|a>>; @ o = v * <<gain|a>>;");
    case.differs("`o.");
    case.comparison.naming.originals.insert("a".into(), "gain".into());
    case.is_same();
}

#[test]
fn a_declaration_has_the_layout_that_its_place_implies() {
    let block = "buffer B { mat2 m; }; ";
    let moved = |default: &str| format!("<<{default}|>> {block} <<|{default}>> @ o = vec4(m[0], 0, 1);");
    fragment(DESKTOP, &moved("layout(row_major) buffer;")).differs("row_major");
    fragment(DESKTOP, &moved("layout(row_major) uniform;")).is_same();
    let counters = "layout(binding = 1) uniform atomic_uint <<spare, |>> hits; @ o = vec4(atomicCounter(hits));";
    fragment(DESKTOP, counters).differs("offset=4");
}
