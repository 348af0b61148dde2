//! Picks from a file that holds several lists: a workbook's worksheets, or the keys of a tree.

use super::cells::loosely;
use super::listing::ambiguous;
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, suggest};
use crate::world::File;

/// What follows the `#` to ask for every list of a file.
pub const EVERY_LIST: &str = "*";

/// The `names` of the lists that are wanted, in any letter case. If none is asked for, it is the
/// first, if there is any.
pub fn choose_lists<'a>(
    file: &File,
    names: &'a [String],
    wanted: Option<&str>,
    diagnostics: &Diagnostics,
) -> Fallible<&'a [String]> {
    let Some(wanted) = wanted else {
        if names.len() > 1 {
            diagnostics.push(only_first_is_read(file, names));
        }
        return Ok(&names[..names.len().min(1)]);
    };
    if wanted == EVERY_LIST {
        return Ok(names);
    }
    let exact = names.iter().position(|name| name == wanted);
    let index = exact.or_else(|| names.iter().position(|name| loosely(name) == loosely(wanted)));
    index.map(|index| &names[index..=index]).ok_or_else(|| {
        let message =
            format!("`{}` has no sheet or list `{wanted}` with anything in it", file.name);
        Diagnostic::new(Code::MissingFile, message)
            .hint(suggest(wanted, names.iter().map(String::as_str)))
    })
}

/// Whether one list is asked for by its name, so that it is read even if it is hidden.
pub fn is_by_name(wanted: Option<&str>) -> bool {
    wanted.is_some_and(|wanted| wanted != EVERY_LIST)
}

fn only_first_is_read(file: &File, names: &[String]) -> Diagnostic {
    let first = &names[0];
    let (_, file_name) = file.address();
    let choices = suggest("", names.iter().map(String::as_str));
    let message = format!(
        "`{}` holds {} lists, and only the first, `{first}`, is read",
        file.name,
        names.len()
    );
    let hint = format!(
        "read them all with `{file_name}#*`, or name one after a `#`, as in \
         `{file_name}#{first}`; {choices}"
    );
    ambiguous(&file.start(), message, hint)
}
