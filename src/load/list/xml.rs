//! Steps through one XML part of a workbook, without holding it in memory.

use std::io::BufRead;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesEnd, BytesStart, Event};

use super::workbook::damaged;
use crate::diag::Fallible;
use crate::world::File;

/// A tag, or a piece of text with its entities resolved. An empty element has a start and an end.
pub enum XmlEvent<'a> {
    Start(BytesStart<'a>),
    End(BytesEnd<'a>),
    Text(&'a str),
}

/// Calls `visit` with each event of a part of the workbook `file`, and stops at the first error.
pub fn walk(
    mut reader: Reader<impl BufRead>,
    file: &File,
    mut visit: impl FnMut(XmlEvent) -> Fallible<()>,
) -> Fallible<()> {
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer).map_err(|error| damaged(file, error))? {
            Event::Start(tag) => visit(XmlEvent::Start(tag))?,
            Event::End(tag) => visit(XmlEvent::End(tag))?,
            Event::Text(text) => visit(XmlEvent::Text(&text))?,
            Event::GeneralRef(name) => {
                let entity = format!("&{};", &*name);
                let text = unescape(&entity).map_err(|error| damaged(file, error))?;
                visit(XmlEvent::Text(&text))?;
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}
