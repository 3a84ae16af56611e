use crate::support::run;

#[test]
fn chooses_values() {
    run("branches").turns("if(a>b)o=v;else o=w;", "o=a>b?v:w;").turns("o=w;if(a>b)o=v;", "o=a>b?v:w;").turns(
        "vec4 f(){if(a>b)return v;return w;}void main(){o=f();}",
        "vec4 f(){return a>b?v:w;}void main(){o=f();}",
    );
}

#[test]
fn does_not_delay_a_value_that_is_needed() {
    run("branches")
        .keeps("o=w;if(o.x>b)o=v;")
        .keeps("o=w;if(a>b)o=o*v;")
        .keeps("o=dFdx(w);if(a>b)o=v;")
        .keeps("o=texture(s,w.xy);if(a>b)o=v;");
}

#[test]
fn chooses_no_struct_in_webgl() {
    run("branches").webgl2().keeps("struct S{float x;};S t;if(a>b)t=S(a);else t=S(b);o.x=t.x;");
}

#[test]
fn keeps_a_constant_from_a_lower_precision() {
    run("branches").webgl2().keeps("if(a>b)o.x=m;else o.x=100000.1;");
}

#[test]
fn drops_needless_jumps() {
    run("branches,branches,blocks")
        .turns("o=v;return;", "o=v;")
        .turns("if(a>b){o.x=a;return;}o.y=b;", "if(a>b)o.x=a;else o.y=b;")
        .turns("if(a>b)discard;else o=v;", "if(a>b)discard;o=v;")
        .turns("for(int i=0;i<n;i++){if(i==2)continue;o+=v;}", "for(int i=0;i<n;i++)if(i!=2)o+=v;")
        .keeps("for(int i=0;i<n;i++){o+=v;if(o.x>a)return;}");
}

#[test]
fn shares_what_both_branches_do() {
    run("branches,blocks")
        .turns("if(a>b){o.x=a;o.y=b;o.w=c;}else{o.x=a;o.z=b;o.w=c;}", "o.x=a;if(a>b)o.y=b;else o.z=b;o.w=c;")
        .keeps("if(o.x>b){o.x=a;o.y=b;}else{o.x=a;o.z=b;}");
}

#[test]
fn joins_conditions() {
    run("branches")
        .turns("if(a>b)if(b>c)o=v;", "if(a>b&&b>c)o=v;")
        .turns("if(a>b)discard;if(b>c)discard;", "if(a>b||b>c)discard;")
        .keeps("if(a>b){if(b>c)o.x=a;}else o.y=a;")
        .keeps("if(a>b)discard;if(dFdx(b)>c)discard;");
}

#[test]
fn moves_a_break_into_the_condition_where_the_target_allows() {
    run("branches").turns("for(int i=0;;i++){if(i>=n)break;o+=v;}", "for(int i=0;i<n;i++)o+=v;");
    run("compact").webgl1().keeps("for(int i=0;i<9;i++){if(i>=n)break;o+=v;}");
}

#[test]
fn compacts_assignments() {
    run("compact")
        .turns("o=o*v;o=w+o;", "o*=v;o+=w;")
        .turns("o.x=o.x+1.;", "o.x++;")
        .turns("o.y=o.x+=1.;", "o.y=++o.x;")
        .keeps("o=v-o;")
        .keeps("o=mat4(a)*o;")
        .keeps("int i=0;o[i++]=o[i++]+a;");
}

#[test]
fn compacts_statements() {
    run("compact")
        .turns("if(a>b)o.x=a;else o.y=b;", "a>b?o.x=a:o.y=b;")
        .keeps("if(a>b)o.x=a;else o.yz=v.xy;")
        .turns("for(int i=0;i<=3;++i)o+=v;", "for(int i=0;i<4;i++)o+=v;");
}

#[test]
fn a_buffer_reference_has_no_increment() {
    let header = "#version 450\n#extension GL_EXT_buffer_reference2:require\n\
        layout(buffer_reference)buffer R{float x;};layout(push_constant)uniform P{R first;};";
    run("compact").header(glsl_opt_ir::Stage::Compute, header).keeps("R r=first;r+=1;(r-=1).x=2.;");
}
