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
