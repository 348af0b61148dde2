//! The flags and the environment that files for a press depend on.

use std::io::Read;
use std::path::Path;

use time::OffsetDateTime;

use super::args::ExportArgs;
use super::{Outcome, terminal, usage};
use crate::diag::{Code, Diagnostic, Fallible};
use crate::export::PressSettings;
use crate::limits;
use crate::press::Press;
use crate::world::shown;

/// The most that the four inks may add up to, in percent, unless `--ink-limit` is given.
const USUAL_INK_LIMIT: u32 = 300;
/// The first second of 2000, in seconds since 1970.
const FIXED_TIME: i64 = 946_684_800;

fn read_profile(path: &Path) -> Fallible<Press> {
    let name = shown(path);
    let mut icc = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(limits::FILE_BYTES).read_to_end(&mut icc));
    read.map_err(|error| {
        Diagnostic::new(Code::UnreadableFile, format!("cannot read the profile `{name}`: {error}"))
            .hint("give the path of an ICC file, or leave out --profile")
    })?;
    Press::read(&name, icc.into())
}

/// The date that files state. It is never the clock's, so that equal games give equal bytes.
fn stated_time() -> Outcome<OffsetDateTime> {
    let given = std::env::var("SOURCE_DATE_EPOCH").unwrap_or_default();
    let seconds = match given.trim() {
        "" => Some(FIXED_TIME),
        text => text.parse().ok().filter(|seconds| *seconds >= 0),
    };
    let time = seconds.and_then(|seconds| OffsetDateTime::from_unix_timestamp(seconds).ok());
    time.ok_or_else(|| {
        usage("SOURCE_DATE_EPOCH is no time", "set it to the seconds since 1970, or unset it")
    })
}

/// The profile, the ink limit and the date that an export for a press is made with.
pub fn settings(args: &ExportArgs) -> Outcome<PressSettings> {
    let press = match &args.profile {
        Some(path) => read_profile(path).map_err(terminal::fail)?,
        None => Press::built_in().clone(),
    };
    Ok(PressSettings {
        press,
        ink_limit: args.ink_limit.unwrap_or(USUAL_INK_LIMIT),
        time: stated_time()?,
    })
}
