//! What a PDF tells a viewer or a print shop about how it is to be printed and cut.

use lopdf::{Document, Object, ObjectId, dictionary};

use crate::kit::Kit;
use crate::sheet::Flip;
use crate::units::{Mm, Rect, Size};

/// Asks viewers for true size and the right flip. Some ignore this, so footers have a ruler.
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

/// An area of a page as PDF gives a box: left, bottom, right and top, in points, with y upwards.
fn page_box(area: Rect, page: Size) -> Vec<Object> {
    let points = |length: Mm| Object::Real((length.points() * 1e3).round() / 1e3);
    [area.x, page.height - area.bottom(), area.right(), page.height - area.y].map(points).to_vec()
}

/// Tells a print shop where to cut each page that is one piece and its bleed.
pub fn set_boxes(file: &mut Document, kit: &Kit) -> lopdf::Result<()> {
    let page_ids: Vec<ObjectId> = file.page_iter().collect();
    for (id, page) in page_ids.into_iter().zip(&kit.pages) {
        let Some(trim) = page.trim else { continue };
        let dictionary = file.get_dictionary_mut(id)?;
        dictionary.set("MediaBox", page_box(page.size.at_origin(), page.size));
        dictionary.set("BleedBox", page_box(page.size.at_origin(), page.size));
        dictionary.set("TrimBox", page_box(trim, page.size));
    }
    Ok(())
}
