use super::*;

fn is_exposed(module: &Module, name: &str) -> bool {
    variables(module, name)[0].flags.contains(VarFlags::EXPOSED)
}

fn arms(first: &str, second: &str) -> String {
    format!("\n#ifdef A\n{first}\n#else\n{second}\n#endif\n")
}

#[test]
fn declarations_that_agree_are_one_variable() {
    let module = lowered(&format!("void main(){{{}float y=x;}}", arms("float x=1.;", "float x=2.;")), false);
    assert!(matches!(variables(&module, "x")[..], [x] if x.flags == VarFlags::REDECLARED));
    assert_eq!(last_value(&module).ty, Type::FLOAT);
}

#[test]
fn declarations_that_disagree_leave_the_type_unknown() {
    let module = lowered(&format!("void main(){{{}float y=x.x;}}", arms("vec2 x;", "vec3 x;")), false);
    assert!(matches!(variables(&module, "x")[..], [a, b] if (a.flags & b.flags) == VarFlags::EXPOSED));
    assert_eq!(last_value(&module).ty, Type::Unknown);
}

#[test]
fn a_constant_of_several_arms_has_no_known_value() {
    let module = lowered(&format!("{}float a[n];void main(){{}}", arms("const int n=1;", "const int n=2;")), false);
    assert_eq!(module.known_length(variables(&module, "a")[0].ty), None);
}

#[test]
fn only_uses_beyond_the_guard_expose_a_declaration() {
    let source = |guard| format!("void main(){{\n#ifdef A\nfloat x=1.;\n#endif\n#if {guard}\nx++;\n#endif\n}}");
    assert!(!is_exposed(&lowered(&source("defined(B) && defined(A)"), false), "x"));
    assert!(is_exposed(&lowered(&source("defined(B) || defined(A)"), false), "x"));
}

#[test]
fn functions_of_several_arms_are_called_by_name() {
    let definitions = arms("float f(){return 1.;}", "float f(){return 2.;}");
    let module = lowered(&format!("{definitions}void main(){{float y=f();}}"), false);
    assert!(matches!(last_value(&module).op, Op::UnknownCall(_)));
    assert!(module.functions.iter().all(|(_, function)| function.flags.contains(FuncFlags::EXPOSED)));
}

#[test]
fn a_call_by_name_reaches_the_overloads_that_could_take_it() {
    let exposed = |arguments: &str| {
        let overloads =
            ["float x", "int x", "vec2 x", "float x,float y"].map(|it| format!("void f({it}){{}}")).concat();
        let source = format!("#if HOSTS\n{overloads}\n#endif\nvoid main(){{f({arguments});}}");
        let module = lowered(&source, false);
        let overloads = module.functions.iter().map(|it| it.1).filter(|it| &module[it.name] == "f");
        overloads.map(|it| it.flags.contains(FuncFlags::EXPOSED)).collect::<Vec<_>>()
    };
    assert_eq!(exposed("1"), [true, true, false, false]);
    assert_eq!(exposed("vec2(1)"), [false, false, true, false]);
    assert_eq!(exposed("1.,abs(HOSTS)"), [false, false, false, true]);
    assert_eq!(exposed("abs(HOSTS)"), [true, true, true, false]);
    assert_eq!(exposed("1.+HOSTS"), [true; 4]);
}

#[test]
fn an_include_reaches_what_is_in_scope() {
    let module = lowered("float g;void main(){{float gone;}float seen;\n#include <chunk>\nfloat later;}", false);
    assert_eq!(["g", "gone", "seen", "later"].map(|name| is_exposed(&module, name)), [true, false, true, false]);
    assert!(function(&module, "main").flags.contains(FuncFlags::OPEN_SCOPE));
}

#[test]
fn a_kept_macro_reaches_the_names_in_its_body() {
    let module =
        lowered(&format!("{}void main(){{float a,b;float y=M+b;}}", arms("#define M a", "#define M 1.")), false);
    assert_eq!(["a", "b"].map(|name| is_exposed(&module, name)), [true, false]);
}

#[test]
fn host_names_keep_their_parentheses_and_get_a_warning_each() {
    let parsed = parse("void main(){float x=first,y=(second)*third;}", false);
    assert_eq!(parsed.diagnostics.len(), 3);
    let module = parsed.module.unwrap();
    assert_eq!(module[last_value(&module).operands[0]].op, Op::Parens);
}

#[test]
fn a_library_exposes_its_top_level() {
    let module = lowered("const float k=2.;float f(float x){return k*x;}", false);
    assert_eq!(module.kind, ModuleKind::Library);
    assert_eq!(["k", "x"].map(|name| is_exposed(&module, name)), [true, false]);
}

#[test]
fn main_image_is_an_entry_only_without_main() {
    let is_entry = |text: &str| function(&lowered(text, false), "mainImage").flags.contains(FuncFlags::ENTRY);
    let image = "void mainImage(out vec4 c,vec2 p){c=p.xyxy;}";
    assert!(is_entry(image));
    assert!(!is_entry(&format!("{image}void main(){{mainImage(gl_FragColor,gl_FragCoord.xy);}}")));
}

#[test]
fn a_type_with_parameters_is_not_a_comparison() {
    let text = "#version 450\n#extension GL_NV_cooperative_matrix : enable\nvoid main(){fcoopmatNV<16, 3, 8, 8> m;}";
    let module = lowered(text, true);
    let first = &function(&module, "main").body[0].kind;
    assert!(matches!(*first, StmtKind::Text(text) if module[text].text == "fcoopmatNV<16,3,8,8>m;"));
}
