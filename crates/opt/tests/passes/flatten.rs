use crate::support::{Run, run};

const HEADER: &str = "#version 450\nuniform float a,b;out vec4 o;float g;float f(float x){return g+=x;}";

fn flatten() -> Run {
    run("flatten").header(glsl_opt_ir::Stage::Fragment, HEADER)
}

#[test]
fn hoists_calls_from_arguments_conditions_and_returns() {
    flatten()
        .turns("o.x=a+f(f(b));", "float t=f(b),u=f(t);o.x=a+u;")
        .turns("if(f(a)>b)discard;", "float t=f(a);if(t>b)discard;")
        .turns("float h(){return f(a)*2.;}void main(){h();}", "float h(){float t=f(a);return t*2.;}void main(){h();}");
}

#[test]
fn keeps_the_order_of_effects() {
    flatten()
        .turns("o.x=g*2.+f(a);", "float t=g*2.,u=f(a);o.x=t+u;")
        .turns("vec4 p;p[int(g)]=f(a);", "vec4 p;int i=int(g);float t=f(a);p[i]=t;")
        .keeps("g+=f(a);");
}

#[test]
fn keeps_lazy_operands_lazy() {
    flatten()
        .turns("o.x=a>b?f(a):b;", "float t;if(a>b){float u=f(a);t=u;}else t=b;o.x=t;")
        .turns("if(a>b&&f(a)>b)discard;", "bool t=a>b;if(t){float u=f(a);t=u>b;}if(t)discard;")
        .turns("if(a>b||f(a)>b)discard;", "bool t=a>b;if(!t){float u=f(a);t=u>b;}if(t)discard;");
}

#[test]
fn evaluates_a_loop_condition_on_every_turn() {
    flatten()
        .turns("while(f(a)<b)o.x++;", "for(;;){float t=f(a);if(!(t<b))break;o.x++;}")
        .keeps("do{if(a>b)continue;o.x++;}while(f(a)<b);");
}
