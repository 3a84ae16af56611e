//! What `verify` does with the text around the interpreter.

use crate::sandbox::{Sandbox, Text, fragment};

fn verify(original: &str, other: &str) -> crate::sandbox::Run {
    Sandbox::new().with("a.frag", fragment(original)).with("b.frag", fragment(other)).run("verify a.frag b.frag")
}

#[test]
fn text_that_is_kept_as_written_is_run_too() {
    let kept = |factor| format!("void main() {{\n//[\ncolor = uv.xyxy * {factor};\n//]\n}}");
    verify(&kept("2."), "void main() { color = uv.xyxy + uv.xyxy; }").ok().has("same");
    verify(&kept("2."), &kept("3.")).exits(1).stdout.has("`color.x` differs");
}

#[test]
fn the_verdict_says_what_was_assumed() {
    let shader = "void main() { color = supplied(uv); }";
    verify(shader, shader).ok().has("same").has("assumed:\n    vec4 supplied(vec2);");
}

#[test]
fn kept_conditions_are_tried_both_ways() {
    let shader = |value| format!("void main() {{\ncolor = uv.xyxy;\n#if LIGHTS > 2\ncolor.y = {value};\n#endif\n}}");
    verify(&shader("1."), &shader("2. - 1.")).ok().has("same");
    verify(&shader("1."), &shader("2.")).exits(1).stdout.has("-D LIGHTS=3");
}
