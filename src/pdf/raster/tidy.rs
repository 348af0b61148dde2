//! Mends what printpdf writes wastefully, or differently each time.

use std::collections::BTreeSet;

use lopdf::{Dictionary, Document, Object, ObjectId, StringFormat, dictionary};

use super::fonts;
use super::images::ImageId;
use crate::memo::Digest;

/// printpdf gives every page every image. This gives each page only the images that it shows,
/// so that printing one page does not load them all. It also compresses each page's content.
pub fn set_page_resources(
    file: &mut Document,
    images_by_page: &[BTreeSet<ImageId>],
    fonts: Dictionary,
) -> lopdf::Result<()> {
    let page_ids: Vec<ObjectId> = file.page_iter().collect();
    let fonts = file.add_object(fonts);
    let Some(first_page) = page_ids.first() else { return Ok(()) };
    let all_images = take_shared_images(file, *first_page)?;

    for (page_id, shown) in page_ids.into_iter().zip(images_by_page) {
        let mut page_images = Dictionary::new();
        for id in shown {
            let name = id.name().0;
            let image = all_images.get(name.as_bytes())?.clone();
            page_images.set(name, image);
        }
        tidy_page(file, page_id, dictionary! { "Font" => fonts, "XObject" => page_images })?;
    }
    Ok(())
}

/// Removes the dictionaries of resources that all pages share, and returns that of the images.
fn take_shared_images(file: &mut Document, any_page: ObjectId) -> lopdf::Result<Dictionary> {
    let resources_id = file.get_dictionary(any_page)?.get(b"Resources")?.as_reference()?;
    let resources = file.get_dictionary(resources_id)?;
    let images = file.get_dictionary(resources.get(b"XObject")?.as_reference()?)?.clone();
    let shared_ids: Vec<ObjectId> =
        resources.iter().filter_map(|(_, shared)| shared.as_reference().ok()).collect();
    for id in shared_ids {
        file.objects.remove(&id);
    }
    Ok(images)
}

fn tidy_page(file: &mut Document, page_id: ObjectId, resources: Dictionary) -> lopdf::Result<()> {
    let page = file.get_dictionary_mut(page_id)?;
    for unwanted in ["TrimBox", "CropBox", "Annots"] {
        page.remove(unwanted.as_bytes());
    }
    let resources_id = page.get(b"Resources")?.as_reference()?;
    let content_id = page.get(b"Contents")?.as_reference()?;
    file.set_object(resources_id, resources);
    let content = file.get_object_mut(content_id)?.as_stream_mut()?;
    *content = fonts::compressed(&content.content);
    Ok(())
}

/// Replaces printpdf's dates and random identifier, so that equal games give equal bytes.
pub fn set_identity(file: &mut Document, title: &str) -> lopdf::Result<()> {
    file.version = "1.7".to_owned();
    let info = dictionary! {
        "Title" => lopdf::text_string(title),
        "Creator" => Object::string_literal(env!("CARGO_PKG_NAME")),
    };
    file.set_object(file.trailer.get(b"Info")?.as_reference()?, info);

    let streams: Vec<&[u8]> = file
        .objects
        .values()
        .filter_map(|object| Some(object.as_stream().ok()?.content.as_slice()))
        .collect();
    let digest = Digest::of(&streams).to_string();
    let identifier = Object::String(digest.into_bytes(), StringFormat::Literal);
    file.trailer.set("ID", vec![identifier.clone(), identifier]);
    Ok(())
}
