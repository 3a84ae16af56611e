//! The versions and stages that programs are written for.

use glsl_opt::Stage;

#[derive(Clone, Copy)]
pub struct Dialect {
    pub version: u16,
    pub es: bool,
    pub stage: Stage,
}

impl Dialect {
    pub fn random(rng: &mut fastrand::Rng) -> Dialect {
        let stage = if rng.u8(0..6) == 0 { Stage::Vertex } else { Stage::Fragment };
        let (version, es, stage) = match rng.u8(0..100) {
            0..28 => (100, true, stage),
            28..64 => (300, true, stage),
            64..72 => (120, false, stage),
            72..84 => (330, false, stage),
            84..90 => (450, false, stage),
            90..93 => (330, false, Stage::Geometry),
            93..96 => (310, true, Stage::Compute),
            _ => (450, false, Stage::Compute),
        };
        Dialect { version, es, stage }
    }

    pub fn directive(self) -> String {
        format!("#version {}{}", self.version, if self.es && self.version > 100 { " es" } else { "" })
    }

    /// Variables start at zero.
    pub fn is_webgl(self) -> bool {
        matches!(self.version, 100 | 300)
    }

    /// It has `uint`, bit operators, `switch`, `in` and `out`.
    pub fn is_modern(self) -> bool {
        self.version >= 130
    }

    /// Arrays can be built, assigned and returned. The one version without that also limits loops and indices.
    pub fn has_array_values(self) -> bool {
        self.version > 100
    }
}
