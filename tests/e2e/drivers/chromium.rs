//! Headless Chromium compiles for WebGL 1 and 2, under ANGLE's rules.

use std::collections::HashMap;

use glsl_opt::Stage;
use serde_json::json;

use super::{Shader, judge_all, shaders};
use crate::sandbox::{Run, Sandbox};

/// Turns `shaders` into a line for each: `+` if it compiles, else `-` and the log.
const SCRIPT: &str = "
const contexts = ['webgl', 'webgl2'].map(kind => document.createElement('canvas').getContext(kind));
for (const gl of contexts) gl.getSupportedExtensions().forEach(name => gl.getExtension(name));
document.body.textContent = ['', ...shaders.map(({ isWebGl2, isVertex, text }) => {
    const gl = contexts[+isWebGl2];
    const shader = gl.createShader(isVertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    const compiled = gl.getShaderParameter(shader, gl.COMPILE_STATUS);
    const line = compiled ? '+' : '-' + JSON.stringify(gl.getShaderInfoLog(shader));
    gl.deleteShader(shader);
    return line;
}), ''].join('\\n');
";

const FLAGS: &str = "--headless --dump-dom --use-angle=swiftshader --enable-unsafe-swiftshader --user-data-dir=profile \
    --no-first-run --disable-quic --disable-background-networking --disable-component-update --disable-sync";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Request<'a> {
    is_webgl2: bool,
    is_vertex: bool,
    text: &'a str,
}

impl<'a> Request<'a> {
    fn new(shader: &Shader, text: &'a str) -> Self {
        Request { is_webgl2: shader.version() == 300, is_vertex: shader.stage == Stage::Vertex, text }
    }
}

fn compile_all(requests: &[Request]) -> Vec<Result<(), String>> {
    let list = requests.iter().map(|it| json!({ "isWebGl2": it.is_webgl2, "isVertex": it.is_vertex, "text": it.text }));
    let page = text_of_page(&format!("const shaders = {};{SCRIPT}", json!(list.collect::<Vec<_>>())));
    let verdict = |line: &str| if line == "+" { Some(Ok(())) } else { Some(Err(line.strip_prefix('-')?.into())) };
    let verdicts: Vec<_> = page.lines().filter_map(verdict).collect();
    assert_eq!(verdicts.len(), requests.len(), "Chromium has no WebGL:\n{page:.3000}");
    verdicts
}

/// The page that `script` leaves, followed by the browser's log.
pub(super) fn text_of_page(script: &str) -> String {
    let sandbox = Sandbox::new()
        .with("page.js", script)
        .with("page.html", "<meta charset=utf-8><body><script src=page.js></script>");
    let mut command = sandbox.command(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
    command
        .args(FLAGS.split_whitespace())
        .args(is_root(&sandbox).then_some("--no-sandbox"))
        .arg(sandbox.path("page.html"));
    let run = Run::of(&mut command).exits(0);
    run.stdout + &run.stderr
}

/// Chromium does not start as root with its own sandbox on.
fn is_root(sandbox: &Sandbox) -> bool {
    cfg!(unix) && sandbox.tool("id", "-u").ok().trim() == "0"
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_compiles_every_output_for_webgl() {
    let mut shaders = shaders();
    shaders.retain(|it| matches!(it.stage, Stage::Vertex | Stage::Fragment) && matches!(it.version(), 100 | 300));
    let requests = shaders.iter().flat_map(|shader| {
        let outputs = shader.outputs.iter().filter_map(|(_, output)| output.as_ref());
        outputs.chain([&shader.source]).map(|text| Request::new(shader, text))
    });
    let requests: Vec<Request> = requests.collect();
    let verdicts: HashMap<_, _> = requests.iter().copied().zip(requests.chunks(1000).flat_map(compile_all)).collect();
    let verdict = |shader: &Shader, text: &str| verdicts[&Request::new(shader, text)].clone();
    judge_all(&shaders, |shader| verdict(shader, &shader.source).map(|()| move |text: &str| verdict(shader, text)));
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_applies_the_rules_of_each_webgl_version() {
    let looping = "void main() { while (gl_Position.x < 1.) gl_Position.x++; }";
    let newer = format!("#version 300 es\n{looping}");
    let request = |is_webgl2, text| Request { is_webgl2, is_vertex: true, text };
    let verdicts = compile_all(&[request(false, looping), request(true, &newer)]);
    assert!(matches!(&verdicts[..], [Err(log), Ok(())] if log.contains("while")), "{verdicts:?}");
}
