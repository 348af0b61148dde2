//! Reads a picture out of a workbook, by a name such as `cards.xlsx#xl/media/image1.png`.

use std::io::{Cursor, Read};
use std::sync::Arc;

use zip::ZipArchive;

use super::File;
use crate::diag::{Code, Diagnostic, Fallible};
use crate::limits;

const WORKBOOK_ENDINGS: [&str; 3] = [".xlsx", ".xlsm", ".ods"];

/// The workbook's name and the path within it, if `name` is that of a packed file.
pub fn split_name(name: &str) -> Option<(&str, &str)> {
    let (workbook, part) = name.rsplit_once('#')?;
    let lowercase = workbook.to_lowercase();
    WORKBOOK_ENDINGS.iter().any(|ending| lowercase.ends_with(ending)).then_some((workbook, part))
}

/// The file at the path `part` within a workbook.
pub fn unpack(workbook: &File, part: &str) -> Fallible<Arc<File>> {
    let name = format!("{}#{part}", workbook.name);
    let unreadable = |why: &dyn std::fmt::Display| {
        Diagnostic::new(Code::MissingFile, format!("cannot read `{name}`: {why}"))
            .hint("put the picture in its cell again, or save it as a file and name that")
    };
    let mut archive =
        ZipArchive::new(Cursor::new(&*workbook.bytes)).map_err(|error| unreadable(&error))?;
    let packed = archive.by_name(part).map_err(|error| unreadable(&error))?;
    let mut bytes = Vec::new();
    packed
        .take(limits::FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(&error))?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        let megabytes = limits::FILE_BYTES / limits::MEGABYTE;
        let message = format!("`{name}` is larger than {megabytes} MB");
        return Err(Diagnostic::limit(message).hint("use a smaller picture"));
    }
    Ok(File::new(name, format!("{}#{part}", workbook.path), bytes.into()))
}
