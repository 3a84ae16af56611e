//! Two tests of one condition become one, at run time and at compile time.

use crate::support::run;

#[test]
fn branches_on_one_condition_join() {
    run("branches")
        .turns("if(a>b)o.x=1.;if(a>b)o.y=o.x;", "if(a>b){o.x=1.;o.y=o.x;}")
        .turns("if(a>b)o.x=1.;if(!(a>b))o.y=2.;", "if(a>b)o.x=1.;else o.y=2.;")
        .keeps("if(a>o.x)o.x=9.;if(a>o.x)o.y=2.;")
        .keeps("if(a>b)o.x=1.;if(a<=b)o.y=2.;");
}

#[test]
fn kept_conditionals_that_test_the_same_join() {
    let open = run("join-conditionals").open();
    open.turns(
        "#ifdef A\no.x=a;\n#endif\n#if defined(A)\no.y=b;\n#else\no.z=c;\n#endif",
        "#ifdef A\no.x=a;o.y=b;\n#else\no.z=c;\n#endif",
    )
    .keeps("#ifdef A\no.x=a;\n#endif\n#ifdef B\no.y=b;\n#endif")
    .keeps("#ifdef A\no.x=a;\n#else\no.w=a;\n#endif\n#ifdef A\no.y=b;\n#elif B\no.z=c;\n#endif");
    let globals = |between: &str| format!("#ifdef A\nuniform int p;\n{between}uniform int q;\n#endif\nvoid main(){{}}");
    open.turns(&globals("#endif\n#ifdef A\n"), &globals(""));
    open.keeps(&globals("#ifdef B\n#undef A\n#endif\n#endif\n#ifdef A\n"));
}
