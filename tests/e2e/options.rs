//! Levels, passes, names, and the ways to see what happened.

use serde_json::Value;

use crate::sandbox::{SKY, Sandbox, Text, fragment, optimized};

fn sky(options: &str) -> String {
    optimized("sky.frag", SKY, options)
}

/// The numbers before and after `unit` in a line of `--stats`.
fn figures(line: &str, unit: &str) -> [usize; 2] {
    let head = line.split_once(&format!(" {unit}")).unwrap_or_else(|| panic!("no {unit} in {line}")).0;
    let words: Vec<&str> = head.rsplit(' ').collect();
    [words[2], words[0]].map(|word| word.parse().unwrap())
}

#[test]
fn each_level_does_its_own_work() {
    sky("-O0").has("float unused=uv.x*7.0;").has("(2.0+1.0)").lacks("gradient");
    sky("-O1").has("return").has("3.").lacks("7.");
    sky("-Os").has("horizon").lacks("return").lacks("blended");
    sky("-O2").lacks("return").lacks("7.");
    assert_eq!(sky(""), sky("-Os"));
    assert_eq!(sky("-O0 -Os"), sky("-Os"));
    assert!(sky("-Oz").len() < sky("-O1").len());
}

#[test]
fn level_zero_takes_any_text_that_lexes() {
    assert_eq!(optimized("a.frag", "not  a /* whole */ shader ( 1.0 ,", "-O0"), "not a shader(1.0,");
}

#[test]
fn level_two_unrolls_within_the_given_bound() {
    let source = fragment("void main() { color = uv.xyxy; for (int i = 0; i < 3; i++) color = sin(color); }");
    optimized("a.frag", &source, "-O2").lacks("for(");
    assert_eq!(optimized("a.frag", &source, "-O2 --max-unroll 2").matches("sin(").count(), 1);
}

#[test]
fn rounding_changes_only_under_fast_math() {
    let source = fragment("void main() { color = vec4(uv.x * 3. * 7.); }");
    optimized("a.frag", &source, "").lacks("21");
    optimized("a.frag", &source, "--fast-math").has("21");
}

#[test]
fn names_can_be_kept() {
    sky("--keep brighten").has("float brighten(").lacks("blended");
    sky("--keep blended,brighten").has("blended").has("brighten");
    sky("--no-rename").has("blended");
}

#[test]
fn passes_are_listed_chosen_and_disabled_by_name() {
    let list = Sandbox::new().run("--list-passes").ok();
    let names: Vec<&str> = list.lines().filter_map(|line| line.split(' ').next()).collect();
    for name in
        ["fold", "algebraic", "constant-variable", "flatten", "inline", "copy-prop", "cse", "dce", "invert-loops"]
    {
        assert!(names.contains(&name), "{name} is missing from:\n{list}");
    }
    for name in names {
        sky(&format!("--passes {name} --verify")).has("void main()");
    }
    sky("--passes fold").has("3.").has("7.");
    sky("--passes dce").lacks("3.").lacks("7.");
    sky("--passes fold,dce").has("3.").lacks("7.");
    sky("--disable inline").has("return");
}

#[test]
fn pretty_text_is_the_same_program() {
    let pretty = sky("--pretty --no-rename");
    pretty.has("\nvoid main() {\n").has("color = vec4(");
    let sandbox = Sandbox::new().with("pretty.frag", pretty);
    sandbox.run("verify sky.frag pretty.frag").ok();
}

#[test]
fn a_diff_shows_the_work_of_the_passes() {
    let sandbox = Sandbox::new();
    let diff = sandbox.run("sky.frag --diff -o out.frag").ok();
    diff.has("--- sky.frag\n");
    assert!(diff.lines().any(|line| line.starts_with('-') && line.contains("unused")), "{diff}");
    assert_eq!(sandbox.read("out.frag"), sky(""));
}

