//! Stores that leave an expression, and stores that move into one.

use crate::support::run;

#[test]
fn a_store_or_a_comma_leaves_its_expression() {
    run("unnest")
        .turns("float x=a;o.x=b+ ++x;", "float x=a;++x;o.x=b+x;")
        .turns("float x=a;o.x=b*(x*=c)+x;", "float x=a;x*=c;o.x=b*x+x;")
        .turns("float x=a;o.x=b-x--;", "float x=a,y=x;x--;o.x=b-y;")
        .turns("float x=a;o=vec4((x=b,x+c));", "float x=a;x=b;o=vec4(x+c);");
}

#[test]
fn it_stays_behind_what_could_tell_and_where_it_may_not_run() {
    run("unnest")
        .keeps("float x=a;o.x=x+ ++x;")
        .keeps("float x=a;x+=++x;")
        .keeps("float x=a;o.x=x*(x=b,c);")
        .keeps("float x=a;o.x=(x=b)+modf(c,x);")
        .keeps("float x=a;o.x=a>b?++x:c;")
        .keeps("float x=a;for(;++x<b;)o+=v;");
    run("unnest").open().keeps("float x=a;o.x=HOST*++x;");
}

#[test]
fn a_store_moves_into_the_next_statement() {
    run("nest")
        .turns("float x=a;x*=b;o.x=sin(x);o.y=x;", "float x=a;o.x=sin(x*=b);o.y=x;")
        .turns("float x=a;x++;if(x>b)o.y=x;", "float x=a;if(++x>b)o.y=x;")
        .turns("vec4 t=v*a;o=t;o.x+=t.y;", "vec4 t=o=v*a;o.x+=t.y;");
}

#[test]
fn it_stays_where_it_would_run_seldom_or_late_or_save_nothing() {
    run("nest")
        .keeps("float x=a;x*=b;o.x=a>b?sin(x):c;")
        .keeps("float x=a;x*=b;o.xy=vec2(x,x);")
        .keeps("float x=a;x*=b;o.x=x*c;")
        .keeps("float x=a,y=b;x*=y;o.xy=vec2(y++,x);")
        .keeps("float x=a;x*=b;for(;sin(x)>o.x;)o+=v;");
    let calling = |body: &str| format!("float g;float f(){{{body}}}void main(){{g=a;o.xy=vec2(f(),g);}}");
    let nested = "float g;float f(){return b;}void main(){o.xy=vec2(f(),g=a);}";
    run("nest").closed().turns(&calling("return b;"), nested).keeps(&calling("return g;"));
}

#[test]
fn a_declaration_takes_no_other_precision_from_a_store() {
    run("nest")
        .webgl2()
        .turns("float x;o.x=x;float y=a;x=y;", "float x;o.x=x;float y=x=a;")
        .keeps("mediump float x;o.x=x;float y=a;x=y;");
}
