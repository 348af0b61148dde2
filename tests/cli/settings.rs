//! Each print setting is a key, a flag, a part of the schema and a name in templates.
