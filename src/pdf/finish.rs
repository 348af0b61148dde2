//! What printpdf cannot write, or writes wrongly or differently each time.

use std::collections::BTreeSet;

use lopdf::{Dictionary, Document, Object, ObjectId, StringFormat, dictionary};

use super::{fonts, images};
use crate::kit::Kit;
use crate::memo::Digest;
use crate::sheet::Flip;
use crate::units::{Mm, Rect};

/// Asks viewers for true size and the right flip. Some ignore this, hence the ruler.
pub fn set_preferences(file: &mut Document, kit: &Kit) -> lopdf::Result<()> {
    let duplex = match kit.flip {
        None => "Simplex",
        Some(Flip::LongEdge) => "DuplexFlipLongEdge",
        Some(Flip::ShortEdge) => "DuplexFlipShortEdge",
    };
    let preferences = dictionary! {
        "PrintScaling" => "None",
        "Duplex" => duplex,
        "PickTrayByPDFSize" => true,
        "DisplayDocTitle" => true,
    };
    let catalog = file.catalog_mut()?;
    catalog.set("ViewerPreferences", preferences);
    catalog.set("PageMode", if catalog.has(b"Outlines") { "UseOutlines" } else { "UseNone" });
    Ok(())
}

/// Tells a print shop where to cut a page that is one piece and its bleed.
pub fn set_boxes(file: &mut Document, kit: &Kit) -> lopdf::Result<()> {
    let ids: Vec<ObjectId> = file.page_iter().collect();
    for (id, page) in ids.into_iter().zip(&kit.pages) {
        let Some(trim) = page.trim else { continue };
        let corners = |area: Rect| {
            let (bottom, top) = (page.size.height - area.bottom(), page.size.height - area.y);
            let points = |length: Mm| Object::Real(((length.points() * 1e3).round() / 1e3) as f32);
            [area.x, bottom, area.right(), top].map(points).to_vec()
        };
        let own = file.get_dictionary_mut(id)?;
        own.set("MediaBox", corners(page.size.at_origin()));
        own.set("BleedBox", corners(page.size.at_origin()));
        own.set("TrimBox", corners(trim));
    }
    Ok(())
}

/// Gives a page only its own pictures, so that printing one page does not load them all.
fn finish_page(
    file: &mut Document,
    id: ObjectId,
    plates: &BTreeSet<usize>,
    all_images: &Dictionary,
    fonts: ObjectId,
) -> lopdf::Result<()> {
    let own = plates
        .iter()
        .map(|plate| images::id(*plate).0)
        .map(|name| Ok((name.clone(), all_images.get(name.as_bytes())?.clone())));
    let resources =
        dictionary! { "Font" => fonts, "XObject" => own.collect::<lopdf::Result<Dictionary>>()? };
    let page = file.get_dictionary_mut(id)?;
    for unwanted in ["TrimBox", "CropBox", "Annots"] {
        page.remove(unwanted.as_bytes());
    }
    let (resources_id, content_id) =
        (page.get(b"Resources")?.as_reference()?, page.get(b"Contents")?.as_reference()?);
    file.set_object(resources_id, resources);
    let content = file.get_object_mut(content_id)?.as_stream_mut()?;
    *content = fonts::compressed(&content.content);
    Ok(())
}

pub fn finish(
    file: &mut Document,
    kit: &Kit,
    plates_by_page: &[BTreeSet<usize>],
    fonts: Dictionary,
) -> lopdf::Result<()> {
    let pages: Vec<ObjectId> = file.page_iter().collect();
    let fonts = file.add_object(fonts);
    if let Some(first) = pages.first() {
        let resources =
            file.get_dictionary(file.get_dictionary(*first)?.get(b"Resources")?.as_reference()?)?;
        let shared: Vec<ObjectId> =
            resources.iter().filter_map(|(_, shared)| shared.as_reference().ok()).collect();
        let all_images = file.get_dictionary(resources.get(b"XObject")?.as_reference()?)?.clone();
        shared.iter().for_each(|id| drop(file.objects.remove(id)));
        pages
            .iter()
            .zip(plates_by_page)
            .try_for_each(|(id, plates)| finish_page(file, *id, plates, &all_images, fonts))?;
    }
    file.version = "1.7".to_owned();

    // No dates and no random identifier, so that equal games give equal bytes.
    let info = dictionary! { "Title" => lopdf::text_string(&kit.title), "Creator" => Object::string_literal(env!("CARGO_PKG_NAME")) };
    file.set_object(file.trailer.get(b"Info")?.as_reference()?, info);
    let streams: Vec<&[u8]> = file
        .objects
        .values()
        .filter_map(|object| Some(&object.as_stream().ok()?.content[..]))
        .collect();
    let identifier =
        Object::String(Digest::of(&streams).to_string().into_bytes(), StringFormat::Literal);
    file.trailer.set("ID", vec![identifier.clone(), identifier]);
    Ok(())
}
