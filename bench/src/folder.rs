//! The shaders of a folder that both tools accept.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::tools::{Tool, Tools};

/// What the peer's output is set beside, since glsl-optimizer changes rounding too.
pub const FOR_SPEED: Tool = Tool::Ours("-O2 --fast-math");

pub struct Folder {
    pub name: String,
    /// Its vertex and fragment shaders, accepted or not.
    pub total: usize,
    /// Copies in one scratch folder, named so that both tools know their stage.
    pub files: Vec<PathBuf>,
    pub bytes: usize,
    _scratch: TempDir,
}

impl Folder {
    pub fn prepare(path: &Path, tools: &Tools) -> Result<Folder> {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        let scratch = tempfile::tempdir()?;
        let (mut total, mut files, mut bytes) = (0, Vec::new(), 0);
        for entry in WalkDir::new(path).sort_by_file_name() {
            let source = entry?.into_path();
            let Some(stage) = stage_of(&source) else { continue };
            total += 1;
            let stem = source.file_stem().unwrap_or_default().display();
            let copy = [scratch.path().join(format!("{total}-{stem}.{stage}"))];
            let text = encoding_rs::UTF_8.decode(&fs::read(&source)?).0.into_owned();
            fs::write(&copy[0], &text)?;
            // One at a time, since the peer may crash.
            if tools.run(Tool::Peer, &copy).is_err() {
                continue;
            }
            if tools.run(Tool::Ours("-O1"), &copy).is_err() {
                eprintln!("only the peer accepts {}", source.display());
                continue;
            }
            bytes += text.len();
            files.extend(copy);
        }
        ensure!(!files.is_empty(), "{} holds no shader that both tools accept", path.display());
        Ok(Folder { name, total, files, bytes, _scratch: scratch })
    }

    pub fn outputs(&self, tool: Tool, tools: &Tools) -> Result<Vec<String>> {
        let (out, _) = tools.run(tool, &self.files)?;
        let read = |file: &PathBuf| Ok(fs::read_to_string(out.path().join(file.file_name().unwrap_or_default()))?);
        self.files.iter().map(read).collect()
    }

    /// Each file, with its own text, our output for speed, and the peer's.
    pub fn versions(&self, tools: &Tools) -> Result<Vec<(&Path, [String; 3])>> {
        let outputs = self.outputs(FOR_SPEED, tools)?.into_iter().zip(self.outputs(Tool::Peer, tools)?);
        let files = self.files.iter().zip(outputs);
        files.map(|(file, (ours, peer))| Ok((file.as_path(), [fs::read_to_string(file)?, ours, peer]))).collect()
    }
}

/// The peer knows only these two stages.
fn stage_of(path: &Path) -> Option<&'static str> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    match name.trim_end_matches(".glsl").rsplit_once('.')?.1 {
        "vert" | "vs" | "vsh" => Some("vert"),
        "frag" | "fs" | "fsh" => Some("frag"),
        _ => None,
    }
}
