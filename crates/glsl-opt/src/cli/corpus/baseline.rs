//! The recorded results of a folder, laid out so that a change reads well in review.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::cli::inspect::unified_diff;
use crate::{Error, ErrorKind};

pub(super) const FILE_NAME: &str = "glsl-opt-baseline.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Baseline {
    version: u32,
    pub options: String,
    /// By their paths below the folder.
    pub shaders: BTreeMap<String, Record>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    #[serde(flatten)]
    pub size: Size,
    pub code: String,
    /// The lines of the same program with the author's names, where one change does not shift every name.
    pub readable: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Size {
    pub bytes: usize,
    /// After DEFLATE, as in gzip without its header.
    pub compressed: usize,
}

impl Size {
    pub fn of(text: &str) -> Size {
        Size { bytes: text.len(), compressed: miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 9).len() }
    }

    pub fn exceeds(self, other: Size) -> bool {
        self.bytes > other.bytes || self.compressed > other.compressed
    }
}

impl Baseline {
    pub fn new(options: &str, shaders: BTreeMap<String, Record>) -> Self {
        Self { version: VERSION, options: options.into(), shaders }
    }

    /// `None` if there is no such file. One that cannot be understood is an error, so that it is never overwritten.
    pub fn read(path: &Path) -> Result<Option<Self>, Error> {
        // Not through the host, which reads no more than a shader may hold.
        match fs::read(path) {
            Ok(bytes) => Self::parse(&crate::decode(&bytes)).map(Some).map_err(|fault| {
                Error::new(ErrorKind::Io, format!("cannot use the baseline {}: {fault}", path.display()))
            }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Error::unreadable(path, &error)),
        }
    }

    fn parse(text: &str) -> Result<Self, Box<dyn std::error::Error>> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        match serde_json::from_str::<Header>(text)?.version {
            VERSION => Ok(serde_json::from_str(text)?),
            other => Err(format!("it has version {other}, and this glsl-opt reads version {VERSION}").into()),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("strings and numbers serialize") + "\n"
    }
}

impl Record {
    /// The readable lines where they differ, else the code itself, a statement a line.
    pub fn diff_to(&self, new: &Record, name: &str) -> String {
        let lines = |record: &Record| -> String {
            if self.readable == new.readable {
                record.code.split_inclusive([';', '{', '}', '\n']).flat_map(|part| [part.trim_end(), "\n"]).collect()
            } else {
                record.readable.iter().flat_map(|line| [line, "\n"]).collect()
            }
        };
        unified_diff([&lines(self), &lines(new)], [&format!("{name} (baseline)"), name])
    }
}
