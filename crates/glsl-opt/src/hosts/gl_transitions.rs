//! gl-transitions, where `uniform float x; // = 0.5` gives a default.

use super::annotations;
use super::profile::Profile;
use super::supply::{Company, Supply, Unit};

pub(super) const PROFILE: Profile = Profile {
    name: "gl-transitions",
    summary: "A transition of the gl-transitions collection",
    // A closed text with a `main` is what the host made of one.
    shows_signs: |source| {
        annotations::has_any(source, annotations::is_default) && !(source.options.closed && source.has_main())
    },
    reads: annotations::all,
    supplies,
    ..Profile::PLAIN
};

const DECLARATIONS: &str = "
    uniform float progress;
    uniform float ratio;
    vec4 getFromColor(vec2 uv);
    vec4 getToColor(vec2 uv);";

fn supplies(unit: &Unit) -> Vec<Supply> {
    if !unit.is_named {
        let declarations = if unit.declares("transition") { DECLARATIONS } else { "" };
        return vec![Supply::default().declare_untyped(unit, declarations)];
    }
    let (entries, declarations) = (&["transition"], "precision highp float;\n".into());
    vec![Supply { entries, declarations, company: Company::Alone, ..Supply::default() }.declare(unit, DECLARATIONS)]
}
