//! By default a rewrite keeps every bit, infinities and the sign of zero included.

use crate::support::run;

#[track_caller]
fn needs_fast_math(input: &str, expected: &str) {
    run("fold,algebraic").keeps(input).fast_math().turns(input, expected);
}

#[test]
fn the_sign_of_a_zero_stays() {
    needs_fast_math("o=-(v-w);", "o=w-v;");
    needs_fast_math("o=0.-v;", "o=-v;");
    needs_fast_math("o.x=a-(b-c);", "o.x=c-b+a;");
    needs_fast_math("o.x=-a*(b-c);", "o.x=a*(c-b);");
    needs_fast_math("o=w+v/vec4(0,-1,-2,-3);", "o=w-v/vec4(0,1,2,3);");
}

#[test]
fn signs_move_where_no_zero_shows_it() {
    run("fold,algebraic")
        .turns("o.x=float(-(n-2));", "o.x=float(2-n);")
        .turns("o.x=3.-(b-c);", "o.x=c-b+3.;")
        .turns("o=v+vec4(0,-1,-2,-3);", "o=v-vec4(0,1,2,3);");
}

#[test]
fn infinities_and_nan_stay() {
    needs_fast_math("o.x=a-a;", "o.x=0.;");
    needs_fast_math("o.x=0./a;", "o.x=0.;");
    needs_fast_math("o.x=a*1024.*.5;", "o.x=a*512.;");
    needs_fast_math("o.x=max(min(a,1.),0.);", "o.x=clamp(a,0.,1.);");
    run("algebraic").turns("o.x=a*3.*2.;", "o.x=a*6.;").turns("o.x=float(n-n);", "o.x=float(0);");
}

#[test]
fn a_sum_that_repeats_a_term_keeps_its_shape() {
    run("algebraic").keeps("o.x=a+(b-a);").keeps("o.x=-a+(a+b);").turns("o.x=a+(b-c);", "o.x=b-c+a;");
    run("compact").keeps("o.x=a-o.x+o.x;").turns("o.x=a-b+o.x;", "o.x+=a-b;");
}

#[test]
fn the_pragma_turns_all_passes_off() {
    let with = |state: &str, value: &str| format!("#pragma optimize ( {state} )\nvoid main(){{o={value};}}");
    run("algebraic").keeps(&with("off", "v*1.")).turns(&with("on", "v*1."), &with("on", "v"));
}

#[test]
fn a_hash_is_recognized_through_variables_and_calls() {
    let fast = run("algebraic").fast_math().for_speed();
    fast.keeps("float h=sin(a/5.)*4375.;o.x=fract(h);")
        .keeps("float s=sin(a/5.);s*=b;o.x=s-floor(s+0.5)+fract(s);")
        .keeps("const float K=9137.;o.x=fract(a/5.*K+b);")
        .keeps("float big(float x){return sin(x/5.)*4375.;}void main(){o.x=fract(big(a));}")
        .turns("float h=sin(a/5.)*3.;o.x=fract(h);", "float h=sin(a*.2)*3.;o.x=fract(h);");
}
