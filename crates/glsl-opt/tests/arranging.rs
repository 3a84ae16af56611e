//! `-Oz` puts operands, declarations and functions in the order that compresses best, where any order means the same.

use glsl_opt::{Level, Options, Verdict, optimize_with};

const UNIFORMS: &str = "uniform float gain, balance; uniform vec4 tint, shade;";

/// The verified output for a fragment shader.
fn searched(version: &str, text: &str, change: impl FnOnce(&mut Options)) -> String {
    let mut options = Options::default();
    (options.level, options.closed, options.verify) = (Level::Oz, true, true);
    // A kept name rules out macros, so the words stay.
    options.keep = vec!["tint".into()];
    change(&mut options);
    let output = optimize_with("test.frag", &format!("#version {version}\n{text}"), &options, &glsl_opt::Disk).unwrap();
    assert_eq!(output.verification.unwrap().verdict, Verdict::Same);
    output.code
}

#[test]
fn operands_follow_the_order_that_they_have_elsewhere() {
    for [usual, odd] in [
        ["sqrt(abs(color.zywx))*(shade-tint)", "(shade-tint)*sqrt(abs(color.zywx))"],
        ["(tint/shade).wzyx+floor(color)", "floor(color)+(tint/shade).wzyx"],
        ["shade*dot(color.zywx,floor(tint))", "dot(floor(tint),color.zywx)*shade"],
        ["length(color)<=balance-gain?tint:-color", "balance-gain>=length(color)?tint:-color"],
    ] {
        let step = |(turn, value): (usize, &str)| format!("color = sin({value}); if (color.x > .9{turn}) return;");
        let body: String = [usual, usual, odd, usual].into_iter().enumerate().map(step).collect();
        let source = format!("{UNIFORMS} out vec4 color; void main() {{ color = tint; {body} }}");
        let code = searched("450", &source, |options| options.passes = Some(Vec::new()));
        let values: Vec<&str> = code.split("=sin(").skip(1).filter_map(|rest| rest.split(';').next()).collect();
        assert!(values.len() == 4 && values.iter().all(|value| *value == values[0]), "{code}");
    }
}

#[test]
fn an_exchange_joins_no_tokens() {
    let body = "vec4 f(vec4 p) { if (p.x > 3.) return shade * (p - tint); return (p.yzwx - tint) * shade; }
        void main() { color = f(tint) - -shade * f(shade); color -= color * -shade + (-shade) + f(color); }";
    searched("330", &format!("{UNIFORMS} out vec4 color; {body}"), |_| {});
}

#[test]
fn a_loop_keeps_its_counter_on_the_left() {
    let body = "for (int i = 0; i < turns; i++) { if (turns > i * 2) color += tint; if (turns > i * 3) color *= shade;
        if (turns > i * 5) color -= gain; }";
    let source = format!("{UNIFORMS} uniform int turns; out vec4 color; void main() {{ color = tint; {body} }}");
    assert!(searched("330", &source, |_| {}).contains("<turns;"));
}

/// Two pairs of like declarations, each pair kept apart by one of the other.
fn outputs(layouts: [&str; 4]) -> String {
    let [a, b, c, d] = layouts;
    format!(
        "uniform vec4 tint; {a} out vec4 albedo_and_metal; {b} out uvec2 picked_object_index;
        {c} out vec4 albedo_and_metal_behind; {d} out uvec2 picked_object_index_behind;
        void main() {{ albedo_and_metal = albedo_and_metal_behind = tint;
            picked_object_index = picked_object_index_behind = uvec2(abs(tint)); }}"
    )
}

fn has_outputs_in_order(code: &str) -> bool {
    let names =
        ["albedo_and_metal;", "picked_object_index;", "albedo_and_metal_behind;", "picked_object_index_behind;"];
    names.map(|name| code.find(name).unwrap()).is_sorted()
}

#[test]
fn declarations_move_only_if_their_order_numbers_nothing_and_no_host_reads_it() {
    let placed = outputs(["layout(location=0)", "layout(location=1)", "layout(location=2)", "layout(location=3)"]);
    assert!(!has_outputs_in_order(&searched("330", &placed, |_| {})));
    assert!(has_outputs_in_order(&searched("330", &placed, |options| options.closed = false)));
    assert!(has_outputs_in_order(&searched("330", &outputs([""; 4]), |_| {})));
}

#[test]
fn a_function_moves_beside_its_like_but_not_before_its_callee() {
    // The same forty numbers, in an order that `stride` gives.
    let twin = |name: &str, stride: u32, start: &str| {
        let term = |turn: u32| format!(" + cos(p * 1.{})", (turn * stride % 41).pow(3) * 7 + 100_001);
        format!("vec4 {name}(vec4 p) {{ return {start}{}; }}", (1..41).map(term).collect::<String>())
    };
    let step = |turn: u32| format!("p = sin(p.yzwx * {}.5) + {};", turn * 13 % 89, turn * turn);
    let long = format!("vec4 long_one(vec4 p) {{ {} return p; }}", (1..300).map(step).collect::<String>());
    let is_between_twins = |first_calls: &str, long: &str, last_calls: &str| {
        let functions = [&twin("first", 1, first_calls), long, &twin("last", 17, last_calls)].concat();
        let calls = "color = first(tint) + long_one(tint) + last(tint);";
        let source = format!("{UNIFORMS} out vec4 color; {functions} void main() {{ {calls} }}");
        let code = searched("330", &source, |options| options.passes = Some(Vec::new()));
        (code.find("cos(").unwrap()..code.rfind("cos(").unwrap()).contains(&code.rfind("sin(").unwrap())
    };
    assert!(!is_between_twins("p", &long, "p"));
    assert!(is_between_twins("p", &long.replace("return p", "return first(p)"), "long_one(p)"));
}

/// Two like statements, with `between` them one that compresses badly.
fn around(between: &str, last: &str) -> String {
    let like = "sin(tint.wzyx * gain - floor(shade))";
    format!(
        "{UNIFORMS} out vec4 color; void main() {{ vec4 p = shade, q = tint, r = -tint; color = r; if (gain > 2.) return;
        p = {like}; {between} q = {like}{last}; if (gain > 3.) return; color = p * q - r; }}"
    )
}

#[test]
fn statements_move_beside_their_like_unless_they_depend_on_what_is_between() {
    let noise: String = (1..30).map(|turn: u32| format!(" - {}.5", turn.pow(3) * 7 % 997)).collect();
    let is_between = |source: String| {
        let code = searched("330", &source, |options| options.passes = Some(Vec::new()));
        (code.find("sin(").unwrap()..code.rfind("sin(").unwrap()).contains(&code.find("-56.5").unwrap())
    };
    assert!(!is_between(around(&format!("r = r{noise};"), " - shade")));
    assert!(is_between(around(&format!("r = p{noise};"), " - r")));
}

#[test]
fn a_declaration_never_moves_to_where_its_name_hides_another() {
    // Each inner variable may take the letter of the outer one, which the statement before it reads for the last time.
    for outer in ["gain * 3.", "sqrt(balance)", "tint.x - shade.y"] {
        for inner in ["floor(gain * 3.)", "sqrt(balance) / 7.", "tint.x - shade.z"] {
            let body = format!(
                "float outer = {outer}; color = tint * outer; if (outer > gain) {{ color.x = outer - balance;
                float inner = {inner}; color.yz = vec2(inner, inner * inner) - balance; }}"
            );
            let source = format!("{UNIFORMS} out vec4 color; void main() {{ {body} }}");
            searched("330", &source, |options| options.passes = Some(Vec::new()));
        }
    }
}
