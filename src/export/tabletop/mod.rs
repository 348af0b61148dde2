//! A saved object for Tabletop Simulator, which holds the whole game.

mod sheets;

use std::path::PathBuf;
use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Map, Value, json};

use super::catalogue::{ExportComponent, ExportPiece};
use super::{Catalogue, Sink, put_picture};
use crate::diag::Fallible;
use crate::game::ComponentKind;
use crate::units::{Mm, Shape, Size};
use sheets::{Pictures, Sheet};

/// One unit of the table, such that a poker card at scale 1 is about true to the rest.
const UNIT: Mm = Mm(29.0);
/// How many units deep each kind of object is at scale 1. They are estimates.
const CARD_DEPTH: f64 = 88.9 / UNIT.0;
const TILE_DEPTH: f64 = 2.0;
const BOARD_DEPTH: f64 = 18.0;
const BAG: Size = Size::mm(80.0, 80.0);
const ROW_WIDTH: Mm = Mm(900.0);
const SPACING: Mm = Mm(30.0);

/// Where the pictures will be found.
#[derive(Clone)]
pub enum Address {
    /// An absolute path.
    Folder(PathBuf),
    Web(String),
}

impl Address {
    fn of(&self, name: &str) -> String {
        const ESCAPED: &AsciiSet = &CONTROLS.add(b' ');
        match self {
            Address::Folder(folder) => {
                let path = folder.join(name).display().to_string();
                format!(
                    "file:///{}",
                    path.replace(std::path::MAIN_SEPARATOR, "/").trim_start_matches('/')
                )
            }
            Address::Web(base) => {
                utf8_percent_encode(&format!("{base}/{name}"), ESCAPED).to_string()
            }
        }
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(url: &str) -> Result<Address, String> {
        let rest = url.strip_prefix("https://").or(url.strip_prefix("http://"));
        match rest.filter(|rest| !rest.is_empty() && !rest.contains(['?', '#'])) {
            Some(_) => Ok(Address::Web(url.trim_end_matches('/').to_owned())),
            None => {
                Err("give the address of a folder, like https://example.com/my-game".to_owned())
            }
        }
    }
}

fn merged(mut object: Value, more: Value) -> Value {
    if let (Some(own), Value::Object(more)) = (object.as_object_mut(), more) {
        own.extend(more);
    }
    object
}

/// The objects so far, which are laid out in rows.
#[derive(Default)]
struct Table {
    objects: Vec<Value>,
    made: u32,
    /// The number of the last sheet. Decks that share one could swap their art when merged.
    sheets: usize,
    left: Mm,
    top: Mm,
    row_depth: Mm,
}

impl Table {
    fn object(&mut self, kind: &str, name: &str, scale: f64, own: Value) -> Value {
        self.made += 1;
        let scale = (scale * 1e4).round() / 1e4;
        let common = json!({
            "Name": kind,
            "GUID": format!("{:06x}", 0xd0_0000 + self.made),
            "Nickname": name,
            "Description": "",
            "Transform": {
                "posX": 0.0, "posY": 1.0, "posZ": 0.0,
                "rotX": 0.0, "rotY": 180.0, "rotZ": 0.0,
                "scaleX": scale, "scaleY": 1.0, "scaleZ": scale,
            },
            "ColorDiffuse": { "r": 1.0, "g": 1.0, "b": 1.0 },
            "Locked": false,
        });
        merged(common, own)
    }

    fn lay(&mut self, mut object: Value, size: Size) {
        if self.left > Mm::ZERO && self.left + size.width > ROW_WIDTH {
            (self.left, self.top) = (Mm::ZERO, self.top + self.row_depth + SPACING);
            self.row_depth = Mm::ZERO;
        }
        let units = |length: Mm| (length / UNIT * 100.0).round() / 100.0;
        object["Transform"]["posX"] = json!(units(self.left + (size.width - ROW_WIDTH) / 2.0));
        object["Transform"]["posZ"] = json!(units(-(self.top + size.height / 2.0)));
        self.objects.push(object);
        self.left += size.width + SPACING;
        self.row_depth = self.row_depth.max(size.height);
    }

