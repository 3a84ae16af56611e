//! What `-O2` does for a GPU, and what it leaves since it would cost more there.

use crate::support::{Run, run};

fn regroup() -> Run {
    run("regroup").for_speed().fast_math()
}

#[test]
fn scalars_and_uniforms_meet_first() {
    regroup().turns("o=v*a*w*b;", "o=a*b*v*w;").turns("o=v*a/b;", "o=a/b*v;").turns("o=v+a+b;", "o=a+b+v;");
    regroup().turns("o.x=o.y*a*b;", "o.x=a*b*o.y;").keeps("o.x=a*b*o.y;");
    run("regroup").for_speed().keeps("o=v*a*w*b;");
}

#[test]
fn common_factors_come_out_where_that_saves_instructions() {
    regroup().turns("o=w+v*a+v*b;", "o=w+(a+b)*v;").keeps("o=w+v*a+v.yzwx*a;");
    regroup().turns("o=v*v*a+v*v*b;", "o=(a+b)*v*v;");
    run("regroup,regroup")
        .for_speed()
        .fast_math()
        .turns("o.x=a*o.y*o.y*o.y+b*o.y*o.y+c*o.y;", "o.x=(c+(b+a*o.y)*o.y)*o.y;");
}

#[test]
fn narrow_precisions_and_hashes_keep_their_order() {
    regroup().webgl2().keeps("mediump vec4 p=v;o=p*m*p*m;").keeps("o=fract(sin(v*a*w*b)*4375.5);");
}

#[test]
fn tests_take_the_place_of_arithmetic() {
    regroup()
        .turns("o=mix(v,w,1.-step(a,b));", "o=mix(v,w,float(b<a));")
        .turns("o.x=smoothstep(a-.1,a+.1,b);", "o.x=smoothstep(-(.1),.1,b-a);")
        .keeps("o.x=smoothstep(a-.1,c+.1,b);")
        .turns("if(length(v)<3.)discard;", "if(dot(v,v)<3.*3.)discard;")
        .keeps("if(length(v)<a)discard;");
}

#[test]
fn a_few_vectors_pass_through_both_matrices() {
    let with = |body: &str| format!("uniform mat4 p,q;void main(){{{body}}}");
    let fast = run("copy-prop,algebraic,dce").for_speed().fast_math();
    fast.turns(&with("mat4 t=p*q;o=t*v-t*w;"), &with("o=p*(q*v)-p*(q*w);"));
    fast.keeps(&with("mat4 t=p*q;o=t*v-t*w-t*v.wzyx-t*w.wzyx;")).keeps(&with("mat4 t=p*q;o=t*v-t[n];"));
}

#[test]
fn a_value_sinks_into_the_arm_that_needs_it() {
    run("sink")
        .turns("float t=sin(a),u=t*t;if(b>0.)o=v*u+u;", "if(b>0.){float t=sin(a),u=t*t;o=v*u+u;}")
        .keeps("float t=sin(a);if(b>0.)o=v*t;o.x+=t;")
        .keeps("float t=sin(o.x);o.x=a;if(b>0.)o=v*t+t;")
        .keeps("vec4 t=texture(s,v.xy);if(b>0.)o=t*t;");
}

#[test]
fn only_small_loops_are_unrolled() {
    let with = |turns: u32, body: &str| format!("for(int i=0;i<{turns};i++){body}");
    let heavy = "o=pow(tan(o),v)*atan(o+w,v)+asin(o)-acos(o)*tan(o.wzyx)+atan(o);";
    run("unroll").for_speed().keeps(&with(3, heavy)).keeps(&with(12, "o=sin(o);"));
    run("unroll,copy-prop,dce,blocks").for_speed().turns(&with(2, "o=sin(o);"), "o=sin(o);o=sin(o);");
}

#[test]
fn hoisting_leaves_registers_and_the_loops_that_a_driver_unrolls() {
    let sum = |count: usize| (0..count).map(|it| format!("o=o*sin(v*{it}.5);")).collect::<String>();
    let named = |count: usize| (0..count).map(|it| format!("vec4 t{it}=sin(v*{it}.5);")).collect::<String>();
    let hoist = run("hoist").for_speed();
    hoist.keeps(&format!("for(int i=0;i<12;i++){{{}}}", sum(1))).turns(
        &format!("for(int i=0;i<n;i++){{{}}}", sum(5)),
        &format!("{}for(int i=0;i<n;i++){{o=o*t0;o=o*t1;o=o*t2;o=o*t3;o=o*sin(v*4.5);}}", named(4)),
    );
}

#[test]
fn a_counted_loop_keeps_its_form() {
    run("invert-loops").keeps("for(int i=0;i<40;i++)o+=o*v;");
}
