//! What the front end knows of a source's extent when it starts to read it.

/// A source is read as if it were whole, and once more if lowering finds that it is not and that this matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    AsWhole,
    AsPart {
        /// What nothing reaches in the included files goes.
        trims_includes: bool,
    },
}

impl Reading {
    pub fn is_as_part(self) -> bool {
        self != Reading::AsWhole
    }
}