    fn deck(&mut self, deck: &ExportComponent, pictures: &Pictures) -> Fallible<()> {
        let drawn = pictures.sheets(deck)?;
        let (first, scale) = (self.sheets + 1, deck.size().height / UNIT / CARD_DEPTH);
        self.sheets += drawn.sheets.len();
        let entry = |number: usize| {
            let Sheet { columns, rows, fronts, backs, has_own_backs } = &drawn.sheets[number];
            let sheet = json!({
                "FaceURL": fronts, "BackURL": backs, "NumWidth": columns, "NumHeight": rows,
                "BackIsHidden": true, "UniqueBack": has_own_backs, "Type": 0,
            });
            ((first + number).to_string(), sheet)
        };
        let mut cards = Vec::new();
        for (item, (sheet, cell)) in deck.pieces.iter().zip(drawn.places.iter().copied()) {
            let own = json!({
                "Description": item.text,
                "CardID": (first + sheet) * 100 + cell,
                "CustomDeck": Map::from_iter([entry(sheet)]),
                "SidewaysCard": false, "Hands": true, "HideWhenFaceDown": true,
            });
            cards.extend(
                (0..item.copies).map(|_| self.object("Card", &item.name, scale, own.clone())),
            );
        }
        // A deck of one card does not load.
        let object = if let [card] = &cards[..] {
            merged(card.clone(), json!({ "Name": "CardCustom" }))
        } else {
            let own = json!({
                "DeckIDs": cards.iter().map(|card| &card["CardID"]).collect::<Vec<_>>(),
                "CustomDeck": (0..drawn.sheets.len()).map(entry).collect::<Map<_, _>>(),
                "SidewaysCard": false, "Hands": false, "HideWhenFaceDown": true,
                "ContainedObjects": cards,
            });
            let mut object = self.object("DeckCustom", &deck.name, scale, own);
            object["Transform"]["rotZ"] = json!(if deck.has_backs() { 180.0 } else { 0.0 });
            object
        };
        self.lay(object, deck.size());
        Ok(())
    }

    /// The copies of one token go in a bag.
    fn token(&mut self, item: &ExportPiece, pictures: &Pictures) -> Fallible<()> {
        let (front, size) = (pictures.single(&item.file_name, &item.front)?, item.front.size);
        let back = item
            .back
            .as_ref()
            .map(|back| pictures.single(&format!("{}_back", item.file_name), back));
        let shape = match item.front.shape {
            Shape::Square => 0,
            Shape::Hex | Shape::HexFlat => 1,
            Shape::Circle => 2,
        };
        let own = json!({ "Description": item.text, "CustomImage": {
            "ImageSecondaryURL": back.transpose()?.unwrap_or_else(|| front.clone()),
            "ImageURL": front, "ImageScalar": 1.0, "WidthScale": 0.0,
            "CustomTile": { "Type": shape, "Thickness": 0.1, "Stackable": true, "Stretch": true },
        }});
        let scale = size.height / UNIT / TILE_DEPTH;
        let tiles: Vec<Value> = (0..item.copies)
            .map(|_| self.object("Custom_Tile", &item.name, scale, own.clone()))
            .collect();
        match &tiles[..] {
            [tile] => self.lay(tile.clone(), size),
            _ => {
                let bag = self.object("Bag", &item.name, 1.0, json!({ "ContainedObjects": tiles }));
                self.lay(bag, BAG);
            }
        }
        Ok(())
    }

    fn board(&mut self, item: &ExportPiece, pictures: &Pictures) -> Fallible<()> {
        let size = item.front.size;
        let own = json!({ "Locked": true, "CustomImage": {
            "ImageURL": pictures.single(&item.file_name, &item.front)?, "ImageSecondaryURL": "",
            "ImageScalar": 1.0, "WidthScale": size.width / size.height,
        }});
        for _ in 0..item.copies {
            let board = self.object(
                "Custom_Board",
                &item.name,
                size.height / UNIT / BOARD_DEPTH,
                own.clone(),
            );
            self.lay(board, size);
        }
        Ok(())
    }
}

/// Writes the pictures, and then `NAME.json` and its thumbnail.
pub fn tabletop(
    catalogue: &Catalogue,
    name: &str,
    address: &Address,
    sink: &dyn Sink,
) -> Fallible<()> {
    let (mut table, pictures) =
        (Table::default(), Pictures { address, sink, dpi: catalogue.print.dpi });
    for group in &catalogue.components {
        match group.kind {
            ComponentKind::Deck => table.deck(group, &pictures)?,
            ComponentKind::Tokens => {
                group.pieces.iter().try_for_each(|item| table.token(item, &pictures))?
            }
            ComponentKind::Board => {
                group.pieces.iter().try_for_each(|item| table.board(item, &pictures))?
            }
            // `Destination::takes` leaves boxes out.
            ComponentKind::Box => {}
        }
    }
    if let Some(first) = catalogue.components.first() {
        put_picture(
            sink,
            &format!("{name}.png"),
            sheets::thumbnail(&first.pieces[0].front).as_deref(),
        )?;
    }
    let saved = json!({
        "SaveName": catalogue.title, "GameMode": "", "Date": "", "Table": "", "Sky": "", "Note": "",
        "Rules": "", "LuaScript": "", "XmlUI": "", "VersionNumber": "", "ObjectStates": table.objects,
    });
    sink.put(&format!("{name}.json"), Ok(format!("{saved:#}\n").as_bytes()))
}
