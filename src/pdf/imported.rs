//! Draws pages of another PDF on those of a finished file. Each becomes a form, with its own fonts
//! and pictures.

use std::collections::HashMap;

use lopdf::{Dictionary, Document, Object, ObjectId, Stream};
use resvg::tiny_skia::Transform;

use crate::kit::Kit;
use crate::paint::deflate;
use crate::sheet::{Page, PageItem, PlacedImport};
use crate::units::Mm;

/// Copies objects out of one other file, each once.
#[derive(Default)]
struct Copier {
    /// The id in our file of each object that has been met.
    new_ids: HashMap<ObjectId, ObjectId>,
    /// The objects that have an id, and are still to be copied.
    waiting: Vec<ObjectId>,
}

impl Copier {
    /// The object, with every object that it leads to added to `file`.
    fn copy(&mut self, mut object: Object, source: &Document, file: &mut Document) -> Object {
        self.renumber(&mut object, file);
        while let Some(id) = self.waiting.pop() {
            let mut copy = source.objects.get(&id).cloned().unwrap_or(Object::Null);
            self.renumber(&mut copy, file);
            file.set_object(self.new_ids[&id], copy);
        }
        object
    }

    fn renumber(&mut self, object: &mut Object, file: &mut Document) {
        match object {
            Object::Reference(id) => {
                *id = *self.new_ids.entry(*id).or_insert_with(|| {
                    self.waiting.push(*id);
                    file.new_object_id()
                });
            }
            Object::Array(items) => items.iter_mut().for_each(|item| self.renumber(item, file)),
            Object::Dictionary(dict) | Object::Stream(Stream { dict, .. }) => {
                dict.iter_mut().for_each(|(_, item)| self.renumber(item, file));
            }
            _ => {}
        }
    }

    fn add_form(&mut self, import: &PlacedImport, file: &mut Document) -> lopdf::Result<ObjectId> {
        const ZLIB_LEVEL: u32 = 6;
        let source = &import.page.document;
        let attributes = self.copy(import.page.attributes.clone().into(), source, file);
        let mut form = attributes.as_dict()?.clone();
        form.set("Type", "XObject");
        form.set("Subtype", "Form");
        form.set("Filter", "FlateDecode");
        // Without this, layers that the file hides would print.
        if let Ok(layers) = source.catalog()?.get(b"OCProperties") {
            let layers = self.copy(layers.clone(), source, file);
            file.catalog_mut()?.set("OCProperties", layers);
        }
        Ok(file.add_object(Stream::new(form, deflate(&import.page.content, ZLIB_LEVEL))))
    }
}

/// The operators that draw the form of this name.
fn drawing(import: &PlacedImport, name: &str, page: &Page) -> String {
    let points_per_mm = Mm(1.0).points() as f32;
    let top = page.size.height.points() as f32;
    let onto_page = Transform::from_row(points_per_mm, 0.0, 0.0, -points_per_mm, 0.0, top);
    let Transform { sx, ky, kx, sy, tx, ty } =
        onto_page.pre_concat(import.transform).pre_concat(import.page.upright);
    format!("q {sx} {ky} {kx} {sy} {tx} {ty} cm /{name} Do Q\n")
}

/// A copy of the dictionary under a key, which may be a reference. It is empty if there is none.
fn inner_dictionary(outer: &Dictionary, key: &[u8], file: &Document) -> Dictionary {
    outer.get_deref(key, file).and_then(Object::as_dict).cloned().unwrap_or_default()
}

/// Draws every imported page of the kit, over whatever else its page has.
pub fn add_pages(file: &mut Document, kit: &Kit) -> lopdf::Result<()> {
    let mut copier = Copier::default();
    let page_ids: Vec<ObjectId> = file.page_iter().collect();
    for (page_id, page) in page_ids.into_iter().zip(&kit.pages) {
        for (index, item) in page.items.iter().enumerate() {
            let PageItem::Import(import) = item else { continue };
            let name = format!("Import{index}");
            let form = copier.add_form(import, file)?;
            let mut resources = inner_dictionary(file.get_dictionary(page_id)?, b"Resources", file);
            let mut objects = inner_dictionary(&resources, b"XObject", file);
            objects.set(name.as_str(), form);
            resources.set("XObject", objects);

            let mut stream =
                |text: String| file.add_object(Stream::new(Dictionary::new(), text.into()));
            let save = stream("q\n".to_owned());
            let restore_and_draw = stream(format!("\nQ\n{}", drawing(import, &name, page)));
            let parts = [vec![save], file.get_page_contents(page_id), vec![restore_and_draw]];
            let dictionary = file.get_dictionary_mut(page_id)?;
            dictionary.set("Resources", resources);
            dictionary
                .set("Contents", Vec::from_iter(parts.concat().into_iter().map(Object::from)));
        }
    }
    Ok(())
}
