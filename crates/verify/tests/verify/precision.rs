//! A lowered precision is a difference, and a raised one is not.

use crate::support::*;

const LOWER: &str = "a precision is lower";

#[test]
fn variables_and_parameters() {
    fragment(WEBGL, "<<highp|mediump>> float a = x; o = vec4(a * y);").differs(LOWER);
    fragment(WEBGL, "<<mediump|highp>> float a = x; o = vec4(a * y);").is_same();
    let square = "uniform mediump float m; float square(float a) { return a * a; } @ o = vec4(<<square(m)|m * m>>);";
    fragment(WEBGL, square).differs(LOWER);
}

#[test]
fn a_literal_has_no_precision() {
    fragment(WEBGL, "uniform mediump float m; @ <<float k = 1.7; o = vec4(m * k);|o = vec4(m * 1.7);>>").differs(LOWER);
}

#[test]
fn it_shows_through_a_mediump_output_and_through_a_branch() {
    fragment(WEBGL, "<<highp|mediump>> float a = x * 99.; mediump float b = fract(a); o = vec4(b);").differs(LOWER);
    fragment(WEBGL, "<<highp|mediump>> float a = x * 999.; o = v; if (fract(a) > .5) o = -v;").differs(LOWER);
}

#[test]
fn integers_overflow() {
    fragment(WEBGL, "<<highp|mediump>> int a = n * 40000; o = vec4(a / 7);").differs(LOWER);
}

#[test]
fn constants_fold_in_full_precision() {
    fragment(WEBGL, "<<mediump float a = .1; mediump float b = a * 3.;|mediump float b = .1 * 3.;>> o = vec4(b * x);")
        .is_same();
}

#[test]
fn a_raised_precision_may_change_the_path() {
    let looped = "<<mediump|highp>> float a = fract(x); mediump float s = y; \
        for (int i = 0; i < 20 && fract(a * 999.) < .9; i++) { s *= 1.01; a += .013; } o = vec4(s);";
    fragment(WEBGL, looped).is_same();
}

#[test]
fn distance_rounds_its_difference() {
    fragment(WEBGL, "uniform mediump vec3 m; @ o = vec4(<<distance(m, vec3(1.1))|length(m - vec3(1.1))>>);").is_same();
}

#[test]
fn desktop_qualifiers_mean_nothing() {
    fragment(DESKTOP, "<<highp|lowp>> float a = x; o = vec4(a * y);").is_same();
}

#[test]
fn an_unused_choice_does_not_make_a_raised_precision_a_lowered_one() {
    let unused = "<<|mediump float m = y * 3.3; float unused = m > 1. ? x : y;>>";
    fragment(WEBGL, &format!("{unused} <<mediump|highp>> float a = fract(x); o = vec4(a * 1.1);")).is_same();
}
