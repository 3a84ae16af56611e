//! The printer writes no form that some compiler in the field refuses, unless the source had it.

use crate::sandbox::{Text, optimized};

fn desktop(body: &str, options: &str) -> String {
    let head =
        "#version 450\nlayout(location=0) in vec4 v;layout(location=1) flat in uint n;layout(location=0) out vec4 o;";
    optimized("a.frag", format!("{head}void main(){{{body}}}"), &format!("--closed {options}"))
}

fn es(version: &str, rest: &str) -> String {
    optimized("a.frag", format!("#version {version}\nprecision highp float;uniform vec4 v;{rest}"), "--closed")
}

#[test]
fn integers_stand_for_floats_in_a_built_in_only_as_the_source_had_them() {
    desktop("o.x=max(v.x,2.);o.y=v.y*3.;", "").has(",2.)").has("*3").lacks("*3.");
    desktop("o=vec4(max(v.x,2),max(v.y,3.),min(v.z,4.),0);", "--disable vectors").has(",2)").has(",3)").has(",4.)");
}

#[test]
fn an_unsigned_value_is_shifted_by_an_unsigned_count() {
    desktop("uint m=n;m>>=3u;o=vec4(m,n<<5u,int(n)<<7u,0);", "").has(">>3u").has("<<5u").lacks("<<7u");
}

#[test]
fn vulkan_gets_nothing_that_naga_refuses() {
    let body = "float t[3]=float[3](v.x,v.y,v.z);t[n]++;o.xyz=normalize(vec3(t[n/2u]));\
        o.xy*=mat2(v.x,v.y,v.z,v.w)*mat2(.123,.123,.123,.123);";
    desktop(body, "--target opengl").has("[]={").has("mat2(v)").has("mat2(vec4(").has("].rrr");
    desktop(body, "--target vulkan").has("[3]={").lacks("mat2(v)").lacks("mat2(vec4(").lacks("].rrr");
}

#[test]
fn an_array_keeps_its_own_precision_and_its_constructor_a_default() {
    let with = |precision: &str| {
        let table = format!("{precision} float t[2]=float[2](v.x,v.y);t[int(v.z)]++;");
        es("300 es", &format!("out vec4 o;void main(){{{table}o.x=t[int(v.w)];}}"))
    };
    with("highp").has("{highp float ").has("precision highp float;");
    with("").has("{float ").has("precision highp float;");
}

#[test]
fn es_100_gets_no_comma_on_void() {
    let rest = "vec4 s;void f(float x){for(int i=0;i<9;i++){if(s.x>x)return;s=sin(s.yzwx*x+v)+cos(s*s.w);}}\
        void main(){if(v.x>0.){f(v.y);f(v.z);f(v.w);}gl_FragColor=s;}";
    es("100", rest).has("(v.g);").has("(v.b);");
    desktop("if(v.x>0.){o=sin(v);o*=o.yzwx;o*=cos(o.w);}", "--passes fold").has("o=sin(v),");
}

#[test]
fn a_barrier_joins_no_loop_header() {
    let source = |call: &str| {
        format!("#version 450\nlayout(local_size_x=4)in;shared int s;void main(){{{call}();for(;s<9;)s*=2;}}")
    };
    optimized("a.comp", source("barrier"), "--closed").has("barrier();for(;");
    optimized("a.comp", source("memoryBarrier"), "--closed").has("for(memoryBarrier();");
}
