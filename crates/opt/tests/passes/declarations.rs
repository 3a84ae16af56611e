use glsl_opt_ir::Stage;

use crate::support::run;

#[test]
fn reuses_a_dead_variable() {
    run("reuse-variables").turns("float x=a*b;o.x=x*x;float y=c*b;o.y=y*y;", "float x=a*b;o.x=x*x;x=c*b;o.y=x*x;");
}

#[test]
fn does_not_reuse_what_is_still_needed_or_of_another_precision() {
    run("reuse-variables")
        .webgl2()
        .keeps("float x=a*b;for(int i=0;i<n;i++){o.x+=x;float y=c*b;o.y+=y*y;}")
        .keeps("float x=a*b;o.x=x*x;float y;o.y=y;")
        .keeps("mediump float x=m;o.x=x*x;float y=c*b;o.y=y*y;");
}

#[test]
fn groups_declarations() {
    run("group-declarations")
        .turns("float x=a;vec2 p=v.xy;float y=b;o=vec4(p,x,y);", "float x=a,y=b;vec2 p=v.xy;o=vec4(p,x,y);")
        .turns("float x=a;vec2 p=v.xy;float y=p.x;o=vec4(p,x,y);", "float y,x=a;vec2 p=v.xy;y=p.x;o=vec4(p,x,y);");
}

#[test]
fn keeps_a_declaration_that_zeroes_on_every_turn() {
    run("group-declarations").webgl2().keeps("float x=a;for(int i=0;i<n;i++){float y;y+=x;o+=y;}");
}

#[test]
fn drops_const() {
    run("drop-const").turns("const float k=.123;o=v*k;", "float k=.123;o=v*k;");
}

#[test]
fn keeps_const_where_a_constant_is_needed() {
    run("drop-const").keeps("const int j=1;const ivec2 k=ivec2(j);o=textureOffset(s,v.xy,k);");
    run("drop-const")
        .webgl1()
        .keeps("const int k=3;for(int i=0;i<k;i++)o+=v;")
        .keeps("const int k=3;o.x=v[k];")
        .keeps("const float k=3.;float g=k*2.;void main(){o.x=g;}");
}

#[test]
fn localizes_a_global_of_main_alone() {
    // A host may rename `main` and call it twice.
    run("localize")
        .open()
        .keeps("float t=1.;void main(){t*=a;o.x=t;}")
        .turns("float t=a;void main(){o.x=t;}", "float t=a;o.x=t;");
    run("localize")
        .closed()
        .turns("float t=1.;void main(){t*=a;o.x=t;}", "float t=1.;t*=a;o.x=t;")
        .keeps("float t;void f(){t+=a;o.x=t;}void main(){f();f();}");
}

#[test]
fn orders_items_so_that_prototypes_go() {
    run("order-items").closed().header(Stage::Fragment, "#version 450\n").turns(
        "float f();uniform float a;out vec4 o;void main(){o.x=f()*a;}uniform float b;float f(){return b;}",
        "uniform float a,b;out vec4 o;float f(){return b;}void main(){o.x=f()*a;}",
    );
}

#[test]
fn keeps_the_order_of_attributes() {
    run("order-items")
        .header(Stage::Vertex, "#version 450\n")
        .keeps("in vec2 p;in float q;in vec2 r;void main(){gl_Position=vec4(p+r,q,1);}");
}

#[test]
fn computes_an_output_that_is_read_back_in_a_local() {
    run("buffer-outputs")
        .for_speed()
        .turns("o=v;if(a>b)o*=o.w;", "vec4 t;t=v;if(a>b)t*=t.w;o=t;")
        .keeps("o=v;if(a>b)return;o*=o.w;")
        .keeps("o.xy=v.xy;o.xy*=o.x;")
        .keeps("if(a>b)o=w;o=o*v;")
        .keeps("void f(){o*=a;}void main(){o=v;f();o*=o.w;}");
    run("buffer-outputs")
        .webgl1()
        .open()
        .for_speed()
        .keeps("void main(){gl_FragColor=v;paint();gl_FragColor*=gl_FragColor.w;}")
        .keeps("void main(){gl_FragColor=v;gl_FragColor*=gl_FragColor.w+LAST_ALPHA;}");
    run("buffer-outputs").open().for_speed().keeps("o=v;APPLY_FOG(a);o*=o.w;");
}

#[test]
fn a_list_that_no_constructor_can_replace_stays_an_initializer() {
    run("dead-components,dce,substitute,reuse-variables,group-declarations")
        .open()
        .keeps("float x[2]={a,PAIR(b)};o=v;")
        .keeps("vec2 x={a,F(b)};x=v.xy;o.xy=x*x;")
        .keeps("vec4 x={a,F(b),a,a};o.x=x.x*x.x;")
        .keeps("vec2 x={a,F(b)};vec2 y={b,F(a)};o=vec4(x,y);")
        .keeps("vec2 x=v.xy*a;o.xy=x*x;vec2 y={a,F(b)};o.zw=y*y;");
}
