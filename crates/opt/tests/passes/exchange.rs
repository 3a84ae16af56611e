//! The operands and statements that `-Oz` may print in either order.

use crate::support::run;

#[test]
fn symmetric_operations_are_found() {
    for value in
        ["v*w", "v*a", "v+w", "vec4(dot(v,w))", "vec4(a<b)", "vec4(a!=b)", "vec4(n&3)", "vec4((mat2(v)*a)[0],0,0)"]
    {
        run("").exchanges(&format!("o={value};"), 1);
    }
}

#[test]
fn other_operations_are_not() {
    for value in ["v-w", "v/w", "min(v,w)", "vec4(n<<3)", "vec4(mat2(v)*w.xy,0,0)", "vec4(mat2(v)*mat2(w))"] {
        run("").exchanges(&format!("o={value};"), 0);
    }
    run("").exchanges("o=vec4(bool(a)&&bool(b));", 0);
}

#[test]
fn an_operation_stays_where_a_driver_may_round_by_its_order() {
    run("").exchanges("o.x=a*b+c;", 2).exchanges("o.x=a*b+c*c;", 2);
    run("").exchanges("o.x=a*b*c;", 2).exchanges("o.x=a*b*3.;", 1);
    run("").exchanges("o.x=(a-b)+c;", 1).exchanges("o.x=(a-b)+b;", 0);
    run("").exchanges("o.x=fract(sin(a+b)*5.);", 2).exchanges("o.x=fract(sin(a+b)*43758.5);", 0);
    run("").exchanges("float x=a+b;o.x=x;", 1).exchanges("precise float x=a+b;o.x=x;", 0);
}

#[test]
fn operands_with_effects_stay() {
    let calling = |body: &str| format!("float g;float f(){{{body}}}void main(){{o.x=f()*g;}}");
    run("").closed().exchanges(&calling("return a;"), 1).exchanges(&calling("g=a;return a;"), 0);
}

#[test]
fn a_hosts_name_and_a_loops_condition_stay() {
    run("").open().exchanges("o.x=a*SCALE;", 0).exchanges("o.x=HOST(a*b);", 0);
    run("").exchanges("for(int i=0;i<n;i++)if(a<b)o=v;", 1);
    run("").webgl1().exchanges("for(int i=0;i<2*4;i++)if(a<b)o=v;", 1);
}

#[test]
fn statements_change_places_only_if_neither_can_tell() {
    let with_call = |body: &str| format!("float g;void f(){{{body}}}void main(){{f();o.x=g;}}");
    for (free, tied) in [
        ("float x=a;float y=b;", "float x=a;float y=x;"),
        ("float x,y;x=a;y=b;", "float x,y;y=x;x=b;"),
        ("float x;if(a>b)o=v;x=dFdx(c);", "float x;if(a>b)discard;x=dFdx(c);"),
        ("float x;if(a>b)x=c;o=v;", "float x;if(a>b)return;o=v;"),
        (&with_call("float t=g;"), &with_call("g=a;")),
    ] {
        assert!(run("").may_swap(free), "{free}");
        assert!(!run("").may_swap(tied), "{tied}");
    }
    assert!(!run("").open().may_swap("host();o=v;"));
    assert!(!run("").may_swap("#pragma optimize(off)\nvoid main(){float x=a;float y=b;}"));
}
