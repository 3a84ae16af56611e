//! Options by their names on the command line.

use crate::{Error, Macro, Options};

impl Options {
    /// Sets an option by its long name on the command line, as a program does that reads them from a file.
    ///
    /// `value` is `None` for a flag. A list gains one entry with each call. `-O` is `level`, and `prelude` takes the text.
    pub fn set_by_name(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        match value {
            Some(value) => self.set_value(name, value),
            None => self.set_flag(name),
        }
    }

    fn set_flag(&mut self, name: &str) -> Result<(), Error> {
        match name {
            "closed" => self.closed = true,
            "part" => self.part = true,
            "fast-math" => self.fast_math = true,
            "no-rename" => self.rename = false,
            "link" => self.link = true,
            "rename-interface" => self.rename_interface = true,
            "pretty" => self.pretty = true,
            "verify" => self.verify = true,
            "verify-fallback" => (self.verify, self.verify_fallback) = (true, true),
            _ => return Err(Error::bad_option(format!("`{name}` is not an option without a value"))),
        }
        Ok(())
    }

    fn set_value(&mut self, name: &str, value: &str) -> Result<(), Error> {
        match name {
            "level" => self.level = value.parse()?,
            "stage" => self.stage = Some(value.parse()?),
            "target" => self.target = Some(value.parse()?),
            "host" => self.host = Some(value.parse()?),
            "glsl-version" => self.glsl_version = Some(value.into()),
            "max-unroll" => {
                self.max_unroll = value.parse().map_err(|error| Error::bad_option(format!("{name}: {error}")))?;
            }
            "prelude" => self.prelude = Some(value.into()),
            "define" => self.macros.push(Macro::from_definition(value)),
            "set" => {
                let faulty = || Error::bad_option(format!("`{value}` is not of the form NAME=VALUE"));
                let (name, value) = value.split_once('=').ok_or_else(faulty)?;
                self.set.insert(name.trim().into(), value.into());
            }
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
