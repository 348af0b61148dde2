//! Gets the files of `[downloads]` from the web. No other module uses the network.
//!
//! `address` turns a pasted link into one that gives a file, `client` gets it within the limits,
//! and `content` checks that it is what its name says. The command line saves it.

mod address;
mod client;
mod content;
mod failure;

pub use content::is_same_content;

use crate::diag::{Code, Diagnostic, Fallible};
use crate::game::Download;

/// The content of a download. `allows_http` admits addresses that are not encrypted.
pub fn fetch(download: &Download, allows_http: bool) -> Fallible<Vec<u8>> {
    let name = &download.file.value;
    let fetched = address::of_file(&download.address.value, name)
        .and_then(|address| client::get(address, allows_http))
        .and_then(|response| content::check(name, &response).map(|()| response.body));
    fetched.map_err(|failure| {
        Diagnostic::new(
            Code::DownloadFailed,
            format!("cannot download `{name}`: {}", failure.reason),
        )
        .at(&download.address.span)
        .note("nothing was written")
        .hint(failure.cure)
    })
}
