use crate::support::*;

#[test]
fn neighbours_of_one_type_merge() {
    WEBGL2
        .body("float a = fa; float b = a * a; res = vec4(a, b, a, b);", "float $=fa,$=$*$;res=vec4($,$,$,$);")
        .body("float a = fa; lowp float b = a; res = vec4(b);", "float $=fa;lowp float $=$;res=vec4($);");
}

#[test]
fn the_interface_merges_only_in_closed_text() {
    let source =
        "uniform mediump float one; uniform mediump float two; void main() { gl_FragColor = vec4(one * two); }";
    OPEN.shader(source, "uniform mediump float one;uniform mediump float two;void main(){gl_FragColor=vec4(one*two);}");
    CLOSED.shader(source, "uniform mediump float one,two;void main(){gl_FragColor=vec4(one*two);}");
}

#[test]
fn the_cheapest_precision_becomes_the_default() {
    CLOSED.shader(
        "#version 100\nprecision mediump float; uniform highp float one; uniform highp vec2 two;
        uniform highp vec3 three; uniform highp vec4 four;
        void main() { gl_FragColor = four * vec4(three, one) + two.xyxy; }",
        "#version 100\nprecision highp float;uniform float one;uniform vec2 two;uniform vec3 three;uniform vec4 four;\
        void main(){gl_FragColor=four*vec4(three,one)+two.xyxy;}",
    );
}

#[test]
fn a_host_may_rely_on_precision_statements() {
    OPEN.shader(
        "precision mediump float; uniform highp vec4 tint; void main() { gl_FragColor = tint; }",
        "precision mediump float;uniform highp vec4 tint;void main(){gl_FragColor=tint;}",
    );
}

#[test]
fn initializer_lists_need_their_version() {
    let source = "vec2 p = vec2(fa, fb); res = p.xyxy;";
    DESKTOP.body(source, "vec2 $={fa,fb};res=$.xyxy;");
    WEBGL2.body(source, "vec2 $=vec2(fa,fb);res=$.xyxy;");
}
