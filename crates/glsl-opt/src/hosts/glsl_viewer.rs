//! glslViewer, where `uniform sampler2D u_buffer0; // 512x256` gives a buffer's size.

use super::annotations;
use super::profile::Profile;
use super::supply::Supply;

pub(super) const PROFILE: Profile = Profile {
    name: "glslviewer",
    summary: "A shader for glslViewer",
    shows_signs: |source| annotations::has_any(source, annotations::is_size),
    reads: annotations::all,
    // It compiles the file once for each pass that a condition names.
    supplies: |_| vec![Supply { is_open: true, ..Supply::default() }],
    ..Profile::PLAIN
};
