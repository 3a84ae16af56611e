//! The operating system as a host.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Host;
use crate::files::read_text;
use crate::{Disk, Files};

pub struct NativeHost;

impl Files for NativeHost {
    fn read(&self, path: &Path) -> io::Result<String> {
        Disk.read(path)
    }
}

impl Host for NativeHost {
    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn files_below(&self, folder: &Path) -> Vec<io::Result<PathBuf>> {
        let walk = WalkDir::new(folder).follow_links(true).into_iter();
        walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
            .filter_map(|entry| match entry {
                Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
                Err(error) if error.loop_ancestor().is_some() => None,
                // A broken link matters only if it is named like a shader, and then reading it fails.
                Err(error) => match error.path() {
                    Some(path) if path.is_symlink() && !path.is_dir() => Some(Ok(path.into())),
                    _ => Some(Err(error.into())),
                },
            })
            .collect()
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        match fs::metadata(path) {
            Ok(old) if old.is_file() => replace(&path.canonicalize()?, text, Some(old.permissions())),
            // A device or a pipe, such as /dev/null, must stay what it is.
            Ok(_) => fs::write(path, text),
            Err(_) => replace(path, text, None),
        }
    }

    fn read_stdin(&self) -> io::Result<String> {
        read_text(io::stdin().lock())
    }

    fn write_stdout(&self, text: &str) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(text.as_bytes())?;
        if !text.is_empty() && !text.ends_with('\n') && stdout.is_terminal() {
            stdout.write_all(b"\n")?;
        }
        stdout.flush()
    }

    fn write_stderr(&self, text: &str) {
        // There is nowhere to report a failure to.
        let _ = anstream::stderr().write_all(text.as_bytes());
    }

    /// `anstream` removes them where they would not show.
    fn takes_colors(&self) -> bool {
        true
    }
}

fn replace(path: &Path, text: &str, permissions: Option<fs::Permissions>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    // Created as any other file is, since the default for a temporary one is to be private.
    let create = || tempfile::Builder::new().prefix(".glsl-opt").make_in(folder, |path| fs::File::create_new(path));
    let mut file = create().or_else(|_| fs::create_dir_all(folder).and_then(|()| create()))?;
    file.write_all(text.as_bytes())?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    file.persist(path)?;
    Ok(())
}
