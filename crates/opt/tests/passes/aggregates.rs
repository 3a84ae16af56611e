use crate::support::run;

const S: &str = "struct S{float p,q;};";

fn with_struct(body: &str) -> String {
    format!("{S}void main(){{{body}}}")
}

#[test]
fn splits_structs_and_arrays() {
    run("split-structs")
        .turns(&with_struct("S t=S(a,b),u=t;o.x=u.q;"), &with_struct("float p=a,q=b,x=p,y=q;o.x=y;"))
        .turns("float t[2];t[0]=a;t[1]=b;o.x=t[1];", "float x,y;x=a;y=b;o.x=y;");
}

#[test]
fn reads_every_part_before_storing_any() {
    run("split-structs")
        .turns(&with_struct("S t=S(a,b);t=S(t.q,t.p);o.x=t.p;"), &with_struct("float p=a,q=b,x=q,y=p;p=x;q=y;o.x=p;"));
}

#[test]
fn keeps_what_is_used_whole_or_indexed_at_run_time() {
    run("split-structs")
        .keeps("float t[2]=float[](a,b);o.x=t[n];")
        .keeps(&format!("{S}void f(inout S t){{t.p++;}}void main(){{S t=S(a,b);f(t);o.x=t.p;}}"));
}

#[test]
fn drops_members_that_nothing_reads() {
    run("dead-members,dce")
        .turns(&with_struct("S t=S(a,b);t.p=c;o.x=t.q;"), "struct S{float q;};void main(){S t=S(b);o.x=t.q;}");
}

#[test]
fn keeps_members_that_are_compared_or_seen_from_outside() {
    run("dead-members")
        .keeps(&with_struct("S t=S(a,b);if(t==S(b,c))o.x=t.q;"))
        .keeps(&format!("{S}uniform S t;void main(){{o.x=t.q;}}"));
}

#[test]
fn a_constructor_moves_to_the_one_read_of_the_whole() {
    let with_f = |body: &str| format!("{S}float f(S t){{return t.p*t.q;}}void main(){{{body}}}");
    run("split-structs")
        .turns(&with_f("S t=S(a,b);t.p+=c;o.x=f(t);"), &with_f("float p=a,q=b;p+=c;o.x=f(S(p,q));"))
        .keeps(&with_f("S t=S(a,b);t.p+=f(t);o.x=f(t);"))
        .keeps(&with_f("S t;t.p=a;t.q=b;o.x=f(t);"));
}

#[test]
fn stores_to_all_elements_become_a_constructor() {
    run("join-elements")
        .turns("float t[3];t[2]=a;t[0]=b;t[1]=.5;o.x=t[n];", "float t[3];t=float[](b,.5,a);o.x=t[n];")
        .turns("float t[]=float[](a,b);t[1]=c;o.x=t[n];", "float t[]=float[](a,c);o.x=t[n];")
        .keeps("float t[4];t[0]=a;t[1]=b;t[2]=c;t[2]=a;o.x=t[n];")
        .keeps("float t[3];t[0]=a;t[1]=t[0];t[2]=c;o.x=t[n];")
        .keeps("float t[3];t[0]=a;t[1]=o.y++;t[2]=c;o.x=t[n];")
        .keeps("float t[]=float[](a,o.y++);t[1]=c;o.x=t[n];");
}

#[test]
fn no_array_constructor_appears_where_a_compiler_lacks_it_or_lowers_its_precision() {
    let stores = |head: &str| format!("{head} t[3];t[0]=.1;t[1]=.2;t[2]=.3;o.x=t[1];");
    run("join-elements").webgl1().keeps(&stores("float"));
    run("join-elements")
        .webgl2()
        .turns(&stores("float"), "float t[3];t=float[](.1,.2,.3);o.x=t[1];")
        .keeps(&stores("mediump float"))
        .keeps("float t[3];t[0]=m;t[1]=.1;t[2]=m;o.x=t[1];");
}
