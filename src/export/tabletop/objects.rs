//! Decks, tokens and boards as the JSON objects of Tabletop Simulator.

use serde_json::{Map, Value, json};

use super::rows::TableRows;
use super::textures::{CardAtlas, TextureWriter};
use crate::diag::Fallible;
use crate::export::catalogue::{ExportComponent, ExportPiece};
use crate::game::ComponentKind;
use crate::units::{Mm, Shape, Size};

/// The length of one of the table's units, such that a poker card at scale 1 is about true to the
/// other objects.
const UNIT: Mm = Mm(29.0);
/// How many units each kind of object measures from top to bottom at scale 1. They are estimates.
const CARD_HEIGHT: f64 = 88.9 / UNIT.0;
const TILE_HEIGHT: f64 = 2.0;
const BOARD_HEIGHT: f64 = 18.0;
/// The room that a bag of tokens is given on the table.
const BAG_SIZE: Size = Size::mm(80.0, 80.0);
/// The objects' GUIDs are six hexadecimal figures, which count up from this.
const GUID_BASE: u32 = 0xd0_0000;
/// A card's id is the number of its atlas times this, plus its cell.
const IDS_PER_ATLAS: usize = 100;

/// The virtual table, with the objects that have been laid on it so far.
pub struct Tabletop<'a> {
    textures: TextureWriter<'a>,
    rows: TableRows,
    objects: Vec<Value>,
    /// How many objects have been made, those inside decks and bags too.
    object_count: u32,
    /// Atlases are numbered from 1 through the whole game. If two decks used the same number, they
    /// could swap their art when they are merged.
    atlas_count: usize,
}

