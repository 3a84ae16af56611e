//! Random programs that are split into a host and the sources that it completes.
//!
//! A split program is one text, so that it shrinks as any other does. Directives of its own say what belongs where:
//!
//! | Line | What follows |
//! | --- | --- |
//! | `#macros` | The host's `#define`s, which it puts after the `#version` |
//! | `#host` | The host's code |
//! | `#source` | A source, which is optimized alone |
//! | `#hide KIND`, up to `#show` | Lines for which the source has an `include`, `pragma`, `mark`, `placeholder` or `macro`, or that lie in a `file` that it includes |
//! | `#region`, up to `#endregion` | Lines between `//[` and `//]` |

mod join;
mod lines;
mod macros;
mod split;

#[cfg(test)]
pub use join::joined;
pub use join::{check_split, explain_split};
pub use split::split;
