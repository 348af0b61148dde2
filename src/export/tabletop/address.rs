//! Where Tabletop Simulator is told to find an export's pictures.

use std::path::{MAIN_SEPARATOR, PathBuf};
use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// The folder that holds the pictures, on this computer or on the web.
#[derive(Clone)]
pub enum Address {
    /// An absolute path.
    Folder(PathBuf),
    /// A URL with no `/` at its end.
    Web(String),
}

impl Address {
    /// The URL of a file in this folder.
    pub(super) fn url_of(&self, file_name: &str) -> String {
        const ESCAPED: &AsciiSet = &CONTROLS.add(b' ');
        match self {
            Address::Folder(folder) => {
                let path = folder.join(file_name).display().to_string();
                file_url(&path.replace(MAIN_SEPARATOR, "/"))
            }
            Address::Web(base) => {
                utf8_percent_encode(&format!("{base}/{file_name}"), ESCAPED).to_string()
            }
        }
    }
}

/// The URL of an absolute path that is written with `/`. Windows has two spellings for a file on
/// another computer, and a prefix for long paths.
fn file_url(path: &str) -> String {
    if let Some(shared) = path.strip_prefix("//?/UNC/") {
        return format!("file://{shared}");
    }
    let path = path.strip_prefix("//?/").unwrap_or(path);
    match path.strip_prefix("//") {
        Some(shared) => format!("file://{shared}"),
        None => format!("file:///{}", path.trim_start_matches('/')),
    }
}

/// Reads `--base-url`. A file's name is added to it, so it may have no query and no fragment.
impl FromStr for Address {
    type Err = String;

    fn from_str(url: &str) -> Result<Address, String> {
        let after_scheme = url.strip_prefix("https://").or(url.strip_prefix("http://"));
        if after_scheme.is_some_and(|rest| !rest.is_empty() && !rest.contains(['?', '#'])) {
            Ok(Address::Web(url.trim_end_matches('/').to_owned()))
        } else {
            Err("give the address of a folder, like https://example.com/my-game".to_owned())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_of_a_path_gives_its_url() {
        for (path, url) in [
            ("/games/a.png", "file:///games/a.png"),
            ("C:/Games/a.png", "file:///C:/Games/a.png"),
            ("//?/C:/Games/a.png", "file:///C:/Games/a.png"),
            ("//nas/games/a.png", "file://nas/games/a.png"),
            ("//?/UNC/nas/games/a.png", "file://nas/games/a.png"),
        ] {
            assert_eq!(file_url(path), url);
        }
    }
}
