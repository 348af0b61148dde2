//! The keys as a JSON Schema, in draft 7, which TOML editors read.

use serde_json::{Map, Value, json};

use super::{Keys, ROOT, Type};

fn table(keys: Keys, is_open: bool) -> Value {
    let all = || keys.iter().copied().flatten();
    let properties = all().map(|key| {
        let mut own = of(&key.kind);
        own["description"] = key.about.into();
        (key.name.to_owned(), own)
    });
    let required: Vec<&str> = all().filter(|key| key.is_required).map(|key| key.name).collect();
    json!({
        "type": "object",
        "properties": properties.collect::<Map<_, _>>(),
        "required": required,
        "additionalProperties": is_open,
    })
}

fn of(kind: &Type) -> Value {
    match kind {
        Type::Any => json!({}),
        Type::Text => json!({ "type": "string" }),
        Type::Boolean => json!({ "type": "boolean" }),
        Type::Number => json!({ "type": "number" }),
        Type::Label | Type::Length | Type::Amount => json!({ "type": ["string", "number"] }),
        Type::Whole(least, most) => json!({ "type": "integer", "minimum": least, "maximum": most }),
        Type::Point => {
            json!({ "type": "array", "items": of(&Type::Length), "minItems": 2, "maxItems": 2 })
        }
        Type::Word(words) => json!({ "enum": words() }),
        Type::Named(names) => json!({ "anyOf": [{ "enum": names() }, of(&Type::Length)] }),
        Type::List(item) => json!({ "type": "array", "items": of(item) }),
        Type::OneOrMore(item) => {
            json!({ "anyOf": [of(item), { "type": "array", "items": of(item), "minItems": 1 }] })
        }
        Type::Table(keys) => table(keys, false),
        Type::Open(keys) => table(keys, true),
        Type::Map(member) => json!({ "type": "object", "additionalProperties": of(member) }),
        Type::Either(kinds) => json!({ "anyOf": kinds.iter().map(of).collect::<Vec<_>>() }),
    }
}

pub fn schema() -> Value {
    let mut whole = table(ROOT, false);
    whole["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    whole["title"] = "A deckpress game".into();
    whole
}
