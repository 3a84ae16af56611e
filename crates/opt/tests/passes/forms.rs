//! Forms that some compiler refuses are never made. Each refusal stands beside a near miss that is rewritten.

use glsl_opt_ir::Stage;

use crate::support::run;

#[test]
fn a_swizzle_of_several_components_is_not_stepped() {
    run("compact").keeps("o.xy+=1.;").keeps("o.z=(o.xy-=1.).x;").turns("o.x+=1.;", "o.x++;");
}

#[test]
fn a_uniform_with_a_varying_index_is_not_copied_in_webgl_1() {
    let header = "uniform mat4 aVeryLongNameForAMatrix;attribute float i;\n#define M aVeryLongNameForAMatrix\n";
    let vertex = run("cse").webgl1().header(Stage::Vertex, header);
    vertex.turns("gl_Position=M[0]*M*M+M[int(i)];", "mat4 t=M;gl_Position=t[0]*t*t+M[int(i)];");
}

#[test]
fn a_table_is_not_built_under_a_varying_index() {
    let with = |value: &str| format!("const float T[]=float[](3.,5.,7.);void main(){{o.x={value};}}");
    run("constant-variable").keeps(&with("T[n]")).turns(&with("T[1]"), &with("float[](3.,5.,7.)[1]"));
}

#[test]
fn a_type_that_may_only_be_stored_gets_only_conversions() {
    let stored = "#version 450\n#extension GL_EXT_shader_16bit_storage : require\nbuffer B{f16vec2 h;vec4 f;};";
    let computed = "#version 450\n#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require\n\
        buffer B{f16vec2 h;vec4 f;};";
    let (nested, flat) = ("f=vec4(vec2(h),f.zw);", "f=vec4(h,f.zw);");
    run("fold,vectors").header(Stage::Compute, stored).keeps(nested).keeps("h=f16vec2(vec2(1,2));");
    run("vectors").header(Stage::Compute, computed).turns(nested, flat);
}

#[test]
fn a_barrier_stays_a_statement() {
    let compute = run("compact").header(Stage::Compute, "#version 450\nshared int s;uniform int n;");
    compute.keeps("for(int i=0;i<n;i++){if(i>s)s=2;barrier();}");
    compute.turns("for(int i=0;i<n;i++){if(i>s)s=2;s++;}", "for(int i=0;i<n;s++,i++)if(i>s)s=2;");
}

#[test]
fn a_source_that_may_be_glsl_110_gains_no_precision_qualifier() {
    let (direct, buffered) =
        ("gl_FragColor=v;gl_FragColor*=gl_FragColor.w;", "mediump vec4 t;t=v;t*=t.w;gl_FragColor=t;");
    let unversioned =
        |header| run("buffer-outputs").for_speed().webgl1().any_api().open().header(Stage::Fragment, header);
    unversioned("uniform vec4 v;").keeps(direct);
    unversioned("precision highp float;uniform vec4 v;").turns(direct, buffered);
}
