//! Inputs reach the branches, and a difference is told with them.

use crate::support::*;

#[test]
fn a_difference_has_its_inputs_and_both_values() {
    let case = fragment(WEBGL, "o = vec4(0); if (x == 7.5) o.z = <<x + 1.|x>>;");
    case.differs("`o.z` differs\n  original:  8.5\n  optimized: 7.5\n  inputs:\n    x = 7.5");
}

#[test]
fn compared_constants_and_edges_are_tried() {
    fragment(WEBGL, "o = vec4(<<x > 123.25|x >= 123.25>>);").differs("x = 123.25");
    fragment(WEBGL, "o = vec4(0); switch (n) { case 4711: o.x = <<1.|2.>>; }").differs("n = 4711");
    fragment(WEBGL, "o = vec4(<<abs(x)|x>>);").differs("x = -");
    fragment(WEBGL, "o = vec4(<<abs(sign(x))|1.>>);").differs("x = 0.0");
}

#[test]
fn inputs_follow_names_and_not_order() {
    fragment(WEBGL, "<<uniform float a, b;|uniform float b, a;>> @ o = vec4(a - b);").is_same();
    fragment(WEBGL, "uniform float a[3]; @ o = vec4(a[<<1|2>>]);").differs("a[1] = ");
}

#[test]
fn textures_depend_on_every_argument() {
    let lookup = |call: &str| fragment(WEBGL, &format!("uniform sampler2D u; @ o = {call};"));
    lookup("texture(t, <<v.xy * 2.|v.xy + v.xy>>)").is_same();
    for call in [
        "texture(<<t|u>>, v.xy)",
        "texture(t, v.<<xy|yx>>)",
        "texture(t, v.xy, <<1.|2.>>)",
        "texture(t, v.xy)<<|.yxzw>>",
    ] {
        lookup(call).differs("`o.");
    }
    lookup("textureOffset(t, v.xy, ivec2(<<1|2>>))").differs("`o.");
}

#[test]
fn a_discard_is_a_result() {
    fragment(WEBGL, "if (x < <<.5|.4>>) discard; o = v;").differs("is discarded");
    fragment(WEBGL, "<<o = v;|>> if (x < .5) discard; o = -v;").is_same();
}

#[test]
fn a_function_without_a_body_is_some_function_of_its_arguments() {
    fragment(DESKTOP, "float f(float); @ o = vec4(f(<<x * 2|x + x>>));").is_same();
    fragment(DESKTOP, "float f(float); @ o = vec4(f(<<x|y>>));").differs("`o.x`");
}

#[test]
fn what_cannot_be_run_is_not_checked() {
    fragment(WEBGL, "o = v; while (true) {}").is_not_checked("step budget");
    fragment(WEBGL, "o = v; <<|while (x > .5) {}>>").is_not_checked("step budget");
}

#[test]
fn fast_math_allows_rounding_and_nothing_else() {
    let regrouped = "o = <<v * x * y / 3.|v * (x * y * .33333333)>>;";
    fragment(WEBGL, regrouped).differs("`o.");
    fragment(WEBGL, regrouped).fast_math().is_same();
    fragment(WEBGL, "o = step(.98, fract(sin(<<v * x * 91.7|v * (x * 91.7)>>) * 43758.5));").fast_math().is_same();
    fragment(WEBGL, "o = v * <<1.5|1.51>>;").fast_math().differs("`o.");
}
