//! Precision, as a lattice that also orders the defaults which only the host or the driver knows.

/// The set of sources that an operation's precision may come from. Joining is union.
///
/// Everything is [`NONE`](Self::NONE) where qualifiers have no effect, as in desktop OpenGL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Precision(u16);

impl Precision {
    /// Literals, booleans and structs.
    pub const NONE: Precision = Precision(0);
    pub const LOW: Precision = Precision(0b001);
    pub const MEDIUM: Precision = Precision(0b011);
    pub const HIGH: Precision = Precision(u16::MAX);
    /// Nothing is known, not even that two such values agree. Written without a qualifier.
    pub const FOREIGN: Precision = Precision(0b1001);

    /// The `index`th default that is not known at build time: the host's, or one set under a kept `#if`.
    /// It is written by leaving the qualifier out, so only where that default is in force.
    pub fn ambient(index: usize) -> Precision {
        if index < 12 { Precision(0b1_0000 << index | 1) } else { Self::FOREIGN }
    }

    /// The precision of an operation on both.
    pub fn join(self, other: Precision) -> Precision {
        Precision(self.0 | other.0)
    }

    /// Whether `self` is certain to be at least `other`.
    pub fn covers(self, other: Precision) -> bool {
        self == Self::HIGH || other.0 & !self.0 == 0 && !other.is_foreign()
    }

    /// Whether both are certain to be the same.
    pub fn same_as(self, other: Precision) -> bool {
        self == other && !self.is_foreign()
    }

    pub fn is_foreign(self) -> bool {
        self != Self::HIGH && self.0 & 0b1000 != 0
    }

    pub fn keyword(self) -> Option<&'static str> {
        match self {
            Self::LOW => Some("lowp"),
            Self::MEDIUM => Some("mediump"),
            Self::HIGH => Some("highp"),
            _ => None,
        }
    }
}

/// The default precisions in force at some place. `NONE` where there is no default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Defaults {
    pub float: Precision,
    pub int: Precision,
}
