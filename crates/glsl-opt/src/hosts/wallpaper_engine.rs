//! Wallpaper Engine. It compiles a shader as HLSL too, which lacks forms that the passes make, such as `vec3(x)`.

use super::annotations;
use super::profile::{Meaning, Profile, Reading};
use super::scan::{Source, first_word};

pub(super) const PROFILE: Profile = Profile {
    name: "wallpaper-engine",
    summary: "An effect of Wallpaper Engine",
    shows_signs: |source| {
        combos(source).next().is_some()
            || annotations::has_any(source, annotations::is_json)
            || source.holds("texSample2D") && source.holds("g_Texture0")
    },
    split: |_| None,
    reads: |source| combos(source).chain(annotations::all(source)).collect(),
    ..Profile::PLAIN
};

/// `// [COMBO] {"combo":"BLEND"}` and its kin.
fn combos(source: &Source) -> impl Iterator<Item = Reading> {
    source.remarks().filter_map(|(range, code, remark)| {
        let (tag, rest) = first_word(remark.strip_prefix('[')?);
        let is_read = (tag.contains("COMBO") || tag == "PASS") && rest.starts_with(']') && code.is_empty();
        is_read.then(|| Reading { text: source.text[range.clone()].trim().into(), range, meaning: Meaning::Nothing })
    })
}
