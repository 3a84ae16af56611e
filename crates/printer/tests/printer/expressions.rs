use crate::support::*;

#[test]
fn only_needed_parentheses_stay() {
    WEBGL2
        .body("res.x = ((fa * fb) + (fc));", "res.x=fa*fb+fc;")
        .body("res.x = (fa + fb) * fc;", "res.x=(fa+fb)*fc;")
        .body("res.x = fa + (fb + fc);", "res.x=fa+(fb+fc);")
        .body("res.x = (-va).y;", "res.x=(-va).y;")
        .body("res.x = (fa > 0.0 ? fb > 1.0 : fc > 1.0) ? fa : fb;", "res.x=(fa>0.?fb>1.:fc>1.)?fa:fb;")
        .body("res.x = max((res.y = fa, fb), fc);", "res.x=max((res.y=fa,fb),fc);");
}

#[test]
fn signs_do_not_join() {
    WEBGL2
        .body("res.x = fa - (-fb);", "res.x=fa- -fb;")
        .body("res.x = -(-fb);", "res.x=- -fb;")
        .body("float t = fa; res.x = fb + (++t);", "float $=fa;res.x=fb+ ++$;")
        .body("float t = fa; res.x = (t++) + fb;", "float $=fa;res.x=$+++fb;");
}

#[test]
fn constructors_take_integers() {
    WEBGL2
        .body("res = vec4(fa, 1.0, 0.0, 0.5);", "res=vec4(fa,1,0,.5);")
        .body("res = vec4(float(ia), va.xyz);", "res=vec4(ia,va.xyz);");
}

#[test]
fn conversions_go_only_where_the_version_makes_them() {
    let source = "res.x = fa * 2.0 + float(ia);";
    DESKTOP.body(source, "res.x=fa*2+ia;");
    WEBGL2.body(source, "res.x=fa*2.+float(ia);");
}

#[test]
fn one_operand_shows_the_kind() {
    DESKTOP.body("res.x = float(ia) / 2.0;", "res.x=ia/2.;");
}

#[test]
fn an_argument_stays_a_float_where_an_integer_would_find_another_overload() {
    DESKTOP.body("res.x = abs(float(ia)) / 2.0;", "res.x=abs(float(ia))/2;");
}

#[test]
fn parentheses_around_unknown_names_stay() {
    OPEN.body("gl_FragColor = vec4((HOST) * 2.0);", "gl_FragColor=vec4((HOST)*2.);");
}

#[test]
fn a_scalar_conversion_takes_the_first_component_by_itself() {
    WEBGL2.body(
        "res = vec4(int(va.x) / 2, int(va.y) / 2, bool(vb.x) || fa > fb, 1);",
        "res=vec4(int(va)/2,int(va.y)/2,bool(vb)||fa>fb,1);",
    );
}

#[test]
fn a_conversion_reads_no_more_of_memory_than_it_did() {
    let text = "buffer Data{vec4 cell;};void main(){res=vec4(int(cell.x)/2,int(va.x)/2,0,1);}";
    DESKTOP.shader(text, &text.replace("va.x", "va"));
}
