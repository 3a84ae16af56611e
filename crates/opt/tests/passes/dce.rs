use glsl_opt_ir::Stage;

use crate::support::run;

const BARE: &str = "#version 450\n";

#[test]
fn drops_unused_variables_and_pure_statements() {
    run("dce")
        .header(Stage::Fragment, "#version 450\nuniform float a;out vec4 o;")
        .turns("float x=a*2.,y=x+1.;sin(a);if(a>1.){y=2.;}o=vec4(a);", "o=vec4(a);");
}

#[test]
fn drops_stores_that_are_overwritten() {
    run("dce")
        .turns("float x=a;if(b>0.)x=b;else x=c;o.x=x;", "float x;if(b>0.)x=b;else x=c;o.x=x;")
        .turns("vec4 t=v;t.xy=w.xy;t.zw=w.yx;o=t;", "vec4 t;t.xy=w.xy;t.zw=w.yx;o=t;")
        .turns("vec4 t=v;t.w=a;o.xyz=t.xyz;", "vec4 t=v;o.xyz=t.xyz;")
        .turns("o=v;o=w;", "o=w;");
}

#[test]
fn keeps_stores_that_some_path_reads() {
    run("dce")
        .keeps("float x=a;if(b>0.)x=b;o.x=x;")
        .keeps("o=v;if(a>b)return;o=w;")
        .keeps("float x=0.;for(int i=0;i<n;i++){x=a;if(b>float(i))break;x=c;}o.x=x;")
        .keeps("float x=0.;for(int i=0;i<n;i++){o.x+=x;x=a;}")
        .keeps("vec2 p=v.xy;for(int i=0;i<n;i++){p=p.yx;p.y=a;}o.x=p.x;")
        .keeps("float x=a;switch(n){case 0:x=b;case 1:o.x=x;}")
        .keeps("float t[2]=float[](a,b);t[n]=c;o.x=t[0];")
        .keeps("float g;float f(){return g;}void main(){g=a;o.x=f();g=b;o.y=f();}");
}

#[test]
fn drops_a_value_that_only_feeds_itself() {
    run("dce")
        .turns("float x=0.;for(int i=0;i<n;i++){x+=a;o.x+=b;}", "for(int i=0;i<n;i++)o.x+=b;")
        .turns("float x=0.;for(int i=0;i<n;i++)x+=a;o=v;", "o=v;");
}

#[test]
fn keeps_the_effects_of_dead_code() {
    run("dce").turns(
        "float f(){o.x+=1.;return a;}void main(){float x=f()*2.;}",
        "float f(){o.x+=1.;return a;}void main(){f();}",
    );
}

#[test]
fn drops_what_no_entry_point_reaches() {
    run("dce").closed().header(Stage::Fragment, BARE).turns(
        "struct S{float p;};uniform float a,b;in vec2 uv;out vec4 o;float g=1.;S f(){return S(b*g);}void main(){o.x=a;}",
        "uniform float a;out vec4 o;void main(){o.x=a;}",
    );
}

#[test]
fn keeps_the_interface_that_stays_active() {
    let source = "layout(location=3)uniform float a;layout(std140)uniform B{float b;};out vec4 unread;void main(){}";
    run("dce").header(Stage::Vertex, BARE).keeps(source);
    run("dce").header(Stage::Fragment, BARE).open().keeps("uniform float a;void main(){}");
}

#[test]
fn keeps_stores_that_others_can_see() {
    run("dce")
        .header(Stage::Compute, "#version 450\nlayout(local_size_x=2)in;")
        .keeps("shared float t;buffer B{float r;};void main(){t=1.;barrier();r=t;t=2.;r=3.;}");
    run("dce")
        .header(Stage::Geometry, "#version 450\nlayout(points)in;layout(points,max_vertices=2)out;")
        .keeps("gl_Position=vec4(0);EmitVertex();gl_Position=vec4(1);EmitVertex();");
}

#[test]
fn keeps_a_struct_that_only_kept_text_names() {
    run("dce").keeps("struct S{float p;};void main(){\n//[\nS t=S(a);o.x=t.p;\n//]\n}");
}

#[test]
fn keeps_an_unused_uniform_whose_initializer_another_stage_may_need() {
    run("dce").closed().turns("uniform float p=2.,q;void main(){o=v;}", "uniform float p=2.;void main(){o=v;}");
}
