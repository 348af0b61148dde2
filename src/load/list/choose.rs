//! Picks one list from a file that holds several: a workbook's worksheet, or a key in JSON or YAML.

use super::listing::ambiguous;
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, suggest};
use crate::world::File;

/// The index in `names` of the list that is wanted, in any letter case. If none is asked for, it
/// is 0, even when `names` is empty.
pub fn choose_list(
    file: &File,
    names: &[String],
    wanted: Option<&str>,
    diagnostics: &Diagnostics,
) -> Fallible<usize> {
    let Some(wanted) = wanted else {
        if names.len() > 1 {
            diagnostics.push(only_first_is_read(file, names));
        }
        return Ok(0);
    };
    let loosely = |name: &str| name.trim().to_lowercase();
    let exact = names.iter().position(|name| name == wanted);
    let index = exact.or_else(|| names.iter().position(|name| loosely(name) == loosely(wanted)));
    index.ok_or_else(|| {
        let message =
            format!("`{}` has no sheet or list `{wanted}` with anything in it", file.name);
        Diagnostic::new(Code::MissingFile, message)
            .hint(suggest(wanted, names.iter().map(String::as_str)))
    })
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
    let hint = format!("name one after a `#`, as in `{file_name}#{first}`; {choices}");
    ambiguous(&file.start(), message, hint)
}
