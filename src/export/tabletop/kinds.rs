//! The kinds of object that pieces other than cards become in Tabletop Simulator.

use serde_json::{Value, json};

use crate::face::Face;
use crate::units::{Mm, Shape};

/// The length of one of the table's units, such that a poker card at scale 1 is about true to the
/// other objects.
pub const UNIT: Mm = Mm(29.0);
/// How many units each kind of object measures from top to bottom at scale 1. They are estimates.
const TILE_HEIGHT: f64 = 2.0;
const TOKEN_HEIGHT: f64 = 3.7;
const FIGURINE_HEIGHT: f64 = 2.0;
const DIE_HEIGHT: f64 = 1.0;
/// The heading at which a picture is upright for the player, in degrees.
const UPRIGHT: f64 = 180.0;

/// The thickness of a tile or a token, in the table's units.
const THICKNESS: f64 = 0.1;

// The simulator's numbers for the outlines of tiles, and for a six-sided die.
const SQUARE_TILE: u8 = 0;
const HEX_TILE: u8 = 1;
const ROUND_TILE: u8 = 2;
const ROUNDED_TILE: u8 = 3;
const SIX_SIDED_DIE: u8 = 1;

/// What the copies of one object have in common.
pub struct ObjectKind {
    /// The simulator's name for the kind.
    pub name: &'static str,
    pub scale: f64,
    /// Whether the object's thickness stays the same at any scale.
    pub is_flat: bool,
    /// How the object is turned on the table, in degrees clockwise.
    pub heading: f64,
    pub properties: Value,
}

fn custom_image(front_url: &str, back_url: &str) -> Value {
    json!({
        "ImageSecondaryURL": back_url,
        "ImageURL": front_url,
        "ImageScalar": 1.0,
        "WidthScale": 0.0,
    })
}

/// A flat piece. The simulator's hexagon has a flat top, so the picture of one with a point at the
/// top is turned right, and the object is turned back.
pub fn tile(face: &Face, front_url: &str, back_url: &str) -> ObjectKind {
    let tile_type = match face.shape {
        Shape::Square | Shape::Rounded(Mm::ZERO) => SQUARE_TILE,
        Shape::Hex | Shape::HexFlat => HEX_TILE,
        Shape::Circle => ROUND_TILE,
        Shape::Rounded(_) => ROUNDED_TILE,
        Shape::Polygon(_) => return cut_out_token(face, front_url),
    };
    let is_turned = face.shape == Shape::Hex;
    let picture_height = if is_turned { face.size.width } else { face.size.height };
    let mut image = custom_image(front_url, back_url);
    image["CustomTile"] =
        json!({ "Type": tile_type, "Thickness": THICKNESS, "Stackable": true, "Stretch": true });
    ObjectKind {
        name: "Custom_Tile",
        scale: picture_height / UNIT / TILE_HEIGHT,
        is_flat: true,
        heading: if is_turned { UPRIGHT - 90.0 } else { UPRIGHT },
        properties: json!({ "CustomImage": image }),
    }
}

/// A token whose outline the simulator takes from its picture. It has no back of its own.
fn cut_out_token(face: &Face, url: &str) -> ObjectKind {
    let mut image = custom_image(url, "");
    image["CustomToken"] = json!({
        "Thickness": THICKNESS,
        "MergeDistancePixels": 5.0,
        "StandUp": false,
        "Stackable": true,
    });
    ObjectKind {
        name: "Custom_Token",
        scale: face.size.height / UNIT / TOKEN_HEIGHT,
        is_flat: true,
        heading: UPRIGHT,
        properties: json!({ "CustomImage": image }),
    }
}

/// A board is a locked tile, since the simulator's own board adds a wooden frame.
pub fn board(face: &Face, url: &str) -> ObjectKind {
    let mut board = tile(face, url, url);
    board.properties["Locked"] = json!(true);
    board.properties["CustomImage"]["CustomTile"]["Stackable"] = json!(false);
    board
}

/// A standee, which the simulator gives a round base.
pub fn figurine(face: &Face, front_url: &str, back_url: &str) -> ObjectKind {
    ObjectKind {
        name: "Figurine_Custom",
        scale: face.size.height / UNIT / FIGURINE_HEIGHT,
        is_flat: false,
        heading: UPRIGHT,
        properties: json!({ "CustomImage": custom_image(front_url, back_url) }),
    }
}

/// A six-sided die. Its results are the places of its faces in their list.
pub fn cube(edge: Mm, url: &str) -> ObjectKind {
    /// The turns about x and z that bring each face to the top.
    const TURNS: [(i32, i32); 6] = [(-90, 0), (0, 0), (0, -90), (0, 90), (0, -180), (90, 0)];
    let mut results = Vec::new();
    for ((x, z), value) in TURNS.into_iter().zip(1..) {
        results.push(json!({ "Value": value, "Rotation": { "x": x, "y": 0, "z": z } }));
    }
    let mut image = custom_image(url, "");
    image["CustomDice"] = json!({ "Type": SIX_SIDED_DIE });
    ObjectKind {
        name: "Custom_Dice",
        scale: edge / UNIT / DIE_HEIGHT,
        is_flat: false,
        heading: UPRIGHT,
        properties: json!({ "CustomImage": image, "RotationValues": results }),
    }
}
