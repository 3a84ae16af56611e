//! The operating system as a host.

use std::fs;
use std::io::{self, IsTerminal, Write};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use walkdir::WalkDir;

use super::Host;
use crate::files::read_text;
use crate::{Disk, Files};

const ABANDONED_AFTER: Duration = Duration::from_secs(10);

/// The files and streams of this process. It needs the feature `native`.
#[derive(Clone, Copy, Debug, Default)]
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

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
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

    fn identity(&self, path: &Path) -> Option<String> {
        let found = fs::metadata(path).ok()?;
        #[cfg(unix)]
        let identity = format!("{}:{}", found.dev(), found.ino());
        #[cfg(not(unix))]
        let identity = path.canonicalize().ok()?.to_string_lossy().into_owned();
        found.is_file().then_some(identity)
    }

    fn lock(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        loop {
            match fs::create_dir(path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                result => return result,
            }
            let made = fs::symlink_metadata(path).and_then(|found| found.modified());
            if !made.is_ok_and(|made| made.elapsed().unwrap_or_else(|ahead| ahead.duration()) > ABANDONED_AFTER) {
                std::thread::sleep(Duration::from_millis(5));
            } else if let Err(error) = fs::remove_dir(path)
                && error.kind() != io::ErrorKind::NotFound
            {
                return Err(error);
            }
        }
    }

    fn unlock(&self, path: &Path) {
        // One that stays behind counts as abandoned in time.
        let _ = fs::remove_dir(path);
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        let found = fs::symlink_metadata(path);
        let is_link = found.as_ref().is_ok_and(fs::Metadata::is_symlink);
        match if is_link { fs::metadata(path) } else { found } {
            Ok(old) if old.is_file() && is_link => replace(&path.canonicalize()?, text, Some(old.permissions())),
            Ok(old) if old.is_file() => replace(path, text, Some(old.permissions())),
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
