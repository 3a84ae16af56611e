use crate::support::run;

#[test]
fn moves_a_value_to_its_only_use() {
    run("substitute")
        .turns("float x=a+b,y=x*c;o.x=y;", "o.x=(a+b)*c;")
        .turns("float x=a+b;if(c>0.)o.x=x;", "if(c>0.)o.x=a+b;")
        .turns(
            "float g;float f(){return ++g;}void main(){float x=f();o.x=x*a;}",
            "float g;float f(){return ++g;}void main(){o.x=f()*a;}",
        );
}

#[test]
fn does_not_cross_a_write_to_an_operand() {
    run("substitute").keeps("float t=a,x=t*2.;t+=b;o.xy=vec2(x,t);");
}

#[test]
fn does_not_move_into_a_loop() {
    run("substitute").keeps("float x=sin(a);for(int i=0;i<n;i++)o.x+=x;");
}

#[test]
fn keeps_derivatives_in_their_control_flow() {
    run("substitute")
        .keeps("vec4 t=texture(s,v.xy);if(a>b)o=t;")
        .keeps("vec4 t=texture(s,v.xy);o=a>b?t:w;")
        .keeps("float d=dFdx(a);if(a>b)discard;o.x=d;");
}

#[test]
fn keeps_the_order_of_effects() {
    let counter = "float g;float f(){return ++g;}";
    run("substitute")
        .keeps(&format!("{counter}void main(){{float x=f();o.x=g+x;}}"))
        .keeps(&format!("{counter}void main(){{float x=f();o.x=a>b?x:c;}}"))
        .keeps(&format!("{counter}void main(){{float x=g;o.x=f()+x;}}"));
}

#[test]
fn keeps_the_precision_of_every_operation() {
    run("substitute")
        .webgl2()
        .keeps("float x=m*m;o.x=x*m;")
        .keeps("mediump float x=a*b;o.x=x*m;")
        .turns("float x=m*m;o.x=x*a;", "o.x=m*m*a;");
}
