//! Fragments run in quads.

use crate::support::*;

#[test]
fn derivatives_are_real() {
    let slopes =
        "vec2 p = gl_FragCoord.xy; o = vec4(dFdx(3. * p.x), dFdy(3. * p.x), dFdy(p.y), fwidth(p.x - 4. * p.y));";
    assert_eq!(fragment(WEBGL, &format!("<<{slopes}|o = vec4(3, 0, 1, 5);>>")).is_same().skipped, 0);
    fragment(WEBGL, "o = <<dFdx|dFdy>>(v);").differs("`o.");
}

#[test]
fn neither_they_nor_lookups_may_move_into_a_branch_or_past_a_discard() {
    for (read, words) in [("dFdx(v)", "undefined"), ("texture(t, v.xy)", "non-uniform")] {
        let sunk = |rest: &str| format!("o = v; <<vec4 d = {read};|>> {rest} o = <<d|{read}>>;");
        fragment(WEBGL, &sunk("if (v.x > .5)")).differs(words);
        fragment(WEBGL, &sunk("if (v.x > .5) discard;")).differs(words);
        fragment(WEBGL, &sunk("if (x > .5)")).is_same();
    }
    fragment(WEBGL, "o = v; <<vec4 d = textureLod(t, v.xy, 0.);|>> if (v.x > .5) o = <<d|textureLod(t, v.xy, 0.)>>;")
        .is_same();
}

#[test]
fn the_quad_meets_again() {
    let early =
        "float f(float a) { for (int i = 0; i < 9; i++) if (float(i) > 4. * a) return dFdx(a) * 0.; return 1.; }";
    let body = "o = v; for (int i = 0; i < 2; i++) { o += <<dFdx(v)|d>>; if (v.x > .5) f(v.y); }";
    let case =
        |choice: &str| fragment(WEBGL, &format!("{early} @ vec4 d = dFdx(v); {}", body.replace("dFdx(v)|d", choice)));
    assert_eq!(case("dFdx(v)|d").is_same().skipped, 0);
    assert_eq!(case("d|dFdx(v)").is_same().skipped, 0);
}
