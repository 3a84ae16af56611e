//! A shader's interface, as the host sees it.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use crate::Stage;

const VERSION: u32 = 1;

/// What a shader shares with the host and with other stages. [`reflect`](crate::reflect) finds it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Reflection {
    /// `None` if neither the options, the name nor the text tell.
    #[serde(serialize_with = "stage_name")]
    pub stage: Option<Stage>,
    /// What follows `#version`, such as `300 es`.
    pub glsl_version: Option<String>,
    /// What statements such as `layout(local_size_x = 8) in;` say.
    pub layout: BTreeMap<String, LayoutValue>,
    /// Uniforms, uniform blocks and specialization constants.
    pub uniforms: Vec<Declaration>,
    /// Storage blocks.
    pub buffers: Vec<Declaration>,
    /// Attributes, or what the stage before passes.
    pub inputs: Vec<Declaration>,
    /// What goes to the next stage, or to the framebuffer.
    pub outputs: Vec<Declaration>,
}

/// A variable, block or member of the interface.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Declaration {
    /// In the code. For a block, it is the block's name and not the instance's.
    pub name: String,
    /// What it was called before it was renamed.
    pub source_name: String,
    /// A GLSL type without array sizes, or `struct` or `block`.
    #[serde(rename = "type")]
    pub ty: String,
    /// The outermost first; `None` where the text does not settle one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub array_sizes: Vec<Option<u32>>,
    /// `lowp`, `mediump` or `highp`, where it is known and has an effect.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precision: Option<&'static str>,
    /// The qualifiers other than precision and layout, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub qualifiers: Vec<String>,
    /// The layout qualifiers.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub layout: BTreeMap<String, LayoutValue>,
    /// For a block: whether the API puts its name before those of its members.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub has_instance: Option<bool>,
    /// Those of a struct or block.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Declaration>,
}

/// What follows the name of a layout qualifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayoutValue {
    /// Nothing, as with `std140`.
    Flag,
    /// As in `binding = 3`.
    Number(i64),
    /// A value that the text does not settle.
    Unknown,
}

impl Reflection {
    /// What `--emit reflection` writes.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Versioned<'r> {
            version: u32,
            #[serde(flatten)]
            reflection: &'r Reflection,
        }
        serde_json::to_string_pretty(&Versioned { version: VERSION, reflection: self }).unwrap_or_default() + "\n"
    }
}

impl Serialize for LayoutValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Flag => serializer.serialize_bool(true),
            Self::Number(number) => serializer.serialize_i64(number),
            Self::Unknown => serializer.serialize_none(),
        }
    }
}

fn stage_name<S: Serializer>(stage: &Option<Stage>, serializer: S) -> Result<S::Ok, S::Error> {
    stage.map(|stage| stage.to_string()).serialize(serializer)
}
