use glsl_opt_ir::Stage;

use crate::support::run;

const UNROLL: &str = "unroll,constant-variable,fold,blocks,dce";

#[test]
fn inverts_a_loop() {
    run("invert-loops,blocks").turns("for(int i=0;i<n;i++)o+=v;", "int i=0;if(i<n)do{o+=v;i++;}while(i<n);").turns(
        "for(int i=0;i<n;i++){if(o.x>a)continue;o+=v;}",
        "int i=0;if(i<n)do{if(o.x>a)continue;o+=v;}while(i++,i<n);",
    );
}

#[test]
fn makes_no_do_loop_in_webgl_1() {
    run("invert-loops").webgl1().keeps("for(int i=0;i<9;i++)o+=v;");
}

#[test]
fn unrolls_a_counted_loop() {
    run(UNROLL)
        .for_speed()
        .turns("for(int i=0;i<2;i++)o[i]=v[i+1];", "o[0]=v[1];o[1]=v[2];")
        .turns("for(float x=3.;x>1.;x--)o*=x;", "o*=3.;o*=2.;")
        .webgl1()
        .turns("for(int i=0;i<=2;i+=2)o[i]=a;", "o[0]=a;o[2]=a;");
}

#[test]
fn unrolling_leaves_an_outer_counter_at_its_end() {
    run("unroll,blocks").turns("int i=0;while(i<1){o[i]=a;i++;}o[i]=b;", "int i=0;const int j=0;o[j]=a;i=1;o[i]=b;");
}

#[test]
fn unrolls_exits_into_branches() {
    run(UNROLL)
        .turns("for(int i=0;i<2;i++){if(v[i]>a)break;o+=w;}", "if(v[0]>a);else{o+=w;if(v[1]>a);else o+=w;}")
        .turns("for(int i=0;i<2;i++){if(v[i]>a)continue;o+=w;}", "if(v[0]>a);else o+=w;if(v[1]>a);else o+=w;");
}

#[test]
fn unrolls_only_what_it_can_count() {
    run("unroll")
        .keeps("for(int i=0;i<n;i++)o+=v;")
        .keeps("for(int i=0;i<33;i++)o+=v;")
        .keeps("for(int i=0;i<4;i++)if(o.x++>a)i++;")
        .keeps("int i=0;if(a>b)i=1;for(;i<4;i++)o+=v;")
        .keeps("int i=0;for(;i<4;i++)if(v[i]>a)break;o[i]=a;")
        .keeps("int i=0;while(i<4){if(o.x++<a)continue;i++;}")
        .keeps("for(int i=0;i<2;i++){if(a>b)continue;if(o.x++>c)break;}")
        .webgl2()
        .keeps("for(mediump float x=0.;x<1.;x+=.1)o+=x;");
}

#[test]
fn unrolling_has_a_budget() {
    run("unroll").keeps(
        "for(int i=0;i<32;i++){o=sin(o*v+w)*cos(o*w+v)+sin(o*a+b)*cos(o*b+c);o=sin(o*v+w)*cos(o*w+v)+sin(o*a+b);}",
    );
}

#[test]
fn hoists_what_no_turn_changes() {
    run("hoist")
        .turns("for(int i=0;i<n;i++)o=o*sin(a*b)+v;", "float t=sin(a*b);for(int i=0;i<n;i++)o=o*t+v;")
        .turns("for(int i=0;i<n-1;i++)o+=v;", "int t=n-1;for(int i=0;i<t;i++)o+=v;")
        .turns("for(int i=0;i<n;i++){float x=a*b;o=o*(x+c)+x;}", "float x=a*b,t=x+c;for(int i=0;i<n;i++)o=o*t+x;");
}

#[test]
fn hoists_nothing_that_changes() {
    run("hoist")
        .keeps("float x=a;for(int i=0;i<n;i++){o+=sin(x);x++;}")
        .keeps("for(int i=0;i<n;i++){float x=a;x+=o.x;o+=x;}")
        .keeps("float g;void f(){g++;}void main(){for(int i=0;i<n;i++){o+=sin(g);f();}}")
        .keeps("buffer B{float g;};void main(){for(int i=0;i<n;i++)o+=sin(g);}");
}

#[test]
fn hoists_nothing_risky_or_costly_from_under_a_condition() {
    run("hoist")
        .keeps("for(int i=0;i<n;i++)o+=sin(v[n]);")
        .keeps("for(int i=0;i<n;i++)if(o.x>a)o+=textureLod(s,v.xy,0.);");
}

#[test]
fn hoists_no_index_in_webgl_1() {
    run("hoist").webgl1().keeps("const int k=1;for(int i=0;i<k+1;i++)o[i+k*2]=a;");
}

#[test]
fn does_not_make_the_input_of_hash_noise_constant() {
    let noise = "float f(float x){return fract(sin(x)*43758.5);}";
    run("unroll").for_speed().keeps(&format!("{noise}void main(){{for(int i=0;i<2;i++)o+=f(float(i));}}"));
}

/// A source with no version may be for WebGL 1, which fixes the form of a loop, and may still have any loop.
#[test]
fn a_mention_that_is_a_whole_condition_follows_its_variable() {
    let any_version = |passes| run(passes).any_api().header(Stage::Vertex, "uniform float a,b;\n#define o gl_Position");
    any_version("split-structs").turns(
        "struct S{bool p;};void main(){S s=S(a>b);while(s.p)s.p=o.x++<b;}",
        "struct S{bool p;};void main(){bool p=a>b;while(p)p=o.x++<b;}",
    );
    any_version("split-vectors")
        .turns("bvec2 t=bvec2(a>b,true);while(t.x)t.x=o.x++<b;", "bool p=a>b,q=true;while(p)p=o.x++<b;");
    any_version("dead-members").turns(
        "struct S{float unread;bool p;};void main(){S s=S(a,a>b);while(s.p)s.p=o.x++<b;}",
        "struct S{bool p;};void main(){S s=S(a>b);while(s.p)s.p=o.x++<b;}",
    );
    any_version("merge-functions").turns(
        "bool f(){return o.x++<b;}bool g(){return o.x++<b;}void main(){f();while(g());}",
        "bool f(){return o.x++<b;}bool g(){return o.x++<b;}void main(){f();while(f());}",
    );
}
