//! Checks that what a server has sent is the kind of file that was asked for.

use std::io::Cursor;

use zip::ZipArchive;

use super::client::Response;
use super::failure::Failure;
use crate::load::ListFileFormat;

/// How much of a text is looked at to tell whether it is a web page.
const START_BYTES: usize = 512;
/// The parts that say when a workbook was saved, in XLSX and in ODS.
const WORKBOOK_DATES: [&str; 2] = ["docProps/core.xml", "meta.xml"];
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";

/// Fails if a response is not a file of the kind that `name` ends in.
pub fn check(name: &str, response: &Response) -> Result<(), Failure> {
    let body = &response.body;
    let start = String::from_utf8_lossy(&body[..body.len().min(START_BYTES)]).to_lowercase();
    let start = start.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let is_page =
        ["<!doctype html", "<html", "<head", "<body"].iter().any(|tag| start.starts_with(tag));
    if is_page || response.content_type.starts_with("text/html") {
        return Err(Failure::private("the address gives a web page, such as one to sign in"));
    }
    if body.is_empty() {
        return Err(Failure::new("it is empty", "check that the link is to the right sheet"));
    }

    let is_bitmap = image::guess_format(body).is_ok_and(|format| format.reading_enabled());
    let is_archive = body.starts_with(ZIP_SIGNATURE);
    let is_text = !is_archive && !is_bitmap && !body.starts_with(b"%PDF");
    let lowercase = name.to_lowercase();
    let (is_right, kind) = match ListFileFormat::of(name) {
        Some(ListFileFormat::Xlsx | ListFileFormat::Ods) => {
            (workbook_parts(body).is_some(), "a whole workbook")
        }
        Some(ListFileFormat::Delimited) if is_text => (is_table(response), "a header with rows"),
        Some(_) => (is_text, "text"),
        None if lowercase.ends_with(".svg") => (start.starts_with('<'), "an SVG picture"),
        None if lowercase.ends_with(".svgz") => {
            (body.starts_with(GZIP_SIGNATURE), "an SVGZ picture")
        }
        None => (is_bitmap, "a picture"),
    };
    if is_right {
        return Ok(());
    }
    let cure = "give the file the ending of what the link leads to, or try again";
    Err(Failure::new(format!("what the server sent is not {kind}"), cure))
}

/// Whether a text may be a CSV or TSV file. A server's excuse is one line, or JSON.
fn is_table(response: &Response) -> bool {
    let has_rows = response.body.trim_ascii().iter().any(|byte| matches!(byte, b'\n' | b'\r'));
    has_rows && !response.content_type.contains("json")
}

/// The name and the checksum of each part of a workbook, but for its dates.
fn workbook_parts(bytes: &[u8]) -> Option<Vec<(Vec<u8>, u32)>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut parts = Vec::new();
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).ok()?;
        if !WORKBOOK_DATES.iter().any(|name| name.as_bytes() == part.name_raw()) {
            parts.push((part.name_raw().to_vec(), part.crc32()));
        }
    }
    Some(parts)
}

/// Whether two files hold the same. A workbook that is exported anew differs in its dates alone,
/// which is no reason to build again or to commit.
pub fn is_same_content(old: &[u8], new: &[u8]) -> bool {
    old == new || workbook_parts(old).is_some_and(|parts| Some(parts) == workbook_parts(new))
}
