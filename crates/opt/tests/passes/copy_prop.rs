use crate::support::run;

#[test]
fn replaces_a_copy_by_its_source() {
    run("copy-prop")
        .turns("float x=a;o.x=x*x;", "float x=a;o.x=a*a;")
        .turns("float x=b*c;o.y=x;x=a;if(b>c)o.x=x;", "float x=b*c;o.y=x;x=a;if(b>c)o.x=a;");
}

#[test]
fn stops_when_either_changes() {
    run("copy-prop")
        .keeps("float x=a*b,y=x;x+=1.;o.xy=vec2(x,y);")
        .keeps("float y=a;if(b>c)y=b*c;o.x=y;")
        .keeps("float x=a*b,y=x;for(int i=0;i<n;i++){o.x+=y;x+=1.;}")
        .keeps("float x=a*b,y=x;o.x=(x+=1.)*y;")
        .keeps("float g;void f(){g++;}void main(){float y=g;f();o.x=y;}");
}

#[test]
fn forgets_a_copy_made_in_a_branch() {
    run("copy-prop").keeps("float x=a*b;if(b>c)x=a;o.x=x;");
}

#[test]
fn keeps_a_copy_that_changes_precision() {
    run("copy-prop").webgl2().keeps("float x=m;o.x=sin(x);o.y=x*m;");
}

#[test]
fn keeps_a_short_name_for_a_long_one() {
    run("copy-prop").keeps("uniform float brightness;void main(){float x=brightness;o=vec4(x,x*x,x+x,1);}");
}

#[test]
fn never_repeats_a_call_to_save_bytes() {
    let march = "float f(float x){for(int i=0;i<n;i++)x+=sin(x);return x;}";
    run("copy-prop,join-stores,inline").keeps(&format!("{march}void main(){{float t=f(a);t*=t;o=t*v+f(b)*t+f(c);}}"));
}

#[test]
fn does_not_index_by_a_constant_whose_value_is_not_known() {
    let choice = "#ifdef K\nconst int k=9;\n#else\nconst int k=0;\n#endif\n";
    run("copy-prop,substitute").open().keeps(&format!("{choice}void main(){{int i=k;if(n<4)o.x=v[i];}}"));
}

#[test]
fn the_first_copy_may_overwrite_its_own_source() {
    run("copy-prop").keeps("vec4 p=sin(v*w+v*a);p=p.yxwz;o.x=p.x;");
}

#[test]
fn an_output_is_read_from_the_variable_that_was_stored_in_it() {
    run("copy-prop")
        .turns("vec4 t=v*a;t*=t;o=t;float x=o.x/o.w;", "vec4 t=v*a;t*=t;o=t;float x=t.x/t.w;")
        .keeps("vec4 t=v*a;t*=t;o=t;o.x=b;float x=o.x/o.w;")
        .keeps("vec4 t=v*a;t*=t;o=t;t.x=b;float x=o.x/o.w;");
}
