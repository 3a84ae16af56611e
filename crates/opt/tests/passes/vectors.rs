use crate::support::run;

#[test]
fn shortens_swizzles() {
    run("vectors")
        .turns("o=v.xyzw;", "o=v;")
        .turns("o.xy=v.zyx.xy;", "o.xy=v.zy;")
        .turns("o[1]=v[2];", "o.y=v.z;")
        .turns("o.xy=vec4(a,b,v.xy).yz;", "o.xy=vec2(b,v.x);")
        .keeps("o.xy=vec3(a,b,o.z++).xy;");
}

#[test]
fn regroups_constructors() {
    run("vectors")
        .turns("o.xyz=vec3(v.x,v.y,v.z);", "o.xyz=v.xyz;")
        .turns("o=vec4(vec2(a,b),v.x,v.y);", "o=vec4(a,b,v.xy);")
        .turns("o=vec4(a,a,a,a);", "o=vec4(a);")
        .turns("o=vec4(v);", "o=v;")
        .turns("o.xy=vec2(v.x*a,v.y*a);", "o.xy=v.xy*a;")
        .keeps("o.xy=vec2(o.z++,o.z++);");
}

#[test]
fn keeps_a_conversion_that_rounds() {
    run("vectors").keeps("o=vec4(ivec2(v.xy),a,b);").keeps("o.x=float(int(a));");
}

#[test]
fn gives_scalars_for_splats() {
    run("fold,vectors")
        .turns("o=v*vec4(a);", "o=v*a;")
        .turns("o*=vec4(2);", "o*=2.;")
        .turns("o=clamp(v,vec4(0),vec4(1));", "o=clamp(v,0.,1.);")
        .turns("o=sin(vec4(a));", "o=vec4(sin(a));")
        .keeps("o=pow(v,vec4(a));");
}

#[test]
fn a_matrix_of_one_scalar_is_no_splat() {
    run("vectors").keeps("o=mat4(a)*v;").keeps("o.xy=mat2(a,a,a,a)*v.xy;").keeps("o=vec4(mat2(v)+mat2(a));");
}

#[test]
fn joins_no_operations_of_different_precisions() {
    run("vectors").webgl2().keeps("o.xy=vec2(inversesqrt(m),inversesqrt(a));");
}

#[test]
fn joins_stores_to_components() {
    run("join-stores")
        .turns("o.xyz=v.xyz;o.w=a;", "o=vec4(v.xyz,a);")
        .turns("o.x*=v.x;o.y*=v.y;", "o.xy*=v.xy;")
        .turns("o=v;o+=w;", "o=v+w;")
        .turns("o.x=a;o.y=o.x;o.z=a;o.w=a;", "o=vec4(a);");
}

#[test]
fn joins_no_stores_across_a_use() {
    run("join-stores")
        .keeps("vec4 t=w;o.xyz=t.xyz;t=o*2.;o.w=t.x;")
        .keeps("o.xyz=v.xyz;if(a>b)return;o.w=a;")
        .keeps("float f(){return o.x;}void main(){o.xyz=v.xyz;o.w=f();}")
        .keeps("buffer B{vec4 g;};void main(){g.xyz=v.xyz;g.w=a;}");
}

#[test]
fn drops_components_that_nothing_reads() {
    run("dead-components")
        .for_speed()
        .turns("vec4 t=v*a;o.xy=t.zw*t.wz;", "vec2 t=v.zw*a;o.xy=t*t.yx;")
        .turns("vec4 t=v;if(a>b)t.yw*=w.xy;o=t.wwww*t.w+t.w;", "float t=v.w;if(a>b)t*=w.y;o=vec4(t)*t+t;")
        .turns("vec4 t=vec4(a,b,o.z++,c);o.xy=t.xy*t.xy;", "vec2 t=vec4(a,b,o.z++,c).xy;o.xy=t*t;");
}

#[test]
fn keeps_the_components_of_a_vector_that_is_used_whole() {
    run("dead-components")
        .keeps("vec4 t=v*a;o.xy=t.xy*t.xy*t[n];")
        .keeps("vec4 t=v*a;t*=mat4(b);o.xy=t.xy*t.xy;")
        .keeps("vec4 t;o=t=v*a;o.xy+=t.xy*t.xy;");
}

