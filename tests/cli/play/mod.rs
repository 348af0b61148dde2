//! Seeded simulations of the shipped games. They read the shipped data through `list`.

mod tune_it_up;
mod urban_regeneration;

use serde_json::Value;

use crate::support::{Run, repository};

/// The value under a dotted name such as `adds.food`, or null.
fn find<'v>(table: &'v Value, name: &str) -> &'v Value {
    name.split('.').fold(table, |value, key| &value[key])
}

/// An entry, as `list` gives it.
pub struct Piece {
    component: String,
    copies: usize,
    fields: Value,
}

impl Piece {
    /// The number in a field, or 0 if the field is left out.
    fn int(&self, field: &str) -> i64 {
        find(&self.fields, field).as_i64().unwrap_or(0)
    }

    fn text(&self, field: &str) -> &str {
        find(&self.fields, field).as_str().unwrap_or_default()
    }

    fn list(&self, field: &str) -> Vec<&str> {
        find(&self.fields, field)
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect()
    }
}

/// A shipped game's entries and `[vars]`, for one player count.
pub struct Kit {
    pieces: Vec<Piece>,
    vars: Value,
}

impl Kit {
    fn load(game: &str, players: usize) -> Kit {
        let listed = Run::of(
            repository(),
            &["list", game, "--players", &players.to_string(), "--format", "json"],
        )
        .succeeds_quietly()
        .json();
        let piece = |entry: &Value| Piece {
            component: entry["component"].as_str().unwrap().to_owned(),
            copies: entry["copies"].as_u64().unwrap() as usize,
            fields: entry["fields"].clone(),
        };
        let file = std::fs::read_to_string(repository().join("data").join(game).join("game.toml"))
            .unwrap();
        Kit {
            pieces: listed.as_array().unwrap().iter().map(piece).collect(),
            vars: toml::from_str::<Value>(&file).unwrap()["vars"].take(),
        }
    }

    /// A component's pieces, with each one repeated for each of its copies.
    fn pieces(&self, component: &str) -> Vec<&Piece> {
        self.pieces
            .iter()
            .filter(|piece| piece.component == component)
            .flat_map(|piece| std::iter::repeat_n(piece, piece.copies))
            .collect()
    }

    fn var(&self, name: &str) -> i64 {
        find(&self.vars, name).as_i64().unwrap()
    }

    /// A list of numbers in `[vars]`.
    fn vars(&self, name: &str) -> Vec<i64> {
        find(&self.vars, name)
            .as_array()
            .unwrap()
            .iter()
            .map(|number| number.as_i64().unwrap())
            .collect()
    }
}
