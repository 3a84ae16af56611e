//! The interpreter computes the values that the language prescribes.

use glsl_opt_ir::Stage;
use glsl_opt_verify::pictures;

use crate::support::*;

/// The code leaves `expected` in `o`. Both ways round, so that an undefined result cannot pass.
#[track_caller]
fn gives(code: &str, expected: &str) {
    let (functions, body) = code.split_once('@').unwrap_or(("", code));
    for choice in [format!("<<{body}|o = {expected};>>"), format!("<<o = {expected};|{body}>>")] {
        assert_eq!(fragment(DESKTOP, &format!("{functions}@{choice}")).is_same().skipped, 0);
    }
}

#[test]
fn loops_and_switches() {
    gives(
        "o = vec4(0); for (int i = 0; i < 9; i++) { if (i == 1) continue; if (i == 4) break; o.x += i; }",
        "vec4(5,0,0,0)",
    );
    gives("int i = 7; do i++; while (i < 3); o = vec4(i);", "vec4(8)");
    let switch = "switch (i) { case 0: o[i] += 1; default: o[i] += 2; break; case 2: o[i] += 4; continue; } o[i] += 8;";
    gives(&format!("o = vec4(0); for (int i = 0; i < 4; i++) {{ {switch} }}"), "vec4(11,10,4,10)");
}

#[test]
fn arguments_are_copies_and_run_in_order() {
    gives("void f(inout float a, inout float b) { a += 1; b *= a; } @ o = vec4(3); f(o.x, o.y);", "vec4(4,12,3,3)");
    gives("float g; float f(float a) { g = 5; return a; } @ g = 1; o = vec4(f(g), g, 0, 0);", "vec4(1,5,0,0)");
    gives("int i; void f(out float a) { i = 2; a = 7; } @ o = vec4(0); i = 1; f(o[i]);", "vec4(0,7,0,0)");
    gives("float f(float a, float b) { return a - b; } @ o = vec4(f(f(9, 2), f(4, 1)));", "vec4(4)");
}

#[test]
fn lazy_operators() {
    gives("int i = 0; bool b = i > 0 && ++i > 0; b = b ^^ ++i > 0; o = vec4(b ? i++ : --i, i, b, 0);", "vec4(1,2,1,0)");
}

#[test]
fn swizzles_matrices_and_aggregates() {
    gives("o = vec4(1,2,3,4); o.yz = o.xy; o.wx = o.xw; o.zyx.x = 9;", "vec4(4,1,9,1)");
    gives("mat2 m = mat2(1,2,3,4); o = vec4(m * vec2(1,10), vec2(1,10) * m);", "vec4(31,42,21,43)");
    gives("mat3 m = mat3(mat2(5)); o = vec4(m[1].y, m[2].z, m[0].y, m.length());", "vec4(5,1,0,3)");
    gives(
        "struct S { float a; vec2 b[2]; }; @ S s = S(1, vec2[](vec2(2,3), vec2(4,5))), r = s; int i = 1; r.b[i].y++; \
         o = vec4(s.b[i], r.b[1][i], r == s);",
        "vec4(4,5,6,0)",
    );
}

#[test]
fn builtins_with_outputs() {
    gives("int e; o.x = modf(2.25, o.y); o.z = frexp(8., e); o.w = e;", "vec4(.25,2,.5,4)");
    gives(
        "uint h, l; umulExtended(65536u, 196608u, h, l); o.xy = vec2(h, l); o.z = uaddCarry(~0u, 3u, h); o.w = h;",
        "vec4(3,0,2,1)",
    );
}

#[test]
fn falling_smoothstep_goes_by_the_formula() {
    gives("vec2 a = vec2(1, 0); o = smoothstep(a.xxyy, a.yyxx, vec4(.25, 2, .25, 2));", "vec4(.84375,0,.15625,1)");
}

#[test]
fn operations_are_counted_as_executed() {
    let report =
        fragment(WEBGL, "float s = x; <<for (int i = 0; i < 2; i++) s *= y;|s = s * y * y;>> o = vec4(s);").is_same();
    assert_eq!(report.operations, Some([7.0, 2.0]));
}

#[test]
fn a_picture_has_its_top_row_first() {
    let body = "if (gl_FragCoord.x > 1. && gl_FragCoord.y > 1.) discard; o = vec4(floor(gl_FragCoord.xy), .2, 0);";
    let [picture, _] = pictures([&parse(Stage::Fragment, &fragment(WEBGL, body).text); 2], 2).unwrap();
    assert_eq!(picture.pixels, [[0, 255, 51, 255], [0; 4], [0, 0, 51, 255], [255, 0, 51, 255]].concat());
    assert!(picture.has_gaps && !picture.has_undefined);
}
