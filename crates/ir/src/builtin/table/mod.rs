//! The table of built-in functions, a file for each topic.
//!
//! An entry reads `Variant "name", ... [EFFECT, ...] => PRECISION { "signature" for DOMAIN, ... if REQUIREMENT; ... }`.
//! Without those parts it is pure, has the precision of its operands, is generic over `float`, and needs only
//! what its types need. Each topic is a macro that adds its entries and calls the next, so that they make one enum.

mod terms;
#[macro_use]
mod math;
#[macro_use]
mod bits;
#[macro_use]
mod texture;
#[macro_use]
mod legacy_texture;
#[macro_use]
mod memory;
#[macro_use]
mod stage;
#[macro_use]
mod subgroup;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use terms::*;

use super::{BuiltinEffects, Definition, Form};

macro_rules! first {
    ($first:expr $(, $_rest:expr)*) => {
        $first
    };
}

macro_rules! define_builtins {
    ([] $(
        $($variant:ident $name:literal),+ $([$($effect:ident),+])? $(=> $precision:ident)? {
            $($signature:literal $(for $($domain:tt),+)? $(if $requirement:ident)?;)+
        }
    )*) => {
        /// A built-in function, with all of its overloads.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Builtin {
            $($($variant,)+)*
        }

        impl Builtin {
            pub const ALL: &[Builtin] = &[$($(Builtin::$variant,)+)*];

            /// The function of this name in some version or extension.
            pub fn from_name(name: &str) -> Option<Builtin> {
                static BY_NAME: LazyLock<FxHashMap<&str, Builtin>> =
                    LazyLock::new(|| Builtin::ALL.iter().map(|&builtin| (builtin.name(), builtin)).collect());
                BY_NAME.get(name).copied()
            }

            pub fn name(self) -> &'static str {
                match self {
                    $($(Builtin::$variant => $name,)+)*
                }
            }

            pub(super) const fn definition(self) -> &'static Definition {
                match self {
                    $($(Builtin::$variant)|+ => const {
                        &Definition {
                            effects: BuiltinEffects::empty()$($(.union(BuiltinEffects::$effect))+)?,
                            precision: first!($($precision,)? OPERANDS),
                            forms: &[$(Form {
                                signature: $signature,
                                domain: &[$($($domain),+)?],
                                requirement: &first!($($requirement,)? ALWAYS),
                            }),+],
                        }
                    },)*
                }
            }
        }
    };
}

math! { [bits texture legacy_texture memory stage subgroup define_builtins] }
