//! A saved object for Tabletop Simulator, which holds the whole game.

mod address;
mod cube;
mod kinds;
mod objects;
mod rows;
mod textures;

use serde_json::{Value, json};

pub use address::Address;

use super::catalogue::Catalogue;
use super::sink::Sink;
use crate::diag::Fallible;
use objects::Tabletop;
use textures::TextureWriter;

/// Writes the pictures, and then the thumbnail `NAME.png` and the saved object `NAME.json`.
pub fn write(
    catalogue: &Catalogue,
    name: &str,
    address: &Address,
    sink: &dyn Sink,
) -> Fallible<()> {
    let mut tabletop = Tabletop::new(TextureWriter { address, sink, dpi: catalogue.print.dpi });
    for component in &catalogue.components {
        tabletop.add(component)?;
    }
    if let Some(first) = catalogue.components.first() {
        let thumbnail = textures::thumbnail(&first.pieces[0].front);
        sink.put_picture(&format!("{name}.png"), thumbnail.as_deref())?;
    }
    let saved = saved_object(&catalogue.title, tabletop.into_objects());
    sink.put(&format!("{name}.json"), format!("{saved:#}\n").as_bytes())
}

fn saved_object(title: &str, objects: Vec<Value>) -> Value {
    json!({
        "SaveName": title,
        "GameMode": "",
        "Date": "",
        "Table": "",
        "Sky": "",
        "Note": "",
        "Rules": "",
        "LuaScript": "",
        "XmlUI": "",
        "VersionNumber": "",
        "ObjectStates": objects,
    })
}
