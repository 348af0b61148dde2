//! The HTTP server, and the checks that every request must pass.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, HeaderValue, ORIGIN,
};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{HeaderMap, Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::task::spawn_blocking;

use super::routes::{self, Resource};
use super::state::Preview;
use super::workbench::Workbench;
use crate::limits;

/// How long a browser may take to send a request.
const SLOWEST_REQUEST: Duration = Duration::from_secs(25);
/// The header in which the workbench's page sends the secret of this run.
const SECRET_HEADER: &str = "deckpress-secret";
/// The web page runs only its own scripts, and no other site may frame it.
const PAGE_POLICY: &str = "default-src 'self'; frame-ancestors 'none'";
/// A picture from the project may be opened by itself, and must then run nothing.
const SVG_POLICY: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// What the server answers from. `watch` has no workbench.
struct Site {
    preview: Arc<Preview>,
    workbench: Option<Workbench>,
}

/// Answers requests in the background.
pub fn serve(
    listener: TcpListener,
    preview: Arc<Preview>,
    workbench: Option<Workbench>,
) -> io::Result<()> {
    let site = Arc::new(Site { preview, workbench });
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_all().thread_stack_size(limits::STACK_BYTES).build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    std::thread::Builder::new().spawn(move || runtime.block_on(accept(listener, site)))?;
    Ok(())
}

async fn accept(listener: tokio::net::TcpListener, site: Arc<Site>) {
    const AFTER_FAILURE: Duration = Duration::from_millis(50);
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(AFTER_FAILURE).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let site = Arc::clone(&site);
        let service = service_fn(move |request| respond(request, Arc::clone(&site)));
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(SLOWEST_REQUEST)
            .keep_alive(false)
            .serve_connection(TokioIo::new(stream), service);
        // Errors are ignored: a browser that has gone away needs no answer.
        tokio::spawn(connection);
    }
}

async fn respond(
    request: Request<Incoming>,
    site: Arc<Site>,
) -> Result<Response<Full<Bytes>>, Infallible> {
    let (status, resource) = match resource(request, site).await {
        Ok(resource) => (StatusCode::OK, resource),
        Err(status) => (status, Resource::uncached("text/plain", status.to_string().into_bytes())),
    };
    let Resource { content_type, body, is_immutable } = resource;
    let mut response = Response::new(Full::from(body));
    *response.status_mut() = status;
    let caching = if is_immutable { "private, max-age=86400, immutable" } else { "no-store" };
    let policy = if content_type == "image/svg+xml" { SVG_POLICY } else { PAGE_POLICY };
    let headers = response.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    headers.insert(CACHE_CONTROL, HeaderValue::from_static(caching));
    headers.insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(policy));
    headers.insert("cross-origin-resource-policy", HeaderValue::from_static("same-origin"));
    headers.insert("x-content-type-options", HeaderValue::from_static("nosniff"));
    Ok(response)
}

async fn resource(request: Request<Incoming>, site: Arc<Site>) -> Result<Resource, StatusCode> {
    let host = local_host(request.headers()).ok_or(StatusCode::FORBIDDEN)?;
    let target = request.uri().to_string();
    let work = if request.method() == Method::GET {
        spawn_blocking(move || routes::find(&target, &site.preview).ok_or(StatusCode::NOT_FOUND))
    } else {
        let is_edit = request.method() == Method::POST && target == "/edit";
        let workbench = match &site.workbench {
            Some(workbench) if is_edit => workbench.clone(),
            _ => return Err(StatusCode::METHOD_NOT_ALLOWED),
        };
        if !is_from_workbench_page(request.headers(), &host, &workbench) {
            return Err(StatusCode::FORBIDDEN);
        }
        let body = read_body(request.into_body()).await?;
        spawn_blocking(move || {
            let answer = workbench.answer(&body).ok_or(StatusCode::BAD_REQUEST)?;
            Ok(Resource::uncached("application/json", answer.into_bytes()))
        })
    };
    work.await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?
}

/// Whether a request comes from a page of this server that knows the secret of this run.
fn is_from_workbench_page(headers: &HeaderMap, host: &str, workbench: &Workbench) -> bool {
    let origin = only_value(headers, ORIGIN.as_str()).unwrap_or_default();
    let secret = only_value(headers, SECRET_HEADER).unwrap_or_default();
    origin == format!("http://{host}") && workbench.has_secret(secret)
}

async fn read_body(body: Incoming) -> Result<Bytes, StatusCode> {
    if body.size_hint().lower() > limits::REQUEST_BYTES as u64 {
        return Err(StatusCode::PAYLOAD_TOO_LARGE);
    }
    let reading = Limited::new(body, limits::REQUEST_BYTES).collect();
    match tokio::time::timeout(SLOWEST_REQUEST, reading).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(_)) => Err(StatusCode::PAYLOAD_TOO_LARGE),
        Err(_) => Err(StatusCode::REQUEST_TIMEOUT),
    }
}

/// The value of a header that the request has exactly once.
fn only_value<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let [value] = Vec::from_iter(headers.get_all(name))[..] else { return None };
    value.to_str().ok()
}

/// The request's `Host`, if that names this computer.
///
/// Another site can point its own name at this address, and its scripts could then read the
/// preview. Any port will do, since the port may be forwarded.
fn local_host(headers: &HeaderMap) -> Option<String> {
    const LOCAL_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];
    let host = only_value(headers, HOST.as_str())?;
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    LOCAL_NAMES.iter().any(|local| name.eq_ignore_ascii_case(local)).then(|| host.to_owned())
}
