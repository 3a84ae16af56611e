use crate::support::run;

#[test]
fn gives_each_value_a_variable() {
    run("split-variables")
        .turns("float x=a;x*=b;o.x=x;", "float x=a;float y=x*b;o.x=y;")
        .turns("float x;for(int i=0;i<n;i++){x=a;o.x+=x;}", "float x;for(int i=0;i<n;i++){float y=a;o.x+=y;}");
}

#[test]
fn keeps_a_variable_that_carries_a_value_out_or_around() {
    run("split-variables")
        .keeps("float x=a;if(b>c)x=b;o.x=x;")
        .keeps("float x=a;for(int i=0;i<n;i++){x=x*b;o.x+=x;}")
        .keeps("void f(out float x){x=a;x*=b;}void main(){f(o.x);}");
}

#[test]
fn joins_a_copy_with_its_dead_source() {
    run("split-variables")
        .turns("vec4 p=v*a,q=p;q.x=b;o=q;", "vec4 p=v*a;p.x=b;o=p;")
        .keeps("vec4 p=v*a;for(int i=0;i<n;i++){vec4 q=p;q.x+=b;o+=q;}");
}

#[test]
fn a_step_starts_a_new_variable() {
    run("split-variables")
        .turns("int i=n;i++;o.x=i;", "int i=n;int j=i+1;o.x=j;")
        .turns("vec4 p=v;--p;o=p;", "vec4 p=v;vec4 q=p-1.;o=q;")
        .keeps("int i=n;if(a>b)i++;o.x=i;")
        .keeps("int i=n;while(a>i)i++;o.x=i;");
}
