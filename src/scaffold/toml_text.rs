//! Keys, strings, comments and declarations, as they are written in a game file.

use crate::diag::excerpt;
use crate::expr::Value;
use crate::game::Component;

/// A key, quoted if it must be.
pub fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_bare { name.to_owned() } else { string(name) }
}

pub fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// A comment of one line, whatever the text holds.
pub fn comment(text: &str) -> String {
    const MOST_CHARS: usize = 400;
    format!("# {}\n", excerpt(text, MOST_CHARS).replace(char::is_control, " "))
}

/// What declares a field of a component, such as `{ type = "integer", optional = true }`.
pub fn declaration(component: &Component, field: &str) -> String {
    let fields = component.entries.iter().filter_map(|entry| entry.fields.get(field));
    let values: Vec<&Value> = fields.map(|field| &field.value).collect();
    let mut settings = Vec::new();
    if let Some(type_name) = common_type(&values) {
        settings.push(format!("type = \"{type_name}\""));
    }
    if values.len() < component.entries.len() {
        settings.push("optional = true".to_owned());
    }
    if settings.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", settings.join(", ")) }
}

/// The narrowest type of field that admits all of the values, if there is one.
fn common_type(values: &[&Value]) -> Option<&'static str> {
    let all = |test: fn(&Value) -> bool| values.iter().all(|value| test(value));
    if values.is_empty() {
        None
    } else if all(Value::is_string) {
        Some("text")
    } else if all(|value| value.as_i64().is_some()) {
        Some("integer")
    } else if all(Value::is_number) {
        Some("number")
    } else if all(Value::is_bool) {
        Some("boolean")
    } else if all(Value::is_array) {
        Some("list")
    } else if all(Value::is_map) {
        Some("table")
    } else {
        None
    }
}
