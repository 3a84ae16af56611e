//! How time and memory grow with statements, threads and files.

use std::fs;

use anyhow::Result;
use tempfile::TempDir;

use crate::folder::Folder;
use crate::table::{self, figure};
use crate::tools::{Tool, Tools};

pub fn statements(tools: &Tools) -> Result<()> {
    table::start(
        "One function of growing length",
        &["Statements", "`-Os` CPU ms", "µs each", "Peak MiB", "`-O2` CPU ms", "µs each", "Peak MiB"],
    );
    let scratch = tempfile::tempdir()?;
    let file = [scratch.path().join("long.frag")];
    for count in [4_000, 10_000, 20_000, 40_000] {
        fs::write(&file[0], long_function(count))?;
        let usages = tools.best([Tool::Ours("-Os"), Tool::Ours("-O2")], &file, tools.repeat)?;
        let [[a, b, c], [d, e, f]] = usages.map(|it| [it.cpu * 1e3, it.cpu * 1e6 / count as f64, it.peak].map(figure));
        table::row(&[&count, &a, &b, &c, &d, &e, &f]);
    }
    Ok(())
}

/// Declarations, copies, repeated expressions, calls, branches and dead stores, so that every kind of pass has work.
fn long_function(statements: usize) -> String {
    let step = |index: usize| {
        format!(
            "float a{index} = sum.x * {index}.5 + uv.y;\nfloat b{index} = a{index};\n\
             float dead{index} = sin(b{index}) * (2.0 + 1.0);\n\
             if (b{index} > uv.x) sum.y += wave(a{index});\n\
             sum = fract(sum.yzwx + vec4(b{index} * uv.x, b{index} * uv.x, 0.0, 1.0));\n"
        )
    };
    let body: String = (0..statements / 5).map(step).collect();
    format!(
        "#version 300 es\nprecision highp float;\nin vec2 uv;\nout vec4 color;\n\
         float wave(float x) {{ return sin(x) * 0.5; }}\nvoid main() {{\nvec4 sum = uv.xyxy;\n{body}color = sum;\n}}\n"
    )
}

pub fn threads(folders: &[Folder], tools: &Tools) -> Result<()> {
    let scratch = copies(folders, 2_000)?;
    let [one, two] = tools.best([Tool::Ours("-j 1"), Tool::Ours("-j 2")], &[scratch.path().into()], tools.repeat)?;
    table::start("2,000 files at `-Os`", &["Threads", "Elapsed s", "CPU s", "Throughput over one thread's"]);
    for (threads, usage) in [(1, one), (2, two)] {
        table::row(&[&threads, &figure(usage.elapsed), &figure(usage.cpu), &figure(one.elapsed / usage.elapsed)]);
    }
    Ok(())
}

pub fn files(folders: &[Folder], tools: &Tools) -> Result<()> {
    table::start("Many files at `-Os -j 2`", &["Files", "CPU s", "Peak MiB"]);
    for count in [1_000, 10_000] {
        let (_, usage) = tools.run(Tool::Ours("-j 2"), &[copies(folders, count)?.path().into()])?;
        table::row(&[&count, &figure(usage.cpu), &figure(usage.peak)]);
    }
    Ok(())
}

/// A folder that repeats the shaders of `folders` up to `count` files.
fn copies(folders: &[Folder], count: usize) -> Result<TempDir> {
    let scratch = tempfile::tempdir()?;
    for (index, file) in folders.iter().flat_map(|folder| &folder.files).cycle().take(count).enumerate() {
        let copy = scratch.path().join(index.to_string()).with_extension(file.extension().unwrap_or_default());
        fs::hard_link(file, copy)?;
    }
    Ok(scratch)
}
