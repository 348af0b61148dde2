//! Just enough HTTP for one browser on this computer: one `GET` request on each connection.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::routes::{self, Resource};
use super::state::Preview;
use crate::limits;

const MOST_REQUEST_BYTES: usize = 64 << 10;
const MOST_HEADERS: usize = 100;
/// How long a browser that neither sends nor receives is waited for.
const SOCKET_TIMEOUT: Duration = Duration::from_secs(25);
/// The web page runs only its own scripts, and no other site may frame it or load its pictures.
const SECURITY_HEADERS: &str = "Content-Security-Policy: default-src 'self'; frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n";

struct Response {
    /// The code and its phrase, such as "200 OK".
    status: &'static str,
    resource: Resource,
}

impl Response {
    /// An error, with its status as its text.
    fn refusal(status: &'static str) -> Response {
        Response { status, resource: Resource::uncached("text/plain", status.as_bytes()) }
    }

    fn to_bytes(&self) -> Vec<u8> {
        let status = self.status;
        let Resource { content_type, body, is_immutable } = &self.resource;
        let length = body.len();
        let caching = if *is_immutable { "private, max-age=86400, immutable" } else { "no-store" };
        let head = format!(
            "HTTP/1.1 {status}\r\n\
             Content-Type: {content_type}\r\n\
             Content-Length: {length}\r\n\
             Cache-Control: {caching}\r\n\
             Connection: close\r\n\
             {SECURITY_HEADERS}\r\n"
        );
        [head.as_bytes(), body].concat()
    }
}

/// Answers requests in the background, with a thread for each.
pub fn serve(listener: TcpListener, preview: Arc<Preview>) {
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let preview = Arc::clone(&preview);
            let thread = thread::Builder::new().stack_size(limits::STACK_BYTES);
            // Errors are ignored: a browser that has gone away needs no answer.
            let _ = thread.spawn(move || serve_connection(stream, &preview));
        }
    });
}

fn serve_connection(mut stream: TcpStream, preview: &Preview) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(SOCKET_TIMEOUT))?;
    stream.set_write_timeout(Some(SOCKET_TIMEOUT))?;
    let response = read_and_respond(&mut stream, preview)?;
    stream.write_all(&response.to_bytes())
}

/// Reads until the request's headers are complete. A request that ends before that, or that
/// overfills the buffer, is a bad one.
fn read_and_respond(stream: &mut TcpStream, preview: &Preview) -> io::Result<Response> {
    let mut buffer = vec![0; MOST_REQUEST_BYTES];
    let mut length = 0;
    loop {
        let bytes_read = stream.read(&mut buffer[length..])?;
        length += bytes_read;
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&buffer[..length]) {
            Ok(httparse::Status::Complete(_)) => return Ok(respond(&request, preview)),
            Ok(httparse::Status::Partial) if bytes_read > 0 => {}
            _ => return Ok(Response::refusal("400 Bad Request")),
        }
    }
}

fn respond(request: &httparse::Request, preview: &Preview) -> Response {
    if request.method != Some("GET") {
        return Response::refusal("405 Method Not Allowed");
    }
    if !is_for_this_computer(request) {
        return Response::refusal("403 Forbidden");
    }
    match request.path.and_then(|target| routes::find(target, preview)) {
        Some(resource) => Response { status: "200 OK", resource },
        None => Response::refusal("404 Not Found"),
    }
}

/// Whether the request has exactly one `Host` header, and it names this computer.
///
/// Another site can point its own name at this address, and its scripts could then read the
/// preview. Any port will do, since the port may be forwarded.
fn is_for_this_computer(request: &httparse::Request) -> bool {
    const LOCAL_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];
    let hosts = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case("host"));
    let [header] = hosts.collect::<Vec<_>>()[..] else { return false };
    let host = String::from_utf8_lossy(header.value);
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => &host,
    };
    LOCAL_NAMES.iter().any(|local| name.eq_ignore_ascii_case(local))
}
