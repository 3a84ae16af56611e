use crate::support::run;

#[test]
fn drops_unused_and_unvarying_parameters() {
    run("parameters").turns(
        "float f(float x,float k,float y){return x*k;}void main(){o.xy=vec2(f(a,2.,b),f(b,2.,c));}",
        "float f(float x){float k=2.;return x*k;}void main(){o.xy=vec2(f(a),f(b));}",
    );
}

#[test]
fn keeps_an_argument_with_effects_or_a_changing_value() {
    run("parameters")
        .keeps("float f(float x){return a;}void main(){o.x=f(o.y++);}")
        .keeps("float g;float f(float x){g++;return x;}void main(){o.x=f(g);o.y=f(g);}");
}

#[test]
fn drops_results_that_no_caller_reads() {
    run("parameters").turns(
        "float f(out float x){x=a;o+=x;return b;}void main(){float t;f(t);}",
        "void f(){float x;x=a;o+=x;b;return;}void main(){float t;f();}",
    );
}

#[test]
fn keeps_a_signature_that_unseen_text_may_use() {
    run("parameters").open().keeps("float f(float x){return a;}void main(){o.x=f(b);\n#include <chunk>\n}");
}

#[test]
fn keeps_an_unused_inout_whose_copy_back_undoes_a_write() {
    run("parameters").keeps("float g;void f(inout float x){g=a;}void main(){g=b;f(g);o.x=g;}").turns(
        "void f(inout float x){o.y=a;}void main(){float t=b;f(t);o.x=t;}",
        "void f(){o.y=a;}void main(){float t=b;f();o.x=t;}",
    );
}

#[test]
fn keeps_a_sampler_that_goes_to_a_function_of_the_host() {
    run("parameters").open().keeps("vec4 f(sampler2D t,vec2 p){return FETCH(t,p);}void main(){o=f(s,v.xy)+f(s,w.xy);}");
}
