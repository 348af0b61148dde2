//! The keys as a JSON Schema, in draft 7, which TOML editors read.

use serde_json::{Map, Value, json};

use super::game::ROOT;
use super::key::{Keys, TableKey, ValueType};

/// The JSON Schema of a game file.
pub fn schema() -> Value {
    let mut schema = table_schema(ROOT);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "A deckpress game".into();
    schema
}

/// The schema of a table that has these keys and no others.
fn table_schema(keys: Keys) -> Value {
    let mut properties = Map::new();
    let mut translations = Map::new();
    let mut required = Vec::new();
    for key in keys.to_vec() {
        properties.insert(key.name.to_owned(), key_schema(&key));
        if key.is_translated {
            let pattern = format!("^{}_[A-Za-z]{{2,3}}([-_][A-Za-z0-9]+)*$", key.name);
            translations.insert(pattern, value_schema(&key.value_type));
        }
        if key.is_required {
            required.push(key.name);
        }
    }
    let mut schema = json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    });
    if !translations.is_empty() {
        schema["patternProperties"] = translations.into();
    }
    schema
}

fn key_schema(key: &TableKey) -> Value {
    let mut schema = value_schema(&key.value_type);
    schema["description"] = match key.default {
        Some(default) => format!("{} The default is {}.", key.description, default()).into(),
        None => key.description.into(),
    };
    schema
}

fn value_schema(value_type: &ValueType) -> Value {
    match value_type {
        ValueType::Any => json!({}),
        ValueType::Text => json!({ "type": "string" }),
        ValueType::Boolean => json!({ "type": "boolean" }),
        ValueType::Number => json!({ "type": "number" }),
        ValueType::Label | ValueType::Length | ValueType::Amount => {
            json!({ "type": ["string", "number"] })
        }
        ValueType::Whole(least, most) => {
            json!({ "type": "integer", "minimum": least, "maximum": most })
        }
        ValueType::Point => {
            let length = value_schema(&ValueType::Length);
            json!({ "type": "array", "items": length, "minItems": 2, "maxItems": 2 })
        }
        ValueType::Word(words) => json!({ "enum": words() }),
        ValueType::NamedSize(names) => {
            json!({ "anyOf": [{ "enum": names() }, value_schema(&ValueType::Length)] })
        }
        ValueType::List(item) => json!({ "type": "array", "items": value_schema(item) }),
        ValueType::OneOrMore(item) => {
            let item = value_schema(item);
            json!({ "anyOf": [item, { "type": "array", "items": item, "minItems": 1 }] })
        }
        ValueType::Table(keys) => table_schema(*keys),
        ValueType::OpenTable(keys) => {
            let mut schema = table_schema(*keys);
            schema["additionalProperties"] = true.into();
            schema
        }
        ValueType::Map(member) => map_schema(value_schema(member)),
        ValueType::NamedTables(keys) => map_schema(table_schema(*keys)),
        ValueType::Either(choices) => {
            let choices: Vec<Value> = choices.iter().map(value_schema).collect();
            json!({ "anyOf": choices })
        }
    }
}

/// The schema of a table with any keys, whose values all meet one schema.
fn map_schema(member: Value) -> Value {
    json!({ "type": "object", "additionalProperties": member })
}
