use crate::support::{Run, run};

/// `dce` drops the function, and the other passes what the copy leaves behind.
fn inline() -> Run {
    run("inline,blocks,split-variables,dce,substitute,dce")
}

#[test]
fn inlines_an_expression_even_where_it_is_lazy() {
    inline().turns("float f(float x){return x*x;}void main(){o.x=a>b?f(a):f(b);}", "o.x=a>b?a*a:b*b;");
}

#[test]
fn evaluates_each_argument_once() {
    inline().turns("float f(float x){return x*x;}void main(){o.x=f(o.y+=a);}", "float x=o.y+=a;o.x=x*x;");
}

#[test]
fn copies_parameters_in_and_out() {
    inline().turns("void f(float x){x+=1.;o.x=x;}void main(){float t=a*b;f(t);o.y=t;}", "float t=a*b;o.x=t+1.;o.y=t;");
    inline().turns("void f(inout vec4 p){p.x+=a;}void main(){vec4 t=v;f(t);o=t;}", "vec4 t=v;t.x+=a;o=t;");
    inline().turns(
        "float g;void f(out float x){x=a;o.x=g;}void main(){f(g);o.y=g;}",
        "float g;void main(){o.x=g;g=a;o.y=g;}",
    );
}

#[test]
fn turns_early_returns_into_branches() {
    inline().turns(
        "float f(){if(a>b)return c;o.y=a;return b;}void main(){o.x=f();}",
        "float r;if(a>b)r=c;else{o.y=a;r=b;}o.x=r;",
    );
}

#[test]
fn keeps_returns_in_a_call_that_ends_its_caller() {
    let body = "for(int i=0;i<n;i++){if(o.x>a)return;o+=v;}";
    inline().turns(&format!("void f(){{{body}}}void main(){{f();}}"), body);
    run("inline").keeps(&format!("void f(){{{body}}}void main(){{f();o*=a;}}"));
}

#[test]
fn keeps_a_function_when_copies_are_longer() {
    run("inline")
        .keeps("float f(float x){return smoothstep(.25,.75,fract(x*x*12.5));}void main(){o.xyz=vec3(f(a),f(b),f(c));}");
}

#[test]
fn keeps_a_call_that_cannot_move_ahead_of_its_statement() {
    run("inline").keeps("float g;float f(){g+=a;return g;}void main(){o.x=g+f();}");
    run("inline").keeps("float f(){o.y=a;return b;}void main(){o.x=a>b?f():c;}");
}

#[test]
fn zeroes_a_variable_that_lands_in_a_loop() {
    inline().webgl2().turns(
        "void f(){vec2 t;t.x+=a;o.xy+=t;}void main(){for(int i=0;i<n;i++)f();}",
        "for(int i=0;i<n;i++){vec2 t=vec2(0);t.x+=a;o.xy+=t;}",
    );
}

#[test]
fn keeps_the_precision_of_a_parameter() {
    inline().webgl2().turns("float f(float x){return x*x;}void main(){o.x=f(m);}", "float x=m;o.x=x*x;");
}

#[test]
fn passes_a_sampler_by_name() {
    inline().turns("void f(sampler2D t){o=texture(t,v.xy);o*=a;}void main(){f(s);}", "o=texture(s,v.xy);o*=a;");
}

#[test]
fn keeps_a_call_that_writes_to_a_struct_with_a_sampler() {
    run("inline").keeps(
        "struct T{sampler2D q;float k;};uniform T t;void f(T u){u.k+=1.;o=texture(u.q,v.xy)*u.k;}void main(){f(t);}",
    );
}

#[test]
fn keeps_a_call_that_leaves_its_output_unset() {
    run("inline").keeps("void f(out float x){}void main(){float t=a;f(t);o.x=t;}");
}
