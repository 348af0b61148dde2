//! Paths from the root, always written with `/`.

use std::path::{Path, PathBuf};

/// The parent of `data/` for `data/NAME.toml` and `data/NAME/game.toml`, else the file's folder.
pub fn implied_root(game_file: &Path) -> PathBuf {
    let is_named = |path: &Path, name: &str| path.file_name().is_some_and(|own| own == name);
    let folder = game_file.parent().unwrap_or(game_file);
    let data = match folder.parent() {
        Some(above) if is_named(game_file, "game.toml") && is_named(above, "data") => above,
        _ => folder,
    };
    data.parent().filter(|_| is_named(data, "data")).unwrap_or(folder).to_owned()
}

pub fn from_root(root: &Path, path: &Path) -> Option<String> {
    let parts: Vec<_> =
        path.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some(parts.join("/"))
}

/// A path as the user would type it: from the current folder, if it lies there.
pub fn shown(path: &Path) -> String {
    let current = std::env::current_dir().and_then(dunce::canonicalize);
    match current.ok().and_then(|current| from_root(&current, path)) {
        Some(relative) if relative.is_empty() => ".".to_owned(),
        Some(relative) => relative,
        None => path.display().to_string(),
    }
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Where `name` leads from `folder`, or `None` if that is outside the root.
pub fn resolve(root: &Path, folder: &str, name: &str) -> Option<String> {
    let name = name.replace('\\', "/");
    let name = name.strip_prefix("file://").unwrap_or(&name);
    let has_scheme_or_drive = name.contains("://") || name.get(1..3) == Some(":/");
    let whole = if name.starts_with('/') || has_scheme_or_drive {
        from_root(root, Path::new(name))?
    } else {
        format!("{folder}/{name}")
    };
    let mut parts = Vec::new();
    for part in whole.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

pub fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// The path as this system spells it.
pub fn full(root: &Path, path: &str) -> PathBuf {
    path.split('/').fold(root.to_owned(), |full, part| full.join(part))
}
