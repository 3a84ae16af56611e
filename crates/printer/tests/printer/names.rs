use glsl_opt_ir::Module;
use glsl_opt_printer::{Precedents, PrintOptions, print_after};

use crate::support::*;

fn source_names() -> PrintOptions {
    PrintOptions { rename: false, ..PrintOptions::default() }
}

#[test]
fn more_variables_than_letters_stay_apart() {
    let declarations: String = (0..200).map(|index| format!("float value{index} = fa + {index}.5;")).collect();
    let uses: String = (0..200).map(|index| format!("res = res.yzwx * .5 + value{index};")).collect();
    let printed = WEBGL2.print(&format!("void main() {{ res = va; {declarations} {uses} }}"), &PrintOptions::default());
    assert!(!printed.contains("value"), "{printed}");
}

#[test]
fn no_local_takes_a_letter_that_the_interface_needs() {
    let letters = || ('a'..='z').chain('A'..='Z');
    let uniforms: String = letters().map(|letter| format!("uniform float {letter};")).collect();
    let uses: String = letters().map(|letter| format!("sum = sum * .5 + {letter};")).collect();
    let source = format!("{uniforms} void main() {{ float sum = fa; {uses} res = vec4(sum); }}");
    assert!(!WEBGL2.print(&source, &PrintOptions::default()).contains("sum"));
}

#[test]
fn functions_of_one_shape_get_the_same_names() {
    let printed = WEBGL2.print(
        "float first(float a, vec2 b) { float c = a * b.x; return c * c + a; }
        float second(float d, vec2 e) { float f = d * e.x; return f * f - d; }
        void main() { res = vec4(first(fa, va.xy) * second(fb, va.zw)); }",
        &PrintOptions::default(),
    );
    let shapes: Vec<&str> =
        printed.split("(float ").skip(1).map(|rest| &rest[..rest.find("return").unwrap()]).collect();
    assert_eq!(shapes, [shapes[0]; 2]);
}

fn rename_all(module: &mut Module, old: &str, new: &str) {
    let (old, new) = (module.names.intern(old), module.names.intern(new));
    for id in module.functions.ids().filter(|&id| module[id].name == old).collect::<Vec<_>>() {
        module[id].name = new;
    }
    for id in module.variables.ids().filter(|&id| module[id].name == old).collect::<Vec<_>>() {
        module[id].name = new;
    }
}

#[test]
fn overloads_keep_their_name_unless_their_signatures_are_the_same() {
    let source = "float scale(float a) { return a * 2.; } float scale(vec4 a) { return a.y; }
        float other(float a) { return a * 3.; } void main() { res = vec4(scale(fa), scale(va), other(fb), 1); }";
    let printed = WEBGL2.print_module(source, &source_names(), |module| rename_all(module, "other", "scale"));
    assert!(printed.ends_with("res=vec4(scale(fa),scale(va),scale_1(fb),1);}"), "{printed}");
}

#[test]
fn a_source_name_that_would_capture_another_gets_a_number() {
    let source =
        "void main() { float outer = fa; if (fb > 0.) { float inner = fc; outer += inner; } res = vec4(outer); }";
    let printed = WEBGL2.print_module(source, &source_names(), |module| rename_all(module, "inner", "outer"));
    assert!(printed.contains("float outer_1=fc;outer+=outer_1;"), "{printed}");
}

#[test]
fn names_in_kept_macros_stay() {
    let source = "#ifdef TWICE\n#define GAIN (gain * 2.)\n#else\n#define GAIN gain\n#endif
        void main() { mediump float gain = .5; gl_FragColor = vec4(GAIN); }";
    assert!(OPEN.print(source, &PrintOptions::default()).contains("float gain=.5"));
}

#[test]
fn refined_names_capture_nothing() {
    let functions: String = (0..12)
        .map(|index| {
            format!(
                "float step{index}(float first, float second) {{
                    float sum = first * r + {index}.5;
                    for (int turn = 0; turn < 2; turn++) {{ float part = sum * second; sum += sin(part) + first; }}
                    return sum + {};
                }}",
                ["e", "second", "sum * sum"][index % 3]
            )
        })
        .collect();
    let calls: String = (0..12).map(|index| format!("res = res.yzwx * .5 + step{index}(fa, res.x);")).collect();
    let source = format!("uniform float e, r; {functions} void main() {{ res = va; {calls} }}");
    let (plain, refined) = (WEBGL2.print(&source, &PrintOptions::default()), WEBGL2.print_searched(&source));
    assert_ne!(plain, refined);
    assert_eq!(plain.len(), refined.len());
}

#[test]
fn swizzles_avoid_the_name_of_a_kept_macro() {
    let source = "#ifdef WIDE\n#define rg 2.\n#else\n#define rg 1.\n#endif
        void main() { gl_FragColor = vec4(gl_FragCoord.xy * rg, 0, 1); }";
    assert!(OPEN.print(source, &PrintOptions::default()).contains("gl_FragCoord.xy*rg"));
}

#[test]
fn the_parts_of_a_set_start_from_the_same_letter() {
    let part = OPEN.parse("float zzzzzzzzzzzz(float value){return value;}");
    let print = |precedents| print_after(&part, &PrintOptions::default(), precedents);
    assert_eq!(print(None), "float zzzzzzzzzzzz(float z){return z;}");
    assert_eq!(print(Some(&mut Precedents::default())), "float zzzzzzzzzzzz(float e){return e;}");
}
