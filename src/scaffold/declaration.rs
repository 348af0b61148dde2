//! The declaration that suits the values of a field.

use crate::expr::Value;
use crate::game::Component;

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
