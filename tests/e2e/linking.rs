//! Whole programs on the command line.

use crate::sandbox::{Sandbox, Text};

const VERTEX: &str = "attribute vec4 position; varying vec2 place, unread;
    void main() { place = position.xy; unread = position.zw; gl_Position = position; }";

fn reading(uniform: &str) -> String {
    format!(
        "precision mediump float; varying vec2 place; uniform vec4 {uniform};
        void main() {{ gl_FragColor = {uniform} * place.x; }}"
    )
}

fn two_programs() -> Sandbox {
    let sandbox = Sandbox::new().with("src/sea.vert", VERTEX).with("src/sea.frag", reading("depth"));
    sandbox.with("src/sun.vert.glsl", VERTEX).with("src/sun.frag.glsl", reading("glow"))
}

#[test]
fn the_files_of_a_folder_are_linked_by_their_stems() {
    let sandbox = two_programs();
    sandbox.run("--link --verify src --out-dir out").ok();
    for vertex in ["out/sea.vert", "out/sun.vert.glsl"] {
        sandbox.read(vertex).has("position").lacks("place").lacks("unread");
    }
    sandbox.read("out/sun.frag.glsl").has("glow").lacks("place");
}

#[test]
fn a_name_map_keeps_earlier_programs_as_they_were() {
    const OPTIONS: &str = "--link --rename-interface --name-map names.json";
    let sandbox = two_programs();
    sandbox.run(&format!("{OPTIONS} src/sun.vert.glsl src/sun.frag.glsl --out-dir first")).ok();
    sandbox.read("names.json").has("\"version\": 1").has("\"glow\"").lacks("depth");
    sandbox.run(&format!("{OPTIONS} src --out-dir second")).ok();
    sandbox.read("names.json").has("\"glow\"").has("\"depth\"");
    assert_eq!(sandbox.read("first/sun.frag.glsl").lacks("glow"), &sandbox.read("second/sun.frag.glsl"));
}

#[test]
fn a_faulty_stage_holds_back_its_own_program_only() {
    let sandbox = two_programs().with("src/sea.frag", "void main() { gl_FragColor = ; }");
    sandbox.run("--link src --out-dir out").fails(1).has("sea.frag:1:");
    assert_eq!(sandbox.list("out"), ["sun.frag.glsl", "sun.vert.glsl"]);
}

#[test]
fn a_damaged_name_map_is_left_alone() {
    let sandbox = two_programs().with("names.json", "{\"version\": 1,");
    sandbox.run("--rename-interface --name-map names.json src --out-dir out").fails(2).has("names.json");
    assert_eq!(sandbox.read("names.json"), "{\"version\": 1,");
    assert!(!sandbox.path("out").exists());
}
