//! GitHub Actions annotations.

use super::{Report, all, full_text};
use crate::diag::{Diagnostic, printable};

fn message(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    message(&printable(text)).replace(':', "%3A").replace(',', "%2C")
}

fn annotation(diagnostic: &Diagnostic) -> String {
    let place = diagnostic.span.as_ref().map_or(String::new(), |span| {
        let (line, column) = span.source.position(span.range.start);
        format!("file={},line={line},col={column},", property(&span.source.name))
    });
    let (level, title) = (diagnostic.severity.name(), diagnostic.code.name());
    format!("::{level} {place}title={title}::{}\n", message(&full_text(diagnostic)))
}

pub fn github(reports: &[Report]) -> String {
    all(reports).map(annotation).collect()
}
