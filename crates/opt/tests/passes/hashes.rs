//! `--fast-math` leaves the inputs of hash noise alone.

use crate::support::{Run, run};

const HASH: &str = "float h(float x){return fract(sin(x)*43758.5);}";

fn fast(passes: &'static str) -> Run {
    run(passes).for_speed().fast_math()
}

#[test]
fn the_rounding_of_an_input_stays_wherever_it_is_computed() {
    fast("algebraic")
        .keeps("o.x=fract(sin(a/5.)*43758.5);")
        .keeps("float s=sin(a/5.);o.x=fract(s*43758.5);")
        .keeps("o.x=fract(b*cos(a/5.));")
        .keeps(&format!("{HASH}void main(){{vec2 p;p.x=a/5.;p+=b/5.;o.x=h(p.x);}}"))
        .keeps(&format!("{HASH}float g(float y){{return y/5.;}}void main(){{o.x=h(g(a/5.));}}"))
        .keeps(&format!("{HASH}void g(out float y){{y=a/5.;}}void main(){{float p;g(p);o.x=h(p);}}"));
}

#[test]
fn other_arithmetic_still_changes() {
    fast("algebraic")
        .turns("o.x=fract(sin(a)*43758.5)/5.+a/5.*b;", "o.x=fract(sin(a)*43758.5)*.2+a*.2*b;")
        .turns("o.x=fract(sin(a/5.)*3.);", "o.x=fract(sin(a*.2)*3.);")
        .turns(
            &format!("{HASH}void main(){{float p=a/5.;o.x=h(floor(p));}}"),
            &format!("{HASH}void main(){{float p=a*.2;o.x=h(floor(p));}}"),
        );
}

#[test]
fn a_hash_is_left_for_the_driver_to_compute() {
    fast("fold").keeps("o.x=fract(sin(91.)*43758.5);").turns("o.x=sin(91.)*0.;", "o.x=0.;");
    fast("unroll")
        .keeps(&format!("{HASH}void main(){{for(int i=0;i<2;i++)o+=h(float(i));}}"))
        .turns("for(int i=0;i<1;i++)o+=fract(a);", "{int i=0;const int j=0;o+=fract(a);}");
}
