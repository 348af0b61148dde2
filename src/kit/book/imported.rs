//! Reads a rulebook that is a PDF, and checks that every page of it can be printed.

use std::collections::HashSet;
use std::io::Read;
use std::sync::Arc;

use flate2::read::ZlibDecoder;
use lopdf::xref::XrefEntry;
use lopdf::{Dictionary, Document, LoadOptions, Object, ObjectId, Stream};
use resvg::tiny_skia::{Rect, Transform};

use crate::diag::{Code, Diagnostic, Fallible};
use crate::limits;
use crate::memo::Digest;
use crate::sheet::ImportedPage;
use crate::units::{Mm, Size};
use crate::world::File;

const MOST_UNPACKED: usize = limits::UNPACKED_BYTES as usize;
/// A page with a shorter side than this counts as having no size.
const SHORTEST_SIDE_MM: f32 = 1.0;

/// What is wrong with the file, in the words of an error's note.
type Damage = String;

/// The pages of a PDF file.
pub fn read(file: &File) -> Fallible<Vec<Arc<ImportedPage>>> {
    let refusal =
        |what: &str| Diagnostic::new(Code::UnreadableFile, format!("`{}` is {what}", file.name));
    let encrypted =
        || refusal("encrypted").hint("export it again, with no password and no restrictions");
    let damaged =
        |damage: Damage| refusal("damaged, or no PDF").note(damage).hint("export it again");

    let options =
        LoadOptions { max_decompressed_size: Some(MOST_UNPACKED), ..LoadOptions::default() };
    let document = match Document::load_mem_with_options(&file.whole()?, options) {
        Ok(document) if document.is_encrypted() || document.was_encrypted() => {
            return Err(encrypted());
        }
        Ok(document) => Arc::new(document),
        Err(lopdf::Error::Decryption(_) | lopdf::Error::InvalidPassword) => return Err(encrypted()),
        Err(error) => return Err(damaged(error.to_string())),
    };
    let ids: Vec<ObjectId> = document.page_iter().take(limits::RULEBOOK_PAGES + 1).collect();
    if ids.len() > limits::RULEBOOK_PAGES {
        let message = format!("`{}` has more than {} pages", file.name, limits::RULEBOOK_PAGES);
        return Err(Diagnostic::limit(message).hint("print it by itself"));
    }
    let is_miscounted = stated_page_count(&document).is_some_and(|count| count != ids.len() as i64);
    if ids.is_empty() || is_miscounted {
        return Err(damaged("some of its pages cannot be found".to_owned()));
    }
    let mut reader = PageReader { document, checked: HashSet::new(), unpacked: 0 };
    let mut pages = Vec::new();
    for (id, number) in ids.into_iter().zip(1..) {
        let page = reader.page(id, Digest::of(&(file.digest(), number)));
        let page = page.map_err(|damage| damaged(format!("page {number}: {damage}")))?;
        pages.push(Arc::new(page));
    }
    Ok(pages)
}

fn stated_page_count(document: &Document) -> Option<i64> {
    let pages = document.catalog().ok()?.get_deref(b"Pages", document).ok()?;
    pages.as_dict().ok()?.get_deref(b"Count", document).ok()?.as_i64().ok()
}

/// A page's own value of a key, or else that of the nearest group of pages above it.
fn inherited<'d>(document: &'d Document, page: &'d Dictionary, key: &[u8]) -> Option<&'d Object> {
    let parent = |node: &&'d Dictionary| node.get_deref(b"Parent", document).ok()?.as_dict().ok();
    let mut nodes = std::iter::successors(Some(page), parent).take(limits::NESTING);
    nodes.find_map(|node| node.get_deref(key, document).ok())
}

fn page_box(document: &Document, page: &Dictionary, key: &[u8]) -> Option<Rect> {
    let number = |item: &Object| document.dereference(item).ok()?.1.as_float().ok();
    let items = inherited(document, page, key)?.as_array().ok()?;
    let numbers: Vec<f32> = items.iter().map(number).collect::<Option<_>>()?;
    // A box may be given by any two opposite corners.
    let [x1, y1, x2, y2] = numbers[..] else { return None };
    Rect::from_ltrb(x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2))
}

/// The part of a page that is printed: its trim, or else what a viewer shows.
fn shown_box(document: &Document, page: &Dictionary) -> Option<Rect> {
    let media = page_box(document, page, b"MediaBox")?;
    let within_media = |key: &[u8]| page_box(document, page, key)?.intersect(&media);
    let shown = within_media(b"TrimBox").or_else(|| within_media(b"CropBox"));
    Some(shown.unwrap_or(media))
}

