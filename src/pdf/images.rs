//! Bitmaps as ready-compressed objects, which printpdf passes through untouched.

use std::collections::BTreeMap;

use printpdf::{DictItem, ExternalStream, ExternalXObject, XObject, XObjectId};

use crate::paint::{Bitmap, Colours};

pub fn id(plate: usize) -> XObjectId {
    XObjectId(format!("P{plate}"))
}

pub fn name(name: &str) -> DictItem {
    DictItem::Name(name.as_bytes().to_vec())
}

fn dictionary<const N: usize>(entries: [(&str, DictItem); N]) -> BTreeMap<String, DictItem> {
    entries.into_iter().map(|(key, item)| (key.to_owned(), item)).collect()
}

pub fn object(bitmap: Bitmap) -> XObject {
    let (width, height) = (DictItem::Int(bitmap.width.into()), DictItem::Int(bitmap.height.into()));
    let stream = |content: Vec<u8>, space: DictItem, bits: i64, filter: &str| {
        let dict = dictionary([
            ("Type", name("XObject")),
            ("Subtype", name("Image")),
            ("Width", width.clone()),
            ("Height", height.clone()),
            ("ColorSpace", space),
            ("BitsPerComponent", DictItem::Int(bits)),
            ("Filter", name(filter)),
        ]);
        ExternalStream { dict, content, compress: false }
    };
    let mut image = match bitmap.colours {
        Colours::Jpeg(jpeg) => stream(jpeg, name("DeviceRGB"), 8, "DCTDecode"),
        Colours::Flat(colour, zeros) => {
            let palette = DictItem::String {
                data: vec![colour.red, colour.green, colour.blue],
                literal: false,
            };
            stream(
                zeros,
                DictItem::Array(vec![
                    name("Indexed"),
                    name("DeviceRGB"),
                    DictItem::Int(0),
                    palette,
                ]),
                1,
                "FlateDecode",
            )
        }
        Colours::Lossless(rows) => {
            let mut image = stream(rows, name("DeviceRGB"), 8, "FlateDecode");
            let map = dictionary([
                ("Predictor", DictItem::Int(15)),
                ("Colors", DictItem::Int(3)),
                ("Columns", width.clone()),
            ]);
            image.dict.insert("DecodeParms".to_owned(), DictItem::Dict { map });
            image
        }
    };
    image.dict.extend(bitmap.alpha.map(|alpha| {
        (
            "SMask".to_owned(),
            DictItem::Stream { stream: stream(alpha, name("DeviceGray"), 8, "FlateDecode") },
        )
    }));
    XObject::External(ExternalXObject { stream: image, width: None, height: None, dpi: None })
}
