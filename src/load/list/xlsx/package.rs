//! The XML parts of an XLSX file, and the links between them.

use std::collections::HashMap;
use std::io::{BufReader, Cursor};

use quick_xml::escape::unescape;
use quick_xml::events::BytesStart;
use zip::ZipArchive;

use crate::diag::Fallible;
use crate::load::list::workbook;
use crate::load::list::xml::{self, XmlEvent};
use crate::world::File;

/// An open XLSX file.
pub struct Package<'a> {
    file: &'a File,
    archive: ZipArchive<Cursor<&'a [u8]>>,
}

/// One step through a part. Names are without their prefixes.
pub enum XmlStep<'a> {
    Start(&'a str, &'a BytesStart<'a>),
    End(&'a str),
    Text(&'a str),
}

/// The value of an attribute, whatever its prefix.
pub fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = element.attributes().flatten();
    let found = attributes.find(|attribute| attribute.key.local_name().as_ref() == name)?;
    unescape(&found.value).ok().map(String::from)
}

/// The path of the part that `target` names from within `folder`.
fn linked_path(folder: &str, target: &str) -> String {
    let start = if target.starts_with('/') { "" } else { folder };
    let mut segments = Vec::new();
    for segment in start.split('/').chain(target.split('/')) {
        match segment {
            "" | "." => {}
            ".." => segments.truncate(segments.len().saturating_sub(1)),
            _ => segments.push(segment),
        }
    }
    segments.join("/")
}

impl Package<'_> {
    /// Fails if the file unpacks to more than the limit.
    pub fn open(file: &File) -> Fallible<Package<'_>> {
        Ok(Package { file, archive: workbook::open_archive(file)? })
    }

    /// Calls `visit` with each step through a part. A part that the file lacks has none.
    pub fn walk(&mut self, path: &str, mut visit: impl FnMut(XmlStep)) -> Fallible<()> {
        let Ok(part) = self.archive.by_name(path) else { return Ok(()) };
        let mut reader = quick_xml::Reader::from_reader(BufReader::new(part));
        // calamine reads a part whose end tags do not match, so that must not fail here.
        reader.config_mut().check_end_names = false;
        xml::walk(reader, self.file, |event| {
            match event {
                XmlEvent::Start(tag) => visit(XmlStep::Start(tag.local_name().as_ref(), &tag)),
                XmlEvent::End(tag) => visit(XmlStep::End(tag.local_name().as_ref())),
                XmlEvent::Text(text) => visit(XmlStep::Text(text)),
            }
            Ok(())
        })
    }

    /// One attribute of every `tag` element of a part, in order. It is empty where one lacks it.
    pub fn attributes(&mut self, path: &str, tag: &str, name: &str) -> Fallible<Vec<String>> {
        let mut values = Vec::new();
        self.walk(path, |step| {
            if let XmlStep::Start(found, element) = step
                && found == tag
            {
                values.push(attribute(element, name).unwrap_or_default());
            }
        })?;
        Ok(values)
    }

    /// The paths of the parts that one links to, by the id of each link.
    pub fn links(&mut self, path: &str) -> Fallible<HashMap<String, String>> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let list = format!("{folder}/_rels/{name}.rels");
        let ids = self.attributes(&list, "Relationship", "Id")?;
        let targets = self.attributes(&list, "Relationship", "Target")?;
        Ok(ids.into_iter().zip(targets.iter().map(|target| linked_path(folder, target))).collect())
    }

    /// The path of the worksheet that has this name.
    pub fn worksheet_path(&mut self, name: &str) -> Fallible<Option<String>> {
        const WORKBOOK: &str = "xl/workbook.xml";
        let names = self.attributes(WORKBOOK, "sheet", "name")?;
        let ids = self.attributes(WORKBOOK, "sheet", "id")?;
        let mut links = self.links(WORKBOOK)?;
        let index = names.iter().position(|other| other == name);
        Ok(index.and_then(|index| links.remove(&ids[index])))
    }
}
