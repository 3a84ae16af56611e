use crate::support::run;

const END: &str = "o.x=x*x;";

#[test]
fn computes_a_value_where_it_goes() {
    let with = |middle: &str| format!("float x=c;o.y=x;{middle}{END}");
    run("coalesce")
        .turns(&with("float t;if(a>b)t=a;else t=b;x=t;"), &with("if(a>b)x=a;else x=b;"))
        .turns(&with("float t=x+a;t*=t;x=t;"), &with("x=x+a;x*=x;"));
}

#[test]
fn the_place_must_be_free_until_the_copy() {
    let with = |middle: &str| format!("float x=c;for(int i=0;i<n;i++){{{middle}}}{END}");
    run("coalesce")
        .keeps(&with("float t=a;t+=x;x=t;"))
        .keeps(&with("float t=a;if(b>t)break;x=t;"))
        .keeps(&with("float t=a;t+=b;x=t;o.y=t;"))
        .turns(&with("float t=a;t+=b;x=t;"), &with("x=a;x+=b;"));
}

#[test]
fn a_zero_that_webgl_gives_is_not_inherited() {
    let with = |middle: &str| format!("float x=c;o.y=x;{middle}{END}");
    run("coalesce").webgl2().keeps(&with("float t;if(a>b)t=a;x=t;")).keeps(&with("float t;t+=a;x=t;"));
    run("coalesce").webgl2().keeps(&with("mediump float t=a;t+=b;x=t;"));
}

#[test]
fn a_local_of_a_kept_arm_may_be_used_behind_it() {
    let arm = "\n#ifdef GL_ARB_cull_distance\n";
    run("coalesce").keeps(&format!("float x=c;{arm}float t=a;t+=b;x=t;\n#endif\nx++;{arm}o.y=t;\n#endif\n{END}"));
}
