//! Name maps and baselines of version 1, as users have them stored. These texts never change.

use serde_json::Value;

use crate::sandbox::{Sandbox, Text};

const VERTEX: &str =
    "attribute vec4 corner; varying float depth; void main() { depth = corner.z; gl_Position = corner; }";
const FRAGMENT: &str = "precision mediump float; struct Fog { vec4 near, far; }; uniform Fog fog; varying float depth;
    void main() { gl_FragColor = mix(fog.near, fog.far, depth); }";

/// It has a capital, the underscore, a kept name and a name that no shader uses any more.
const NAME_MAP: &str = r#"{
  "version": 1,
  "names": {
    "Fog": "D",
    "corner": "_",
    "depth": "t",
    "far": "far",
    "fog": "a",
    "near": "ee",
    "removed": "e"
  }
}
"#;

const BASELINE: &str = r#"{
  "version": 1,
  "options": "-Os --closed",
  "shaders": {
    "flat.vert": {
      "bytes": 53,
      "compressed": 60,
      "code": "attribute vec4 p;void main(){gl_Position=p*(1.+1.);}\n",
      "readable": ["attribute vec4 p;", "", "void main() {", "    gl_Position = p * (1. + 1.);", "}"]
    },
    "gone.vert": { "bytes": 13, "compressed": 15, "code": "void main(){}", "readable": ["void main() {", "}"] }
  }
}
"#;

#[test]
fn a_stored_name_map_keeps_its_names() {
    const OPTIONS: &str = "--link --rename-interface --verify --name-map names.json --out-dir out";
    let sandbox = Sandbox::new().with("in/a.vert", VERTEX).with("in/a.frag", FRAGMENT).with("names.json", NAME_MAP);
    for closed in ["", "--closed"] {
        sandbox.run(&format!("{OPTIONS} {closed} in")).ok();
        sandbox.read("out/a.vert").has("vec4 _;").has("float t;");
        sandbox.read("out/a.frag").has("struct D{").has("mix(a.ee,a.far,t)");
        assert_eq!(sandbox.read("names.json"), NAME_MAP);
    }

    sandbox.write("in/b.frag", "uniform lowp vec4 added; void main() { gl_FragColor = added; }");
    sandbox.run(&format!("{OPTIONS} in")).ok();
    let [old, mut new] =
        [NAME_MAP, &sandbox.read("names.json")].map(|text| serde_json::from_str::<Value>(text).unwrap());
    let added = new["names"].as_object_mut().unwrap().remove("added").unwrap();
    assert_eq!(new, old);
    assert!(old["names"].as_object().unwrap().values().all(|taken| *taken != added));
}

#[test]
fn a_stored_baseline_is_compared_with_whole() {
    let sandbox = Sandbox::new()
        .with("in/flat.vert", "attribute vec4 p; void main() { gl_Position = p * (1. + 1.); }")
        .with("in/glsl-opt-baseline.json", BASELINE);
    let report: Value = serde_json::from_str(&sandbox.run("corpus in --closed --json").ok()).unwrap();
    let found = &report["shaders"][0]["baseline"];
    assert_eq!((&found["status"], &found["size"]["bytes"]), (&"smaller".into(), &53.into()));
    found["diff"].to_string().has("p * (1. + 1.)");
    report["removed"].to_string().has("gone.vert");
    assert_eq!(sandbox.read("in/glsl-opt-baseline.json"), BASELINE);
}
