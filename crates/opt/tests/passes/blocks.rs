use crate::support::run;

#[test]
fn dissolves_scopes() {
    run("blocks").turns("float x=a;{float x=b;o.x=x;}o.y=x;", "float x=a;float y=b;o.x=y;o.y=x;");
}

#[test]
fn drops_what_follows_a_jump() {
    run("blocks").turns("if(a>b){discard;o=v;}o=w;return;o=v;", "if(a>b)discard;o=w;return;");
}

#[test]
fn keeps_the_return_that_a_function_needs() {
    run("blocks").keeps("float f(){discard;return 1.;}void main(){o.x=f();}");
}

#[test]
fn keeps_a_scope_that_unseen_text_declares_in() {
    run("blocks").open().keeps("{\n#include <chunk>\n}o=v;");
}

#[test]
fn a_chain_of_commas_becomes_statements() {
    run("blocks")
        .turns("float x=a;x*=b,o=v,o.x=x;", "float x=a;x*=b;o=v;o.x=x;")
        .turns("float x=a;float y=(x*=b,x+c);o.x=y;", "float x=a;x*=b;float y=x+c;o.x=y;")
        .turns("float x=a;if(x*=b,x>c)o=v;", "float x=a;x*=b;if(x>c)o=v;")
        .keeps("float x=a;o.x=x+(x*=b,c);")
        .keeps("for(float x=a;x*=b,x<c;)o+=v;");
}

#[test]
fn a_comma_beside_a_hosts_name_stays() {
    run("blocks").open().keeps("float x=a;x=START,o.x=x;").turns("float x=a;x=b,o.x=x;", "float x=a;x=b;o.x=x;");
}
