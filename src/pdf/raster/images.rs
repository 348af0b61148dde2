//! Bitmaps as ready-compressed image objects, which printpdf passes through untouched.

use std::collections::BTreeMap;

use printpdf::{DictItem, ExternalStream, ExternalXObject, XObject, XObjectId};

use crate::paint::{Bitmap, BitmapColours, Inset};

/// One of the images of a patch, which is known by its index in the plan.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ImageId {
    Patch(usize),
    /// The painting that is laid over a patch.
    Inset(usize),
}

impl ImageId {
    /// The name that pages know the image by.
    pub fn name(self) -> XObjectId {
        XObjectId(match self {
            ImageId::Patch(index) => format!("P{index}"),
            ImageId::Inset(index) => format!("J{index}"),
        })
    }
}

/// A PDF name, such as `/DeviceRGB`.
pub fn name(name: &str) -> DictItem {
    DictItem::Name(name.as_bytes().to_vec())
}

fn dictionary<const N: usize>(entries: [(&str, DictItem); N]) -> BTreeMap<String, DictItem> {
    entries.into_iter().map(|(key, item)| (key.to_owned(), item)).collect()
}

/// Takes the JPEG out of an inset, as an image of its own.
pub fn inset_object(inset: &mut Inset) -> XObject {
    object(Bitmap {
        width: inset.bounds.width() as u32,
        height: inset.bounds.height() as u32,
        colours: BitmapColours::Jpeg(std::mem::take(&mut inset.jpeg)),
        alpha: None,
        inset: None,
    })
}

/// The image of one patch, with its alpha as a soft mask.
pub fn object(bitmap: Bitmap) -> XObject {
    /// Each row names its own PNG filter.
    const PNG_PREDICTOR: i64 = 15;
    let width = DictItem::Int(bitmap.width.into());
    let height = DictItem::Int(bitmap.height.into());
    let image_stream = |content: Vec<u8>, colour_space: DictItem, bits: i64, filter: &str| {
        let dict = dictionary([
            ("Type", name("XObject")),
            ("Subtype", name("Image")),
            ("Width", width.clone()),
            ("Height", height.clone()),
            ("ColorSpace", colour_space),
            ("BitsPerComponent", DictItem::Int(bits)),
            ("Filter", name(filter)),
        ]);
        ExternalStream { dict, content, compress: false }
    };

    let mut image = match bitmap.colours {
        BitmapColours::Jpeg(jpeg) => image_stream(jpeg, name("DeviceRGB"), 8, "DCTDecode"),
        BitmapColours::Flat(colour, zero_bits) => {
            let palette = DictItem::String { data: colour.to_vec(), literal: false };
            let indexed = vec![name("Indexed"), name("DeviceRGB"), DictItem::Int(0), palette];
            image_stream(zero_bits, DictItem::Array(indexed), 1, "FlateDecode")
        }
        BitmapColours::Lossless(rows) => {
            let mut image = image_stream(rows, name("DeviceRGB"), 8, "FlateDecode");
            let map = dictionary([
                ("Predictor", DictItem::Int(PNG_PREDICTOR)),
                ("Colors", DictItem::Int(3)),
                ("Columns", width.clone()),
            ]);
            image.dict.insert("DecodeParms".to_owned(), DictItem::Dict { map });
            image
        }
    };
    if let Some(alpha) = bitmap.alpha {
        let stream = image_stream(alpha, name("DeviceGray"), 8, "FlateDecode");
        image.dict.insert("SMask".to_owned(), DictItem::Stream { stream });
    }
    XObject::External(ExternalXObject { stream: image, width: None, height: None, dpi: None })
}
