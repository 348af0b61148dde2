//! Paths from the root, always written with `/`.

use std::io;
use std::path::{Path, PathBuf};

/// The name of the game file in a game's own folder.
pub const GAME_FILE: &str = "game.toml";

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|file_name| file_name == name)
}

/// The project's root, if `--root` does not give one. It is the parent of `data/` for
/// `data/NAME.toml` and `data/NAME/game.toml`, and else the game file's own folder.
pub fn implied_root(game_file: &Path) -> PathBuf {
    let folder = game_file.parent().unwrap_or(game_file);
    let data_folder = match folder.parent() {
        Some(above) if is_named(game_file, GAME_FILE) && is_named(above, "data") => above,
        _ => folder,
    };
    match data_folder.parent() {
        Some(root) if is_named(data_folder, "data") => root.to_owned(),
        _ => folder.to_owned(),
    }
}

/// A path on disk as a path from the root, or `None` if it lies outside the root.
pub fn from_root(root: &Path, path: &Path) -> Option<String> {
    let relative = path.strip_prefix(root).ok()?;
    let segments: Vec<_> = relative.iter().map(|segment| segment.to_string_lossy()).collect();
    Some(segments.join("/"))
}

/// Like `from_root`, for where a path leads once its links are followed.
///
/// Both paths get the standard library's spelling. `dunce` spells a long path on Windows in another
/// way than a short one, so a deep file would seem to lie outside its root.
pub fn real_from_root(root: &Path, path: &Path) -> io::Result<Option<String>> {
    Ok(from_root(&root.canonicalize()?, &path.canonicalize()?))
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

/// The folder that holds `path`. The root itself is the empty path.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn has_drive(name: &str) -> bool {
    name.get(1..3) == Some(":/")
}

/// The path in a `file:` address: `/art/a.png`, or `C:/art/a.png` for `file:///C:/art/a.png`.
fn without_file_scheme(name: &str) -> &str {
    let Some(path) = name.strip_prefix("file://") else { return name };
    path.strip_prefix('/').filter(|rest| has_drive(rest)).unwrap_or(path)
}

/// Where `name` leads from `folder`, or `None` if that is outside the root.
pub fn resolve(root: &Path, folder: &str, name: &str) -> Option<String> {
    let name = name.replace('\\', "/");
    let name = without_file_scheme(&name);
    let unresolved = if name.starts_with('/') || name.contains("://") || has_drive(name) {
        from_root(root, Path::new(name))?
    } else {
        format!("{folder}/{name}")
    };
    let mut segments = Vec::new();
    for segment in unresolved.split('/') {
        match segment {
            "" | "." => {}
            ".." => {
                segments.pop()?;
            }
            _ => segments.push(segment),
        }
    }
    Some(segments.join("/"))
}

/// The path of `name` in `folder`, which may be the root.
pub fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// A path from the root as a path on disk, spelt as this system spells it.
pub fn full(root: &Path, path: &str) -> PathBuf {
    path.split('/').fold(root.to_owned(), |full, segment| full.join(segment))
}

/// The file and the element's id, in a name such as `sheet.svg#wolf`.
pub fn split_sprite(name: &str) -> Option<(&str, &str)> {
    let (sheet, id) = name.rsplit_once('#')?;
    let (_, ending) = sheet.rsplit_once('.')?;
    matches!(ending.to_lowercase().as_str(), "svg" | "svgz").then_some((sheet, id))
}

/// Whether a name ends as that of a picture does, in a format that can be shown.
pub fn is_picture_name(name: &str) -> bool {
    const ENDINGS: [&str; 7] = ["png", "jpg", "jpeg", "webp", "gif", "svg", "svgz"];
    let file = split_sprite(name).map_or(name, |(sheet, _)| sheet);
    let ending = file.trim().rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
    ending.is_some_and(|ending| ENDINGS.contains(&ending.as_str()))
}

/// Whether Windows takes a file of this name for a device, whatever its extension.
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split_once('.').map_or(name, |(stem, _)| stem);
    let name = stem.trim_end().to_lowercase();
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    let is_one_figure =
        |text: &str| text.chars().count() == 1 && text.chars().all(char::is_numeric);
    matches!(name.as_str(), "con" | "prn" | "aux" | "nul") || port.is_some_and(is_one_figure)
}

/// Whether every system can give a file or a folder this name. Windows forbids some characters,
/// reads what follows a colon as a hidden part of another file, and drops a last dot or space.
pub fn is_portable_name(name: &str) -> bool {
    let is_forbidden = |c: char| c.is_ascii_control() || "<>:\"|?*".contains(c);
    !name.contains(is_forbidden) && !name.ends_with(['.', ' ']) && !is_device_name(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_address_keeps_its_drive_or_its_first_slash() {
        assert_eq!(without_file_scheme("file:///C:/Games/a.png"), "C:/Games/a.png");
        assert_eq!(without_file_scheme("file:///games/a.png"), "/games/a.png");
        assert_eq!(without_file_scheme("art/a.png"), "art/a.png");
    }
}
