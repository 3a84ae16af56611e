//! Options by their names on the command line, for the C API and the npm package.

use crate::{Error, Macro, Options};

impl Options {
    /// `value` is `None` for a flag. A list gains one entry with each call.
    #[doc(hidden)]
    pub fn set_by_name(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        match value {
            Some(value) => self.set_value(name, value),
            None => self.set_flag(name),
        }
    }

    fn set_flag(&mut self, name: &str) -> Result<(), Error> {
        match name {
            "closed" => self.closed = true,
            "fast-math" => self.fast_math = true,
            "no-rename" => self.rename = false,
            "pretty" => self.pretty = true,
            "verify" => self.verify = true,
            _ => return Err(Error::bad_option(format!("`{name}` is not an option without a value"))),
        }
        Ok(())
    }

    fn set_value(&mut self, name: &str, value: &str) -> Result<(), Error> {
        match name {
            "level" => self.level = value.parse()?,
            "stage" => self.stage = Some(value.parse()?),
            "target" => self.target = Some(value.parse()?),
            "glsl-version" => self.glsl_version = Some(value.into()),
            "max-unroll" => {
                self.max_unroll = value.parse().map_err(|error| Error::bad_option(format!("{name}: {error}")))?;
            }
            "prelude" => self.prelude = Some(value.into()),
            "define" => self.macros.push(Macro::from_definition(value)),
            "undefine" => self.macros.push(Macro::Undefine(value.into())),
            "include-dir" => self.include_dirs.push(value.into()),
            "entry" => self.entries.push(value.into()),
            "keep" => self.keep.push(value.into()),
            "passes" => self.passes.get_or_insert_default().extend((!value.is_empty()).then(|| value.into())),
            "disable" => self.disabled_passes.push(value.into()),
            _ => return Err(Error::bad_option(format!("`{name}` is not an option with a value"))),
        }
        Ok(())
    }
}