#[test]
fn splits_a_vector_that_is_read_in_the_parts_of_its_constructor() {
    run("split-vectors")
        .turns("vec3 t=vec3(v.xy*a,b+c);o.xy=t.yx*t.z;", "vec2 p=v.xy*a;float q=b+c;o.xy=p.yx*q;")
        .keeps("vec3 t=vec3(v.xy*a,b+c);o.xy=t.yz;")
        .keeps("vec2 t=vec2(a,b);o.xy=t*t.x;")
        .turns("vec2 t=vec2(a,b);t.x++;o.x=t.x*t.y;", "float p=a,q=b;p++;o.x=p*q;")
        .keeps("vec2 t=vec2(a,b);t++;o.x=t.x*t.y;")
        .keeps("vec2 t=vec2(a,n);o.x=t.x*t.y+t[n];")
        .webgl2()
        .keeps("vec2 t=vec2(a,m*m);o.x=t.x*t.y;");
}

#[test]
fn a_store_passes_a_short_branch_that_cannot_tell() {
    let with = |branch: &str| format!("float k=c;vec4 t;t.xyz=v.xyz*k;{branch}t.w=b;o=t*k;");
    run("join-stores")
        .turns(&with("if(a>b)o=w;"), "float k=c;vec4 t;if(a>b)o=w;t=vec4(v.xyz*k,b);o=t*k;")
        .keeps(&with("if(a>b)o=t;"))
        .keeps(&with("if(a>b)k=2.;"))
        .keeps("o.xyz=v.xyz;if(a>b)return;o.w=b;");
}

#[test]
fn scalars_that_are_computed_alike_become_a_vector() {
    run("join-variables")
        .turns("float x=v.x/w.x*c,y=v.y/w.y*c;o.x=x-y;", "vec2 t=v.xy/w.xy*c;o.x=t.x-t.y;")
        .keeps("float x=v.x/w.x*c,y=x/w.y*c;o.x=x-y;")
        .keeps("float x=v.x/w.x*c,y=v.y/w.y*o.y++;o.x=x-y;")
        .keeps("float x=v.x/w.x*c,y=v.y/w.y*c;o=vec4(x*x*x*x,y*y*y*y,x-y,y-x);");
    run("join-variables").open().keeps("float x=v.x/w.x*c,y=v.y/w.y*c;host(x,y);");
    run("join-variables").webgl2().keeps("float x=v.x/w.x*c;mediump float y=v.y/w.y*c;o.x=x-y;");
}

#[test]
fn alternating_components_are_computed_side_by_side() {
    let input = "o=vec4(floor(v.x*a),sqrt(v.x-b),floor(v.y*a),sqrt(v.y-b));";
    run("vectors").searched().turns(input, "o=vec4(floor(v.xy*a),sqrt(v.xy-b)).xzyw;");
}

#[test]
fn a_join_leaves_out_the_part_that_a_compiler_refuses() {
    let shifts = |joined: &str| format!("highp uint i=uint(a),j=uint(b);o=vec4(0,{joined},1);");
    run("vectors").webgl2().turns(&shifts("float(i>>9)/255.,float(j>>9)/255."), &shifts("vec2(i>>9,j>>9)/255."));
}

#[test]
fn a_store_rises_past_code_that_uses_other_components() {
    run("raise-stores")
        .turns("o.xy=v.zw;for(;o.x<a;)o.x+=b;o.zw=w.xy;", "o.xy=v.zw;o.zw=w.xy;for(;o.x<a;)o.x+=b;")
        .keeps("o.xy=v.zw;for(;o.z<a;)o.x+=b;o.zw=w.xy;")
        .keeps("o.xy=v.zw;for(;o[n]<a;)o.x+=b;o.zw=w.xy;")
        .keeps("o.xy=v.zw;for(;o.x<a;)o.x+=b;o.zw=o.xy;")
        .keeps("o.xy=v.zw;if(a>b)return;o.zw=w.xy;")
        .keeps("o.xy=v.zw;float x=a;o.z=x;")
        .keeps("float f(){return o.z;}void main(){o.xy=v.zw;o.x+=f();o.zw=w.xy;}");
}
