use glsl_opt_ir::StmtKind;
use glsl_opt_printer::PrintOptions;

use crate::support::*;

#[test]
fn commas_replace_braces() {
    WEBGL2.body("res = va; if (fa > 0.0) { res.x = fb; res.y = fc; }", "res=va;if(fa>0.)res.x=fb,res.y=fc;");
}

#[test]
fn webgl_2_takes_no_comma_beside_void() {
    WEBGL2.shader(
        "void set() { res.x = fb; } void main() { res = va; if (fa > 0.0) { set(); res.y = fc; } }",
        "void $(){res.x=fb;}void main(){res=va;if(fa>0.){$();res.y=fc;}}",
    );
}

#[test]
fn an_inner_if_does_not_steal_an_else() {
    WEBGL2.body(
        "res = va; if (fa > 0.0) { if (fb > 0.0) discard; } else res.x = fc;",
        "res=va;if(fa>0.){if(fb>0.)discard;}else res.x=fc;",
    );
}

#[test]
fn a_while_loop_takes_its_neighbours_into_a_header() {
    WEBGL2.body("res = va; int i = 0; while (i < 3) { res *= fa; i++; }", "res=va;for(int $=0;$<3;$++)res*=fa;");
}

#[test]
fn a_statement_that_continue_skips_is_no_step() {
    WEBGL2.body(
        "res = va; for (int i = 0; i++ < 3;) { if (i == ia) continue; res *= fa; }",
        "res=va;for(int $=0;$++<3;){if($==ia)continue;res*=fa;}",
    );
}

#[test]
fn webgl_1_loops_keep_their_header() {
    WEBGL1.body(
        "float s = fa; gl_FragColor = va; int k = ia; for (int i = 0; i < 3; i++) gl_FragColor[i] = s * float(k);",
        "float $=fa;gl_FragColor=va;int $=ia;for(int $=0;$<3;$++)gl_FragColor[$]=$*float($);",
    );
}

#[test]
fn a_switch_does_not_end_on_a_label() {
    let source = "void main() { res = va; switch (ia) { case 1: res.x = fa; default: break; } }";
    let printed = WEBGL2.print_module(source, &PrintOptions::default(), |module| {
        let main = module.defined_functions()[0];
        let StmtKind::Switch { cases, .. } = &mut module[main].body[1].kind else { panic!("no switch") };
        cases[1].body.clear();
    });
    assert!(printed.ends_with("default:break;}}"), "{printed}");
}

#[test]
fn kept_conditionals_stand_on_their_own_lines() {
    OPEN.body(
        "\n#if defined( RED )\ngl_FragColor = vec4(1.0);\n#else\ndiscard;\n#endif\n",
        "\n#ifdef RED\ngl_FragColor=vec4(1);\n#else\ndiscard;\n#endif\n",
    );
}

#[test]
fn pretty_text_has_braces_and_indents() {
    let options = PrintOptions { pretty: true, rename: false, ..PrintOptions::default() };
    let printed = WEBGL2.print("void main(){float t=fa,u=fb;if(t>u)t=u;else if(t<0.)discard;res=vec4(t);}", &options);
    let expected = "
void main() {
    float t = fa;
    float u = fb;
    if (t > u) {
        t = u;
    } else if (t < 0.) {
        discard;
    }
    res = vec4(t);
}
";
    assert!(printed.ends_with(expected), "{printed}");
}

#[test]
fn a_block_that_is_a_whole_loop_body_keeps_its_own_scope() {
    let source = "uniform int ia;void main(){for(int i=0;i<ia;i++){{float i=.5;gl_FragColor+=i;}}\n#include <x>\n}";
    let printed = crate::support::OPEN.print(source, &PrintOptions::default());
    assert!(printed.contains("++){{float"), "{printed}");
}
