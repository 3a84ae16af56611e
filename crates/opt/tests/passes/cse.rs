use crate::support::run;

#[test]
fn names_a_long_repeat() {
    run("cse").turns(
        "o.x=smoothstep(.25,.75,fract(a*b));if(c>a)o.y=smoothstep(.25,.75,fract(a*b));",
        "float t=smoothstep(.25,.75,fract(a*b));o.x=t;if(c>a)o.y=t;",
    );
}

#[test]
fn follows_the_cost_model() {
    run("cse").keeps("o.x=a*b;o.y=a*b;").for_speed().turns("o.x=a*b;o.y=a*b;", "float t=a*b;o.x=t;o.y=t;");
}

#[test]
fn needs_unchanged_operands_and_no_effects() {
    run("cse")
        .for_speed()
        .keeps("float x=a;o.x=sin(x);x+=b;o.y=sin(x);")
        .keeps("float x=a;o.x=sin(x);for(int i=0;i<n;i++){o.y+=sin(x);x++;}")
        .keeps("float g;float f(){return ++g;}void main(){o.x=f();o.y=f();}")
        .keeps("float g;float f(){return g;}void main(){o.x=f();g=a;o.y=f();}");
}

#[test]
fn does_not_hoist_from_a_branch() {
    run("cse").for_speed().keeps("if(a>b)o.x=sin(c);o.y=sin(c);").keeps("o.x=a>b?sin(c):a;o.y=sin(c);");
}

#[test]
fn keeps_the_indices_that_webgl_1_demands() {
    run("cse").webgl1().for_speed().keeps("for(int i=0;i<2;i++)o[i*2]=v[i*2];");
}

#[test]
fn does_not_hoist_a_call_without_arguments_from_a_lazy_operand() {
    run("cse").for_speed().keeps("float f(){return sin(a);}void main(){o.xy=vec2(a>0.?f():0.,b>0.&&f()>1.);}");
}

#[test]
fn reuses_a_variable_that_holds_the_value() {
    run("cse,copy-prop,dce")
        .turns("float x=sin(a*b*c);o.x=x*x;o.y=sin(a*b*c);", "float x=sin(a*b*c);o.x=x*x;o.y=x;")
        .keeps("float x=sin(a*b*c);x*=x;o.x=x;o.y=sin(a*b*c);");
}

#[test]
fn sees_through_the_order_of_operands_that_commute() {
    run("cse")
        .for_speed()
        .turns("o.x=a*b;o.y=b*a;", "float t=a*b;o.x=t;o.y=t;")
        .keeps("mat2 p=mat2(v);o.xy=p*w.xy;o.zw=w.xy*p;");
}

#[test]
fn the_index_of_a_tessellation_output_stays_the_invocation() {
    let header = "#version 450\nlayout(vertices=3)out;out vec4 p[3],q[3],r[3];";
    run("cse")
        .header(glsl_opt_ir::Stage::TessellationControl, header)
        .keeps("void main(){p[gl_InvocationID]=vec4(0);q[gl_InvocationID]=vec4(1);r[gl_InvocationID]=vec4(2);}");
}

#[test]
fn tells_long_lists_of_operands_apart() {
    run("cse")
        .for_speed()
        .keeps("o.xyz=mat3(a,b,c,a,b,c,a,b,c)*v.xyz+mat3(a,c,c,a,b,c,a,b,c)*v.xyz;")
        .keeps("o.xyz=mat3(a,b,c,a,b,c,a,b,c)*v.xyz+mat3(a,b,c,a,b,c,a,b,a)*v.xyz;")
        .turns(
            "o.xyz=mat3(a,b,c,a,b,c,a,b,c)*v.xyz+mat3(a,b,c,a,b,c,a,b,c)*v.xyz;",
            "vec3 t=mat3(a,b,c,a,b,c,a,b,c)*v.xyz;o.xyz=t+t;",
        );
}
