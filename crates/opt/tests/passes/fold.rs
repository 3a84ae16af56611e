use crate::support::run;

#[test]
fn evaluates_operators_constructors_and_built_ins() {
    run("fold")
        .turns("o.x=2.*3.+1.;", "o.x=7.;")
        .turns("o=vec4(vec2(1,2).yx,max(3.,4.),7/2);", "o=vec4(2,1,4,3);")
        .turns("o.xy=mat2(1,2,3,4)*vec2(1,0);", "o.xy=vec2(1,2);")
        .turns("o.x=mod(-1.,4.);", "o.x=3.;")
        .turns("o.x=float[](a,b)[1];", "o.x=b;");
}

#[test]
fn wraps_integers() {
    run("fold").for_speed().turns("o[0x7fffffff+0x7fffffff+3]=a;", "o[1]=a;");
}

#[test]
fn leaves_what_is_undefined() {
    run("fold").keeps("o.x=1./0.;").keeps("o.x=sqrt(-1.);").keeps("o.x=float(1<<40);").keeps("o.x=float(-7%2);");
}

#[test]
fn leaves_large_angles_to_the_driver() {
    run("fold").for_speed().keeps("o.x=sin(12345.);").turns("o.x=sin(0.);", "o.x=0.;");
}

#[test]
fn follows_the_cost_model() {
    run("fold").keeps("o.x=1./3.;").for_speed().turns("o.x=1./3.;", "o.x=.33333334;");
}

#[test]
fn keeps_the_effects_of_unchosen_parts() {
    run("fold").keeps("o.x=float[](o.y++,b)[1];");
}

#[test]
fn takes_known_branches() {
    run("fold")
        .turns("if(1>2)o=v;else o=w;", "o=w;")
        .turns("o=2>1?v:w;", "o=v;")
        .turns("while(false)o=v;do o=w;while(false);", "o=w;")
        .turns("switch(1){case 0:o.x=a;case 1:o.y=a;case 2:o.z=a;break;default:o=v;}", "o.y=a;o.z=a;");
}

#[test]
fn keeps_a_loop_or_switch_that_is_left_midway() {
    run("fold").keeps("do{if(a>b)break;o=v;}while(false);").keeps("switch(1){case 1:if(a>b)break;o=v;}");
}
