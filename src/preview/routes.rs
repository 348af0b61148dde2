//! What the preview's server has at each path. No request can name a file on disk.
//!
//! | Path | Gives |
//! |---|---|
//! | `/`, `/NAME` | a file of the web page, which is compiled into the program |
//! | `/state?after=VERSION` | every game as JSON, once it differs from that version |
//! | `/pictures/DIGEST.png` | a face or a page, for the gallery |
//! | `/zoomed/DIGEST.png` | the same, in more detail |
//! | either, with `?proof` | the same, as a press would print it |
//! | `/files/DIGEST` | a picture or a PDF that the workbench has offered to its page |

use std::borrow::Cow;
use std::time::Duration;

use include_dir::{Dir, include_dir};

use super::drawing::Zoom;
use super::state::Preview;
use crate::memo::Digest;

static WEB_PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/preview/page");

/// How long a request for `/state` is held if nothing changes.
const LONGEST_WAIT_FOR_NEWS: Duration = Duration::from_secs(25);

/// The body of a response, and how the browser is to treat it.
pub struct Resource {
    pub content_type: &'static str,
    pub body: Cow<'static, [u8]>,
    /// Its path always gives the same bytes, so the browser may keep it.
    pub is_immutable: bool,
}

impl Resource {
    /// A resource that the browser must ask for afresh each time.
    pub fn uncached(content_type: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Resource {
        Resource { content_type, body: body.into(), is_immutable: false }
    }
}

/// The resource at a request's path and query, if there is one.
pub fn find(target: &str, preview: &Preview) -> Option<Resource> {
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let segments: Vec<&str> = path.strip_prefix('/')?.split('/').collect();
    match segments[..] {
        [""] => web_page_file("index.html"),
        ["state"] => Some(state(query, preview)),
        ["pictures", name] => picture(name, Zoom::Gallery, query, preview),
        ["zoomed", name] => picture(name, Zoom::CloseUp, query, preview),
        ["files", name] => offered_file(name, preview),
        [_] | ["lib" | "edit", _] => web_page_file(&path[1..]),
        _ => None,
    }
}

fn content_type(name: &str) -> Option<&'static str> {
    let (_, ending) = name.rsplit_once('.')?;
    Some(match ending.to_lowercase().as_str() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "webp" => "image/webp",
        "gif" => "image/gif",
        "pdf" => "application/pdf",
        _ => return None,
    })
}

fn web_page_file(name: &str) -> Option<Resource> {
    Some(Resource::uncached(content_type(name)?, WEB_PAGE.get_file(name)?.contents()))
}

fn offered_file(name: &str, preview: &Preview) -> Option<Resource> {
    let path = preview.offered(parse_digest(name)?)?;
    let content_type = content_type(&path.to_string_lossy())?;
    let bytes = std::fs::read(&path).ok()?;
    Some(Resource::uncached(content_type, bytes))
}

fn state(query: &str, preview: &Preview) -> Resource {
    let known_version = query.strip_prefix("after=").and_then(parse_digest);
    let json = preview.json_after(known_version, LONGEST_WAIT_FOR_NEWS);
    Resource::uncached("application/json", json.as_bytes().to_vec())
}

fn picture(name: &str, zoom: Zoom, query: &str, preview: &Preview) -> Option<Resource> {
    let digest = parse_digest(name.strip_suffix(".png")?)?;
    let drawing = preview.drawing(digest)?;
    let png = if query == "proof" { drawing.proof_png(zoom)? } else { drawing.png(zoom)? };
    Some(Resource { content_type: "image/png", body: png.into(), is_immutable: true })
}

fn parse_digest(text: &str) -> Option<Digest> {
    Digest::try_from(text.to_owned()).ok()
}
