//! What the original leaves undefined is skipped; what only the candidate does is a difference.

use crate::support::*;

#[test]
fn uninitialized_variables_are_zero_only_in_webgl() {
    let dropped = "float a <<= 0.|>>; o = vec4(a + x);";
    fragment(WEBGL, dropped).is_same();
    fragment(DESKTOP, dropped).differs("optimized: undefined");
    let hoisted = "o = v; <<|float a;>> for (int i = 0; i < 2; i++) { <<float a;|>> a += x; o += a; }";
    fragment(WEBGL, hoisted).differs("`o.");
}

#[test]
fn components_are_undefined_one_by_one() {
    let report = fragment(DESKTOP, "vec4 a <<|= vec4(3)>>; a.x = x; o = abs(a * 2);").is_same();
    assert_eq!(report.skipped, 3 * 256);
    fragment(DESKTOP, "vec4 a; a.x = x; o = abs(a * <<2|3>>);").differs("`o.x`");
    fragment(DESKTOP, "vec2 a = vec2(asin(x), 1); o = vec4((<<0 - a|-a>>).y);").is_same();
}

#[test]
fn undefined_operations_are_skipped() {
    for pair in
        ["<<x / x|1.>>", "<<pow(x, 1.)|abs(x)>>", "v[<<n|n & 3>>]", "<<n % 4|n & 3>>", "atan(<<x + 0.|x>>, -1.)"]
    {
        assert!(fragment(WEBGL, &format!("o = vec4({pair});")).is_same().skipped > 0, "{pair}");
    }
}

#[test]
fn a_branch_on_an_undefined_value_loses_the_invocation() {
    fragment(WEBGL, "o = v; if (<<sqrt(x) >= 0.|true>>) o = -v;").is_same();
    fragment(WEBGL, "o = v; if (<<true|sqrt(x) >= 0.>>) o = -v;").differs("undefined value");
}

#[test]
fn nothing_defined_is_not_checked() {
    fragment(DESKTOP, "vec4 a; o = a <<|+ 1>>;").is_not_checked("undefined");
}

#[test]
fn an_output_must_still_be_written() {
    fragment(DESKTOP, "o = v; <<gl_FragDepth = x;|>>").differs("`gl_FragDepth`");
    fragment(DESKTOP, "o = v; <<|gl_FragDepth = x;>>").differs("`gl_FragDepth`");
}

#[test]
fn infinities_and_the_sign_of_zero_are_defined() {
    fragment(WEBGL, "o = vec4(<<1. / x|min(1. / x, 1e30)>>);").differs("inf");
    fragment(WEBGL, "o = vec4(<<0. - x|-x>>);").differs("optimized: -0.0");
    fragment(WEBGL, "o = vec4(<<0. - |->>floor(abs(x) / 2e3 + .5));").differs("optimized: -0.0");
    fragment(WEBGL, "o = vec4(atan(<<-(x - abs(x))|abs(x) - x>>, -1.));").differs("3.14");
    fragment(WEBGL, "o = vec4(atan(<<-(x - abs(x))|abs(x) - x>>, -1.));").fast_math().is_same();
}

#[test]
fn adding_zero_and_multiplying_by_it_may_change_a_sign() {
    for pair in ["<<x + 0.|x>>", "<<x * 0.|0.>>", "<<-(x * 0.)|0.>>", "<<min(x, -x)|min(-x, x)>>"] {
        fragment(WEBGL, &format!("o = vec4({pair}, 1. / ({pair}), atan({pair}, -1.), 1);")).is_same();
    }
}

#[test]
fn a_result_must_stay_precise() {
    fragment(DESKTOP, "<<precise|>> float p = x * y + v.x; o = vec4(p);").differs("`precise`");
    fragment(DESKTOP, "precise float p = x * y + v.x; o = vec4(p) <<* 1.|>>;").is_same();
}