/// From a page's own coordinates to millimetres, with y pointing down and its `Rotate` applied.
fn turn_of(document: &Document, page: &Dictionary) -> Transform {
    let degrees = inherited(document, page, b"Rotate").and_then(|value| value.as_i64().ok());
    let quarter_turns = (degrees.unwrap_or(0) / 90).rem_euclid(4);
    let mm_per_unit = Mm::POINT.0 as f32;
    Transform::from_scale(mm_per_unit, -mm_per_unit).post_rotate(quarter_turns as f32 * 90.0)
}

/// Whether a compressed stream matches its checksum. lopdf would give what it could read, and no error.
fn is_whole(stream: &Stream) -> bool {
    let is_deflated =
        stream.filters().is_ok_and(|filters| filters.first() == Some(&&b"FlateDecode"[..]));
    if !is_deflated || stream.content.is_empty() {
        return true;
    }
    let mut unpacked = ZlibDecoder::new(&stream.content[..]).take(MOST_UNPACKED as u64);
    std::io::copy(&mut unpacked, &mut std::io::sink()).is_ok()
}

struct PageReader {
    document: Arc<Document>,
    /// The objects that are known to be sound.
    checked: HashSet<ObjectId>,
    /// The bytes of drawing operations so far.
    unpacked: usize,
}

impl PageReader {
    /// Checks that all that an object leads to is there, and is whole.
    fn check(&mut self, object: &Object) -> Result<(), Damage> {
        let mut waiting = vec![object];
        while let Some(object) = waiting.pop() {
            match object {
                Object::Reference(id) if self.checked.insert(*id) => {
                    // In PDF, a reference to an object that the file never had stands for nothing.
                    let is_listed = matches!(
                        self.document.reference_table.get(id.0),
                        Some(XrefEntry::Normal { .. } | XrefEntry::Compressed { .. })
                    );
                    match self.document.objects.get(id) {
                        None if is_listed => return Err(format!("its object {} is missing", id.0)),
                        found => waiting.extend(found),
                    }
                }
                Object::Stream(stream) if !is_whole(stream) => {
                    return Err("a part of it cannot be unpacked".to_owned());
                }
                Object::Array(items) => waiting.extend(items),
                Object::Dictionary(dict) | Object::Stream(Stream { dict, .. }) => {
                    waiting.extend(dict.iter().map(|(_, item)| item));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A page's drawing operations, uncompressed.
    fn content(&mut self, id: ObjectId) -> lopdf::Result<Vec<u8>> {
        let mut content = Vec::new();
        for part in self.document.get_page_contents(id) {
            let stream = self.document.get_object(part)?.as_stream()?;
            let room = MOST_UNPACKED.saturating_sub(self.unpacked + content.len());
            if stream.dict.has(b"Filter") {
                content.extend(stream.decompressed_content_with_limit(room)?);
            } else {
                content.extend_from_slice(&stream.content);
            }
            content.push(b'\n');
        }
        self.unpacked += content.len();
        Ok(content)
    }

    fn page(&mut self, id: ObjectId, digest: Digest) -> Result<ImportedPage, Damage> {
        let document = Arc::clone(&self.document);
        let page = document.get_dictionary(id).map_err(|error| error.to_string())?;
        let shown = shown_box(&document, page).ok_or("it has no size")?;

        let mut attributes = Dictionary::new();
        let corners = [shown.left(), shown.top(), shown.right(), shown.bottom()];
        attributes.set("BBox", corners.map(Object::from).to_vec());
        for key in ["Resources", "Group"] {
            if let Some(value) = inherited(&document, page, key.as_bytes()) {
                self.check(value)?;
                attributes.set(key, value.clone());
            }
        }
        self.check(page.get(b"Contents").unwrap_or(&Object::Null))?;
        let content = self.content(id).map_err(|error| error.to_string())?;

        let turned = turn_of(&document, page);
        let has_size = |bounds: &Rect| bounds.width().min(bounds.height()) >= SHORTEST_SIDE_MM;
        let bounds = shown.transform(turned).filter(has_size);
        let bounds = bounds.ok_or("it has no size")?;
        Ok(ImportedPage {
            digest,
            content,
            attributes,
            size: Size::mm(bounds.width().into(), bounds.height().into()),
            upright: turned.post_translate(-bounds.x(), -bounds.y()),
            document,
        })
    }
}