impl<'a> Tabletop<'a> {
    pub fn new(textures: TextureWriter<'a>) -> Tabletop<'a> {
        Tabletop {
            textures,
            rows: TableRows::default(),
            objects: Vec::new(),
            object_count: 0,
            atlas_count: 0,
        }
    }

    /// Writes a component's pictures, and lays its pieces on the table.
    pub fn add(&mut self, component: &ExportComponent) -> Fallible<()> {
        match component.kind {
            ComponentKind::Deck => self.add_deck(component)?,
            ComponentKind::Tokens => {
                for token in &component.pieces {
                    self.add_token(token)?;
                }
            }
            ComponentKind::Board => {
                for board in &component.pieces {
                    self.add_board(board)?;
                }
            }
            // `Destination::takes` leaves boxes out.
            ComponentKind::Box | ComponentKind::Table => {}
        }
        Ok(())
    }

    /// The objects that lie on the table, each with whatever it contains.
    pub fn into_objects(self) -> Vec<Value> {
        self.objects
    }

    fn add_deck(&mut self, deck: &ExportComponent) -> Fallible<()> {
        let drawn = self.textures.write_deck(deck)?;
        let first_number = self.atlas_count + 1;
        self.atlas_count += drawn.atlases.len();
        let scale = deck.size().height / UNIT / CARD_HEIGHT;

        let mut cards = Vec::new();
        for (piece, cell) in deck.pieces.iter().zip(&drawn.cells) {
            let atlas_number = first_number + cell.atlas;
            let properties = json!({
                "Description": piece.text,
                "CardID": atlas_number * IDS_PER_ATLAS + cell.index,
                "CustomDeck": custom_deck([&drawn.atlases[cell.atlas]], atlas_number),
                "SidewaysCard": false,
                "Hands": true,
                "HideWhenFaceDown": true,
            });
            for _ in 0..piece.copies {
                cards.push(self.object("Card", &piece.name, scale, properties.clone()));
            }
        }

        // A deck of one card does not load, so that card lies on the table by itself.
        if let [card] = cards.as_slice() {
            let mut card = card.clone();
            card["Name"] = json!("CardCustom");
            self.lay(card, deck.size());
            return Ok(());
        }
        let card_ids: Vec<&Value> = cards.iter().map(|card| &card["CardID"]).collect();
        let properties = json!({
            "DeckIDs": card_ids,
            "CustomDeck": custom_deck(&drawn.atlases, first_number),
            "SidewaysCard": false,
            "Hands": false,
            "HideWhenFaceDown": true,
            "ContainedObjects": cards,
        });
        let mut object = self.object("DeckCustom", &deck.name, scale, properties);
        if deck.has_backs() {
            // Face down.
            object["Transform"]["rotZ"] = json!(180.0);
        }
        self.lay(object, deck.size());
        Ok(())
    }

    /// A token is a tile. If it has several copies, they go in a bag.
    fn add_token(&mut self, token: &ExportPiece) -> Fallible<()> {
        let front_url = self.textures.write_face(&token.file_name, &token.front)?;
        let back_url = match &token.back {
            Some(back) => self.textures.write_face(&format!("{}_back", token.file_name), back)?,
            None => front_url.clone(),
        };
        let properties = json!({
            "Description": token.text,
            "CustomImage": {
                "ImageSecondaryURL": back_url,
                "ImageURL": front_url,
                "ImageScalar": 1.0,
                "WidthScale": 0.0,
                "CustomTile": {
                    "Type": tile_type(token.front.shape),
                    "Thickness": 0.1,
                    "Stackable": true,
                    "Stretch": true,
                },
            },
        });
        let size = token.front.size;
        let scale = size.height / UNIT / TILE_HEIGHT;
        let mut tiles = Vec::new();
        for _ in 0..token.copies {
            tiles.push(self.object("Custom_Tile", &token.name, scale, properties.clone()));
        }
        if let [tile] = tiles.as_slice() {
            self.lay(tile.clone(), size);
        } else {
            let bag = self.object("Bag", &token.name, 1.0, json!({ "ContainedObjects": tiles }));
            self.lay(bag, BAG_SIZE);
        }
        Ok(())
    }

    fn add_board(&mut self, board: &ExportPiece) -> Fallible<()> {
        let url = self.textures.write_face(&board.file_name, &board.front)?;
        let size = board.front.size;
        let properties = json!({
            "Locked": true,
            "CustomImage": {
                "ImageURL": url,
                "ImageSecondaryURL": "",
                "ImageScalar": 1.0,
                "WidthScale": size.width / size.height,
            },
        });
        let scale = size.height / UNIT / BOARD_HEIGHT;
        for _ in 0..board.copies {
            let object = self.object("Custom_Board", &board.name, scale, properties.clone());
            self.lay(object, size);
        }
        Ok(())
    }

    /// A new object with the next GUID. `properties` add to, or replace, those that all objects have.
    fn object(&mut self, kind: &str, name: &str, scale: f64, properties: Value) -> Value {
        self.object_count += 1;
        let scale = (scale * 1e4).round() / 1e4;
        let mut object = json!({
            "Name": kind,
            "GUID": format!("{:06x}", GUID_BASE + self.object_count),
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
        if let Value::Object(common) = &mut object
            && let Value::Object(properties) = properties
        {
            common.extend(properties);
        }
        object
    }

    /// Puts an object in the next free space. The table's Z axis runs up it, away from the player.
    fn lay(&mut self, mut object: Value, size: Size) {
        let centre = self.rows.place(size);
        object["Transform"]["posX"] = json!(in_units(centre.x));
        object["Transform"]["posZ"] = json!(in_units(-centre.y));
        self.objects.push(object);
    }
}

/// A length in the table's units, to two decimals.
fn in_units(length: Mm) -> f64 {
    (length / UNIT * 100.0).round() / 100.0
}

/// The `CustomDeck` of a card or a deck: its atlases by their numbers, from `first_number` up.
fn custom_deck<'a>(
    atlases: impl IntoIterator<Item = &'a CardAtlas>,
    first_number: usize,
) -> Map<String, Value> {
    let mut by_number = Map::new();
    for (number, atlas) in (first_number..).zip(atlases) {
        let properties = json!({
            "FaceURL": atlas.fronts_url,
            "BackURL": atlas.backs_url,
            "NumWidth": atlas.grid.columns,
            "NumHeight": atlas.grid.rows,
            "BackIsHidden": true,
            "UniqueBack": atlas.has_differing_backs,
            "Type": 0,
        });
        by_number.insert(number.to_string(), properties);
    }
    by_number
}

/// The number by which Tabletop Simulator knows a tile of this shape.
fn tile_type(shape: Shape) -> u8 {
    match shape {
        Shape::Square => 0,
        Shape::Hex | Shape::HexFlat => 1,
        Shape::Circle => 2,
    }
}
