//! Decks, tokens, dice and boards as the JSON objects of Tabletop Simulator.

use serde_json::{Map, Value, json};

use super::kinds::{self, ObjectKind, UNIT};
use super::rows::TableRows;
use super::textures::{CardAtlas, TextureWriter};
use crate::diag::Fallible;
use crate::export::catalogue::{ExportComponent, ExportPiece};
use crate::game::ComponentKind;
use crate::units::{Mm, Size, Solid};

/// How many units a card measures from top to bottom at scale 1. It is an estimate.
const CARD_HEIGHT: f64 = 88.9 / UNIT.0;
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
                    self.add_token(token, component.is_standee)?;
                }
            }
            ComponentKind::Dice => self.add_dice(component)?,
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

    /// If a token has several copies, they go in a bag.
    fn add_token(&mut self, token: &ExportPiece, is_standee: bool) -> Fallible<()> {
        let write = |name: &str, face| {
            if is_standee {
                self.textures.write_face(name, face)
            } else {
                self.textures.write_tile(name, face)
            }
        };
        let front_url = write(&token.file_name, &token.front)?;
        let back_url = match &token.back {
            Some(back) => write(&format!("{}_back", token.file_name), back)?,
            None => front_url.clone(),
        };
        let mut kind = if is_standee {
            kinds::figurine(&token.front, &front_url, &back_url)
        } else {
            kinds::tile(&token.front, &front_url, &back_url)
        };
        kind.properties["Description"] = json!(token.text);
        let copies = (0..token.copies).map(|_| self.object_of(&kind, &token.name)).collect();
        self.lay_together(copies, &token.name, token.front.size);
        Ok(())
    }

    /// A cube is a die that rolls. Any other solid is a bag of its faces, to draw one from.
    fn add_dice(&mut self, component: &ExportComponent) -> Fallible<()> {
        let Some((die, whole)) = &component.die else { return Ok(()) };
        let name = &component.name;
        if die.solid == Solid::Cube {
            let url = self.textures.write_cube(&component.file_name, &whole.faces)?;
            let kind = kinds::cube(die.edge, &url);
            for _ in 0..whole.copies {
                let object = self.object_of(&kind, name);
                self.lay(object, component.size());
            }
            return Ok(());
        }
        let mut faces = Vec::new();
        for (face, number) in whole.faces.iter().zip(1..) {
            let url =
                self.textures.write_tile(&format!("{}_{number}", component.file_name), face)?;
            faces.push(kinds::tile(face, &url, &url));
        }
        for _ in 0..whole.copies {
            let tiles = faces.iter().map(|face| self.object_of(face, name)).collect();
            self.lay_together(tiles, name, component.size());
        }
        Ok(())
    }

    fn add_board(&mut self, board: &ExportPiece) -> Fallible<()> {
        let url = self.textures.write_face(&board.file_name, &board.front)?;
        let kind = kinds::board(&board.front, &url);
        for _ in 0..board.copies {
            let object = self.object_of(&kind, &board.name);
            self.lay(object, board.front.size);
        }
        Ok(())
    }

    /// Lays one object on the table, or several in a bag.
    fn lay_together(&mut self, mut objects: Vec<Value>, name: &str, size: Size) {
        if objects.len() == 1 {
            self.lay(objects.remove(0), size);
            return;
        }
        let bag = self.object("Bag", name, 1.0, json!({ "ContainedObjects": objects }));
        self.lay(bag, BAG_SIZE);
    }

    fn object_of(&mut self, kind: &ObjectKind, name: &str) -> Value {
        let mut object = self.object(kind.name, name, kind.scale, kind.properties.clone());
        let transform = &mut object["Transform"];
        transform["rotY"] = json!(kind.heading);
        if !kind.is_flat {
            transform["scaleY"] = transform["scaleX"].clone();
        }
        object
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
