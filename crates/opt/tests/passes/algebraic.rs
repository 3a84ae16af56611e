use crate::support::run;

#[test]
fn drops_neutral_operands() {
    run("algebraic")
        .turns("o=v*1.+0.;", "o=v;")
        .turns("o=(v-0.)/1.;", "o=v;")
        .turns("o=v*0.;", "o=vec4(0);")
        .turns("o[(n|0)<<0]=a;", "o[n]=a;");
}

#[test]
fn splats_a_scalar_that_replaces_a_vector() {
    run("fold,algebraic").turns("o=a*vec4(1);", "o=vec4(a);");
}

#[test]
fn knows_matrices() {
    run("fold,algebraic")
        .turns("o=mat4(1)*v;", "o=v;")
        .keeps("o.xy=mat2(1,1,1,1)*v.xy;")
        .keeps("o.xy=mat2(v)*(mat2(w)*v.xy);");
}

#[test]
fn keeps_effects() {
    run("algebraic").keeps("o.x=o.y++*0.;").keeps("o.x=o.y++-o.y++;").keeps("if(o.y++>a&&false)o=v;");
}

#[test]
fn moves_signs() {
    run("algebraic")
        .turns("o=- -v;", "o=v;")
        .turns("o=v- -w;", "o=v+w;")
        .turns("o=-v*-w;", "o=v*w;")
        .turns("o+=-v;", "o-=v;");
}

#[test]
fn turns_operands_to_drop_parentheses() {
    run("algebraic").turns("o.x=a*(b*c);", "o.x=b*c*a;").keeps("o.x=a/(b*c);").keeps("o.x=o.y*(o.y++*c);");
}

#[test]
fn negates_comparisons_unless_nan_would_tell() {
    run("algebraic")
        .turns("if(!(n<3))o=v;", "if(n>=3)o=v;")
        .turns("if(!(a==b))o=v;", "if(a!=b)o=v;")
        .keeps("if(!(a<b))o=v;")
        .keeps("if(a!=a)o=v;")
        .fast_math()
        .turns("if(!(a<b))o=v;", "if(a>=b)o=v;");
}

#[test]
fn simplifies_logic() {
    run("algebraic")
        .turns("if(a>b&&true)o=v;", "if(a>b)o=v;")
        .turns("if(a>b||a>b)o=v;", "if(a>b)o=v;")
        .turns("if(n>1^^true)o=v;", "if(n<=1)o=v;")
        .turns("if(a>b?b>c:false)o=v;", "if(a>b&&b>c)o=v;")
        .turns("o=a>b?v:v;", "o=v;")
        .turns("o=a>b?normalize(v):normalize(w);", "o=normalize(a>b?v:w);");
}

#[test]
fn reassociates_floats_only_under_fast_math() {
    run("algebraic")
        .turns("o[n+1+2]=a;", "o[n+3]=a;")
        .keeps("o.x=a+1.+2.;")
        .keeps("o.x=a*3.*5.;")
        .keeps("o.x=1./(1./a);")
        .keeps("o.x=1./sqrt(a);")
        .fast_math()
        .turns("o.x=a+1.+2.;", "o.x=a+3.;")
        .turns("o.x=a*3.*b*5.;", "o.x=a*b*15.;")
        .turns("o.x=1./(1./a);", "o.x=a;")
        .turns("o.x=1./sqrt(a);", "o.x=inversesqrt(a);")
        .for_speed()
        .turns("o=v+(w-v)*a;", "o=mix(v,w,a);");
}

#[test]
fn leaves_precise_values() {
    run("algebraic").fast_math().keeps("precise float x=a*1.+1.+2.;o.x=x;");
}

#[test]
fn keeps_the_precision_of_what_follows() {
    run("algebraic").webgl2().keeps("o.x=(a*0.+m)*m;");
}

#[test]
fn knows_built_ins() {
    run("algebraic")
        .turns("o=min(max(v,0.),1.);", "o=clamp(v,0.,1.);")
        .keeps("o=min(max(v,1.),0.);")
        .turns("o=v-floor(v);", "o=fract(v);")
        .turns("o=mod(v,1.);", "o=fract(v);")
        .turns("o.x=sqrt(dot(v,v));", "o.x=length(v);")
        .turns("o=mix(v,w,1.);", "o=w;")
        .keeps("o.x=pow(a,2.);")
        .fast_math()
        .turns("o.x=pow(a,2.);", "o.x=a*a;");
}

#[test]
fn calls_no_built_in_that_is_hidden() {
    run("algebraic").webgl1().keeps("uniform float fract;void main(){o=v-floor(v)+fract;}");
}

#[test]
fn leaves_no_negative_zero_behind() {
    run("fold,algebraic").turns("o.xy=v.xy+vec2(0,-.3);", "o.xy=v.xy-vec2(0,.3);");
}

#[test]
fn knows_the_mix_from_one_to_zero() {
    run("algebraic").turns("o.x=mix(1.,0.,a);", "o.x=1.-a;").keeps("o.x=mix(b,0.,a);");
}

#[test]
fn reorders_products_under_fast_math() {
    run("algebraic")
        .for_speed()
        .keeps("o.x=a*b+c*a;")
        .keeps("o.x=v.x*w.x+v.y*w.y;")
        .fast_math()
        .turns("o.x=a*b+c*a;", "o.x=a*(b+c);")
        .turns("o.x=v.x*w.x+w.y*v.y+v.z*w.z;", "o.x=dot(v.xyz,w.xyz);")
        .turns("o.x=v.x*.3+v.z*.6;", "o.x=dot(v.xz,vec2(.3,.6));")
        .turns("o.x=pow(a,3.);", "o.x=a*a*a;")
        .turns("o.xy=mat2(v)*mat2(w)*v.xy;", "o.xy=mat2(v)*(mat2(w)*v.xy);")
        .keeps("o.xy=mat2(v)*w.xy+w.xy*mat2(w);")
        .keeps("o.x=v.x*w.x+o.y*w.y;")
        .webgl2()
        .keeps("o.x=a*m+a*b;");
}

#[test]
fn sees_again_a_tree_that_changed_deep_inside() {
    run("algebraic,copy-prop,algebraic").turns("int x=n;o.x=sin(b+float(3+(x-n)));", "int x=n;o.x=sin(b+float(3));");
}

#[test]
fn takes_signs_out_of_extremes() {
    run("algebraic")
        .turns("o=-min(-v,-w);", "o=max(v,w);")
        .turns("o.x=-max(min(-a,-b),v.x);", "o.x=min(max(a,b),-v.x);")
        .keeps("o=-min(v,w);")
        .keeps("o.x=float(-min(-n,-int(a)));");
}

#[test]
fn a_test_that_two_choices_share_is_made_once() {
    run("algebraic")
        .turns("o.x=a>b&&n>1?a:n>1?b:c;", "o.x=n>1?a>b?a:b:c;")
        .turns("bool p=a>b,q=n>1;o.x=q&&p?a:q&&!p?b:c;", "bool p=a>b,q=n>1;o.x=q?p?a:b:c;")
        .keeps("o.x=a>b&&n>1?a:n>2?b:c;")
        .keeps("bool p=a>b,q=n>1;o.x=q&&p?a:q&&a>c?b:c;")
        .turns("o.x=n<4&&v[n]>a?a:n<4?b:c;", "o.x=n<4?v[n]>a?a:b:c;")
        .keeps("o.x=a>b&&dFdx(c)>a?a:a>b?b:c;");
}