#[test]
fn stats_count_bytes_operations_and_texture_reads() {
    let body = "vec4 dead = texture(map, uv.yx); color = texture(map, uv) * (2. + 1.);";
    let source = fragment(&format!("uniform sampler2D map;\nvoid main() {{ {body} }}"));
    let sandbox = Sandbox::new().with("a.frag", &source);
    let run = sandbox.run("a.frag --stats").exits(0);
    assert_eq!(figures(&run.stderr, "bytes"), [source.len(), run.stdout.len()]);
    assert_eq!(figures(&run.stderr, "texture reads"), [2, 1]);
    let [before, after] = figures(&run.stderr, "operations");
    assert!(0 < after && after < before, "{}", run.stderr);
    run.stderr.lacks("-O0");

    let report = sandbox.run("a.frag sky.frag --stats --out-dir out").exits(0).stderr;
    let total = report.has("total of 2 files").lines().last().unwrap();
    assert_eq!(figures(total, "bytes"), [source.len() + SKY.len(), run.stdout.len() + sky("").len()]);
}

#[test]
fn stats_say_when_the_macros_were_shorter_than_their_expansion() {
    let macros = "#define A color=sin(color.yzwx)*cos(color)+uv.xyxy;\n#define B A A A A A A\n";
    let sandbox =
        Sandbox::new().with("a.frag", fragment(&format!("{macros}void main() {{ color = uv.xxyy; B B B B B B }}")));
    let run = sandbox.run("a.frag --stats").exits(0);
    run.stderr.has("-O0");
    assert_eq!(run.stdout, sandbox.run("a.frag -O0").ok());
}

#[test]
fn the_ir_and_the_interface_can_be_emitted() {
    sky("--emit ir -O0").has("brighten").has("unused");
    sky("--emit ir").has("horizon").lacks("unused");
    let reflection: Value = serde_json::from_str(&sky("--emit reflection")).unwrap();
    assert!(reflection["version"].is_u64());
    reflection.to_string().has("\"horizon\"").has("\"vec3\"").lacks("blended");
}

#[test]
fn linking_drops_what_the_next_stage_never_reads_and_can_rename_the_rest() {
    let vertex = "#version 300 es\nin vec4 position;\nout vec2 uv;\nout float spare;\n\
                  void main() { uv = position.xy; spare = tan(position.z); gl_Position = position; }";
    let sandbox = Sandbox::new().with("sky.vert", vertex);
    sandbox.run("sky.vert sky.frag --closed --out-dir apart").ok();
    sandbox.read("apart/sky.vert").has("tan(");
    sandbox.run("sky.vert sky.frag --closed --link --verify --out-dir linked").ok();
    sandbox.read("linked/sky.vert").has("position").lacks("tan(");

    sandbox.run("sky.vert sky.frag --closed --link --rename-interface --name-map names.json --out-dir renamed").ok();
    sandbox.read("renamed/sky.frag").lacks("horizon");
    sandbox.read("names.json").has("\"horizon\"").has("\"version\"");
}

#[test]
fn help_version_and_completions_go_to_standard_output() {
    let sandbox = Sandbox::new();
    sandbox.run("--help").ok().has("--out-dir").has("verify").has("corpus");
    assert_eq!(sandbox.run("--version").ok(), format!("glsl-opt {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        sandbox.run(&format!("completions {shell}")).ok().has("fast-math").has("bless");
    }
}

#[test]
fn a_value_for_a_name_that_no_input_has_is_reported_once() {
    let sandbox = Sandbox::new().with("other.vert", "void main() { gl_Position = vec4(0); }");
    let run = sandbox.run("sky.frag other.vert --set horizon=vec3(1) --set horizn=1 --out-dir out").exits(0);
    assert_eq!(run.stderr.has("`horizn`").lines().count(), 1, "{}", run.stderr);
    sandbox.read("out/sky.frag").lacks("uniform");
    sandbox.run("sky.frag --set horizon").fails(2).has("NAME=VALUE");
}
