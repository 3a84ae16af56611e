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
