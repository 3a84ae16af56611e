use crate::support::run;

#[test]
fn calls_the_first_of_two_equal_functions() {
    run("merge-functions,dce").turns(
        "float f(float x){return x*a;}float g(float y){return y*a;}void main(){o.xy=vec2(f(b),g(c));}",
        "float f(float x){return x*a;}void main(){o.xy=vec2(f(b),f(c));}",
    );
}

#[test]
fn tells_functions_apart_by_operands_directions_and_precisions() {
    run("merge-functions")
        .keeps(
            "float f(float x,float y){return x-y;}float g(float x,float y){return y-x;}void main(){o.x=f(a,b)+g(a,b);}",
        )
        .keeps("void f(float x){x++;}void g(inout float x){x++;}void main(){f(o.x);g(o.y);}")
        .webgl2()
        .keeps("float f(float x){return x*x;}float g(mediump float x){return x*x;}void main(){o.x=f(a)+g(a);}");
}
