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

#[test]
fn builds_that_run_side_by_side_share_a_name_map() {
    let sandbox = Sandbox::new();
    (0..12).for_each(|index| sandbox.write(format!("{index}.frag"), reading(&format!("tint{index}"))));
    std::thread::scope(|scope| {
        for index in 0..12 {
            let line = format!("--rename-interface --name-map maps/names.json {index}.frag -o {index}.out");
            let sandbox = &sandbox;
            scope.spawn(move || sandbox.run(&line).ok());
        }
    });
    let names = glsl_opt::NameMap::from_json(&sandbox.read("maps/names.json")).unwrap();
    for index in 0..12 {
        let new = names.get(&format!("tint{index}")).unwrap();
        sandbox.read(format!("{index}.out")).has(&format!("vec4 {new};"));
    }
    assert_eq!(std::fs::read_dir(sandbox.path("maps")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn the_lock_of_a_build_that_died_is_broken() {
    let (sandbox, lock) = (two_programs(), ".names.json.glsl-opt-lock");
    std::fs::create_dir(sandbox.path(lock)).unwrap();
    std::fs::File::open(sandbox.path(lock)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    sandbox.run("--rename-interface --name-map names.json src --out-dir out").ok();
    assert!(sandbox.read("names.json").contains("glow") && !sandbox.path(lock).exists());
}

#[test]
fn a_name_that_one_program_must_keep_stays_in_all() {
    let part = "uniform vec4 glow;\nvoid main() {\n#include <host>\ngl_FragColor = glow * depth; }";
    let sandbox = two_programs().with("src/zenith.frag", part);
    sandbox.run("--rename-interface --name-map names.json src --out-dir out").ok();
    sandbox.read("names.json").has("\"glow\": \"glow\"").has("\"depth\": \"depth\"");
    sandbox.read("out/sun.frag.glsl").has("vec4 glow;").lacks("place");
    sandbox.read("out/sea.frag").has("vec4 depth;");
}

#[test]
fn a_program_that_cannot_follow_the_map_is_refused() {
    let sandbox = two_programs().with("late.frag", "uniform vec4 glow; void main() { gl_FragColor = fog(glow); }");
    sandbox.run("--rename-interface --name-map names.json src --out-dir out").ok();
    let before = sandbox.read("names.json");
    sandbox.run("--rename-interface --name-map names.json late.frag").fails(1).has("late.frag").has("renames `glow`");
    assert_eq!(sandbox.read("names.json"), before);
}

#[test]
fn the_file_of_a_named_host_is_optimized_as_it_is_alone() {
    let hook = "//!HOOK MAIN\n//!BIND HOOKED\nvec4 hook() { return HOOKED_tex(HOOKED_pos) * (1.0 + 1.0); }\n";
    let sandbox = Sandbox::new().with("one.glsl", hook).with("two.glsl", hook.repeat(2));
    for file in ["one.glsl", "two.glsl"] {
        let run = sandbox.run(&format!("--link --rename-interface {file}")).exits(0);
        assert_eq!(run.stdout.has("//!BIND HOOKED"), &sandbox.run(file).ok());
        run.stderr.has("interface stays as it is");
    }
}
