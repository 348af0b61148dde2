//! Turns the link that a designer pastes into the address of a file.

use fluent_uri::Uri;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::failure::Failure;

/// What a browser shows as it is in an address, and sends encoded.
const UNSENDABLE: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');
const SHEET_FORMATS: [&str; 4] = ["csv", "tsv", "xlsx", "ods"];

/// An address with whatever cannot be sent encoded.
pub fn encoded(address: &str) -> String {
    utf8_percent_encode(address.trim(), UNSENDABLE).to_string()
}

/// The address at which the pasted link gives a file of the kind that `file_name` ends in.
pub fn of_file(pasted: &str, file_name: &str) -> Result<Uri<String>, Failure> {
    let link = parse(encoded(pasted))?;
    let authority = link.authority().ok_or_else(not_an_address)?;
    let query = link.query().map_or("", |query| query.as_str());
    let mut path_and_query = match Spreadsheet::at(&link) {
        Some(spreadsheet) => spreadsheet.export(file_name)?,
        None if is_dropbox(authority.host()) => format!("{}?{}", link.path(), dropbox_query(query)),
        None => format!("{}?{query}", link.path()),
    };
    if path_and_query.ends_with('?') {
        path_and_query.pop();
    }
    parse(format!("{}://{authority}{path_and_query}", link.scheme().as_str().to_lowercase()))
}

fn parse(address: String) -> Result<Uri<String>, Failure> {
    Uri::parse(address).map_err(|_| not_an_address())
}

fn not_an_address() -> Failure {
    Failure::new("that is no web address", "copy the whole link from the browser")
}

fn is_dropbox(host: &str) -> bool {
    matches!(host.to_lowercase().as_str(), "dropbox.com" | "www.dropbox.com")
}

/// The query of a Dropbox link, changed so that it gives the file and not a page about it.
fn dropbox_query(query: &str) -> String {
    let mut pairs: Vec<&str> = query.split('&').collect();
    pairs.retain(|pair| !pair.is_empty() && !pair.starts_with("dl="));
    pairs.push("dl=1");
    pairs.join("&")
}

/// A link to Google Sheets.
struct Spreadsheet<'a> {
    /// Its id, or the key under which it is published.
    id: &'a str,
    is_published: bool,
    /// The id of the tab that the link was copied on.
    tab: Option<&'a str>,
}

impl<'a> Spreadsheet<'a> {
    /// The spreadsheet that a link shows as a page. A link that exports a file already is none.
    fn at(link: &'a Uri<String>) -> Option<Spreadsheet<'a>> {
        let segments: Vec<&str> = link.path().as_str().split('/').collect();
        let (["", "spreadsheets", "u", _, "d", rest @ ..] | ["", "spreadsheets", "d", rest @ ..]) =
            &segments[..]
        else {
            return None;
        };
        // The fragment follows the tab that is open, while the query may be left from an earlier one.
        let parts =
            [link.fragment().map(|part| part.as_str()), link.query().map(|part| part.as_str())];
        let mut pairs = parts.into_iter().flatten().flat_map(|part| part.split('&'));
        let names_format =
            pairs.clone().any(|pair| pair.starts_with("format=") || pair.starts_with("output="));
        let tab = pairs.find_map(|pair| pair.strip_prefix("gid="));
        match rest {
            [.., "export" | "pub"] if names_format => None,
            ["e", key, ..] => Some(Spreadsheet { id: key, is_published: true, tab }),
            [id, ..] => Some(Spreadsheet { id, is_published: false, tab }),
            [] => None,
        }
    }

    /// The path and the query that give it as a file. A workbook has every tab, and text has one.
    fn export(&self, file_name: &str) -> Result<String, Failure> {
        let ending = file_name.rsplit('.').next().unwrap_or_default().to_lowercase();
        if !SHEET_FORMATS.contains(&ending.as_str()) {
            let reason = format!("Google Sheets gives no .{ending} files");
            return Err(Failure::new(reason, "end the file's name in .xlsx, .ods, .csv or .tsv"));
        }
        let id = self.id;
        let tab = self.tab.filter(|_| matches!(ending.as_str(), "csv" | "tsv"));
        Ok(match (self.is_published, tab) {
            (false, None) => format!("/spreadsheets/d/{id}/export?format={ending}"),
            (false, Some(tab)) => format!("/spreadsheets/d/{id}/export?format={ending}&gid={tab}"),
            (true, None) => format!("/spreadsheets/d/e/{id}/pub?output={ending}"),
            (true, Some(tab)) => {
                format!("/spreadsheets/d/e/{id}/pub?gid={tab}&single=true&output={ending}")
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::of_file;

    fn address(pasted: &str, file: &str) -> String {
        of_file(pasted, file).map_or_else(|failure| failure.reason, |uri| uri.into_string())
    }

    #[test]
    fn a_link_to_a_sheet_becomes_its_export() {
        for (pasted, file, expected) in [
            ("/d/ID/edit?usp=sharing", "a.csv", "/d/ID/export?format=csv"),
            ("/u/1/d/ID/edit?gid=3#gid=77", "a.TSV", "/d/ID/export?format=tsv&gid=77"),
            ("/d/ID/edit#gid=77", "a.xlsx", "/d/ID/export?format=xlsx"),
            ("/d/ID", "a.ods", "/d/ID/export?format=ods"),
            ("/d/ID/gviz/tq?tqx=out:csv&gid=5", "a.csv", "/d/ID/export?format=csv&gid=5"),
            ("/d/e/KEY/pubhtml", "a.csv", "/d/e/KEY/pub?output=csv"),
            ("/d/e/KEY/pubhtml?gid=5", "a.csv", "/d/e/KEY/pub?gid=5&single=true&output=csv"),
            ("/d/ID/export?format=csv&range=A1:C9", "a.csv", "/d/ID/export?format=csv&range=A1:C9"),
        ] {
            let sheets = "https://docs.google.com/spreadsheets";
            assert_eq!(address(&format!("{sheets}{pasted}"), file), format!("{sheets}{expected}"));
        }
    }

    #[test]
    fn other_links_keep_their_meaning() {
        assert_eq!(
            address("https://www.dropbox.com/scl/a.csv?rlkey=K&dl=0", "a.csv"),
            "https://www.dropbox.com/scl/a.csv?rlkey=K&dl=1"
        );
        assert_eq!(
            address(" HTTPS://example.org/Süd 1.png#top", "a.png"),
            "https://example.org/S%C3%BCd%201.png"
        );
    }
}
