//! What may not be merged, dropped or moved. Each refusal stands beside a near miss that is rewritten.

use glsl_opt_ir::Stage;

use crate::support::{Run, run};

const SUBGROUPS: &str = "#version 450\n#extension GL_KHR_shader_subgroup_vote : require\nin float x;out vec4 o;";

fn with_buffers(passes: &'static str) -> Run {
    let header = "#version 450\nlayout(local_size_x=1)in;buffer A{volatile int hot;};buffer B{int cold,r;};";
    run(passes).header(Stage::Compute, header)
}

#[test]
fn a_volatile_read_is_neither_merged_nor_dropped() {
    with_buffers("algebraic").keeps("r=hot^hot;").keeps("r=hot*0;").turns("r=cold^cold;", "r=0;");
    with_buffers("dce").turns("int t=hot;r=1;", "hot;r=1;").turns("int t=cold;r=1;", "r=1;");
    let through = |name: &str, value: &str| format!("int get(){{return {name};}}void main(){{r={value};}}");
    with_buffers("algebraic").keeps(&through("hot", "get()-get()"));
    with_buffers("algebraic").turns(&through("cold", "get()-get()"), &through("cold", "0"));
}

#[test]
fn what_turns_on_shading_by_sample_stays() {
    let sampled = |passes| run(passes).header(Stage::Fragment, "#version 450\nsample in float k;out vec4 o;");
    sampled("dce").turns("vec2 p=gl_SamplePosition;o.x=1.;", "gl_SamplePosition;o.x=1.;");
    sampled("dce").turns("vec2 p=gl_PointCoord;o.x=1.;", "o.x=1.;");
    sampled("dce").keeps("int unused(){return gl_SampleID;}void main(){o.x=1.;}");
    sampled("algebraic").keeps("o.x=k*0.;").turns("o.x=gl_FragCoord.x*0.;", "o.x=0.;");
    sampled("fold").keeps("if(false)o.x=k;").keeps("o.x=true?1.:k;").turns("if(false)o.x=2.;", "");
    sampled("blocks").keeps("return;o.x=k;").turns("return;o.x=2.;", "return;");
}

#[test]
fn a_subgroup_operation_stays_in_its_arm() {
    let voting = |passes| run(passes).header(Stage::Fragment, SUBGROUPS);
    voting("algebraic").keeps("o.x=float(x>0.?subgroupAll(x>1.):subgroupAll(x>1.));");
    voting("algebraic").turns("o.x=x>0.?sin(x):sin(x);", "o.x=sin(x);");
    let call = "float f(){return float(subgroupAll(x>1.));}";
    voting("algebraic,branches").keeps(&format!("{call}void main(){{if(x>0.)o.x=f();else o.x=f();}}"));
}

#[test]
fn a_built_in_does_not_move_behind_what_hides_it() {
    let with = |global: &str, value: &str| format!("float f(){{return sign(a);}}{global}void main(){{o.x={value};}}");
    for global in ["uniform float sign;", "uniform B{float sign;};"] {
        run("order-items,inline").keeps(&with(global, "f()*sign"));
    }
    run("inline").turns(&with("uniform float k;", "f()*k"), &with("uniform float k;", "sign(a)*k"));
    let global = |value: &str| format!("float g=sign(a);uniform float sign;void main(){{o.x={value}*sign;}}");
    run("constant-variable,localize").keeps(&global("g"));
}

#[test]
fn code_does_not_cross_an_extension() {
    let with =
        |between: &str, value: &str| format!("float f(){{return dFdx(a);}}\n{between}\nvoid main(){{o.x={value};}}");
    let (off, other) = ("#extension GL_ARB_derivative_control : disable", "#pragma debug(on)");
    run("inline").keeps(&with(off, "f()")).turns(&with(other, "f()"), &with(other, "dFdx(a)"));
}

#[test]
fn a_built_in_does_not_leave_its_arm() {
    let call = |value: &str| format!("void main(){{\n#ifdef GL_ARB_cull_distance\no.x=f({value});\n#endif\n}}");
    let with = |value: &str| format!("float f(float x){{return x*x;}}{}", call(value));
    run("parameters").keeps(&with("gl_FragCoord.z"));
    run("parameters").turns(&with("a"), &format!("float f(){{float x=a;return x*x;}}{}", call("")));
}

#[test]
fn a_fold_keeps_the_precision_that_a_built_in_gives() {
    let es = run("fold").webgl2();
    es.keeps("mediump int i=n;o.x=float(i^floatBitsToInt(2.));");
    es.turns("highp int i=n;o.x=float(i^floatBitsToInt(2.));", "highp int i=n;o.x=float(i^1073741824);");
}
