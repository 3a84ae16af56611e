use crate::support::run;

#[test]
fn replaces_a_variable_with_one_constant_write() {
    run("constant-variable")
        .turns("float k=2.;o=v*k+k;", "float k=2.;o=v*2.+2.;")
        .turns("float k;k=2.;o=v*k;", "float k;k=2.;o=v*2.;")
        .turns("float g=3.;void main(){o=v*g;}", "float g=3.;void main(){o=v*3.;}")
        .turns(
            "float g;float f(){return g;}void main(){g=2.;o.x=f();}",
            "float g;float f(){return 2.;}void main(){g=2.;o.x=f();}",
        );
}

#[test]
fn needs_the_write_to_precede_every_read() {
    run("constant-variable")
        .webgl2()
        .keeps("float k;if(a>b)k=2.;o=v*k;")
        .keeps("float k;for(int i=0;i<n;i++){o+=k;k=2.;}")
        .keeps("float g;float f(){return g;}void main(){o.x=f();g=2.;o.y=f();}");
}

#[test]
fn counts_partial_writes_and_out_arguments() {
    run("constant-variable")
        .keeps("vec2 k=vec2(2);k.x=a;o.xy=k;")
        .keeps("void f(out float x){x=a;}void main(){float k=2.;f(k);o=v*k;}");
}

#[test]
fn leaves_the_interface() {
    run("constant-variable").keeps("uniform float k=2.;void main(){o=vec4(2);o*=k;}");
}

#[test]
fn keeps_the_name_of_a_long_constant_but_folds_what_gets_short() {
    let uses = "o=v*k+k*w+k*a+k*b;";
    run("constant-variable").turns(
        &format!("float k=3.1415927;{uses}if(k>3.)discard;"),
        &format!("float k=3.1415927;{uses}if(true)discard;"),
    );
}

#[test]
fn does_not_lower_the_precision_of_an_operation() {
    run("constant-variable")
        .webgl2()
        .keeps("float k=4000.;o.x=m*k;")
        .turns("float k=2.;o.x=a*k;", "float k=2.;o.x=a*2.;");
}

#[test]
fn never_leaves_a_constant_index_out_of_range() {
    run("constant-variable").turns("int i=7;if(a>b)o.x=v[i];", "int i=7;if(a>b)o.x=v[3];");
}

#[test]
fn clamps_an_index_that_becomes_constant_and_out_of_range() {
    run("constant-variable").turns("int i=5;if(n>100)o.x=v[i];", "int i=5;if(n>100)o.x=v[3];");
}

#[test]
fn puts_a_long_constant_where_it_vanishes() {
    run("fold,constant-variable,algebraic")
        .turns("vec4 z=vec4(0);o=max(v-z,z)+min(w,z)*step(z,v);", "vec4 z=vec4(0);o=max(v,z)+min(w,z)*step(z,v);");
}

#[test]
fn keeps_the_index_of_an_array_of_unknown_length_variable() {
    run("constant-variable,copy-prop,substitute,unroll")
        .open()
        .for_speed()
        .keeps("uniform float t[N];void main(){int i=4;if(4<N)o.x=t[i+1];}")
        .keeps("uniform float t[N];void main(){for(int i=0;i<4;i++)if(i<N)o.x+=t[i];}");
}

#[test]
fn keeps_the_precision_of_a_choice_between_constants() {
    run("constant-variable")
        .webgl2()
        .keeps("float k=1.;mediump float r=sin(a<b?k:2.);o.x=r;")
        .open()
        .keeps("float k=1.;o.x=(host<b?k:2.)*m;");
}

#[test]
fn a_named_one_goes_with_its_product_where_the_precision_stays() {
    run("constant-variable")
        .webgl2()
        .turns("float k=1.;o.x=m*m*k+a;", "float k=1.;o.x=m*m+a;")
        .keeps("float k=1.;o.x=sin(m*m*k);");
}
