//! Just enough HTTP for one browser on this computer. No request can name a file.

use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use include_dir::{Dir, include_dir};

use super::Preview;
use super::drawing::Detail;
use crate::limits;
use crate::memo::Digest;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/preview/page");

const MOST_REQUEST_BYTES: usize = 64 << 10;
const MOST_HEADERS: usize = 100;
/// How long a request for news is held, and how long a silent browser is waited for.
const PATIENCE: Duration = Duration::from_secs(25);
/// The page runs only its own scripts, and no other site may frame it or load its pictures.
const SAFETY: &str = "Content-Security-Policy: default-src 'self'; frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\nX-Content-Type-Options: nosniff\r\n";

struct Response {
    status: &'static str,
    kind: &'static str,
    body: Cow<'static, [u8]>,
}

impl Response {
    fn found(kind: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Response {
        Response { status: "200 OK", kind, body: body.into() }
    }

    fn refusal(status: &'static str) -> Response {
        Response { status, kind: "text/plain", body: status.as_bytes().into() }
    }
}

/// Another site can point its own name at this address. Any port will do, since it may be forwarded.
fn is_own_host(host: &str) -> bool {
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|own| name.eq_ignore_ascii_case(own))
}

fn picture(name: &str, detail: Detail, preview: &Preview) -> Option<Response> {
    let digest = Digest::try_from(name.strip_suffix(".png")?.to_owned()).ok()?;
    Some(Response::found("image/png", preview.drawing(digest)?.png(detail)?))
}

fn own_file(name: &str) -> Option<Response> {
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(Response::found(kind, PAGE.get_file(name)?.contents()))
}

fn route(target: &str, preview: &Preview) -> Option<Response> {
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    match path.strip_prefix('/')?.split('/').collect::<Vec<_>>()[..] {
        [""] => own_file("index.html"),
        ["state"] => {
            let known = query.strip_prefix("after=").and_then(|own| own.to_owned().try_into().ok());
            Some(Response::found(
                "application/json",
                preview.state_after(known, PATIENCE).as_bytes().to_vec(),
            ))
        }
        ["pictures", name] => picture(name, Detail::Gallery, preview),
        ["zoomed", name] => picture(name, Detail::Zoomed, preview),
        [name] => own_file(name),
        _ => None,
    }
}

fn respond(request: &httparse::Request, preview: &Preview) -> Response {
    let hosts = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case("host"));
    let hosts: Vec<_> = hosts.map(|header| String::from_utf8_lossy(header.value)).collect();
    match (request.method, &hosts[..]) {
        (Some("GET"), [host]) if is_own_host(host) => request
            .path
            .and_then(|target| route(target, preview))
            .unwrap_or_else(|| Response::refusal("404 Not Found")),
        (Some("GET"), _) => Response::refusal("403 Forbidden"),
        _ => Response::refusal("405 Method Not Allowed"),
    }
}

fn answer(mut stream: TcpStream, preview: &Preview) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let (mut buffer, mut length) = (vec![0; MOST_REQUEST_BYTES], 0);
    let Response { status, kind, body } = loop {
        let read = stream.read(&mut buffer[length..])?;
        length += read;
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&buffer[..length]) {
            Ok(httparse::Status::Complete(_)) => break respond(&request, preview),
            Ok(httparse::Status::Partial) if read > 0 => {}
            _ => break Response::refusal("400 Bad Request"),
        }
    };
    let keep = if kind == "image/png" { "private, max-age=86400, immutable" } else { "no-store" };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\
         Cache-Control: {keep}\r\nConnection: close\r\n{SAFETY}\r\n",
        body.len()
    );
    stream.write_all(&[head.as_bytes(), &body].concat())
}

/// Answers in the background, with a thread for each request.
pub fn serve(listener: TcpListener, preview: Arc<Preview>) {
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let preview = Arc::clone(&preview);
            // A browser that has gone away needs no answer.
            drop(
                thread::Builder::new()
                    .stack_size(limits::STACK_BYTES)
                    .spawn(move || answer(stream, &preview)),
            );
        }
    });
}
