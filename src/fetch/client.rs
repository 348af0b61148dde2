//! Gets what is at an address, within the limits of time, size and redirects.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Instant;

use fluent_uri::{Uri, UriRef};
use ureq::http::{HeaderName, StatusCode, header};
use ureq::tls::TlsConfig;
use ureq::{Agent, Error};

use super::address::encoded;
use super::failure::{Failure, TRY_AGAIN};
use crate::limits;

/// A file that a server has sent in full.
pub struct Response {
    pub body: Vec<u8>,
    /// What the server says that it is, such as `text/csv`, in lower case.
    pub content_type: String,
}

/// Downloads what is at an address. Redirects are followed here and not by ureq, so that each can
/// be refused before anything is sent.
pub fn get(mut address: Uri<String>, allows_http: bool) -> Result<Response, Failure> {
    if !is_https(&address) && !allows_http {
        let cure = "use an https address, or pass --allow-http for a server that you trust";
        return Err(Failure::new("its address is not encrypted", cure));
    }
    let agent = agent();
    let start = Instant::now();
    for _ in 0..=limits::REDIRECTS {
        let time_left = limits::DOWNLOAD_TIME.saturating_sub(start.elapsed());
        let request = agent.get(address.as_str()).config().timeout_global(Some(time_left)).build();
        let mut response = request.call().map_err(failure)?;
        let header = |name: HeaderName| {
            let value = response.headers().get(name)?;
            Some(String::from_utf8_lossy(value.as_bytes()).into_owned())
        };
        if response.status().is_redirection()
            && let Some(location) = header(header::LOCATION)
        {
            address = redirected(&address, &location)?;
            continue;
        }
        check_status(response.status())?;
        let content_type = header(header::CONTENT_TYPE).unwrap_or_default().to_lowercase();
        let body = response.body_mut();
        if body.content_length().is_some_and(|length| length > limits::FILE_BYTES) {
            return Err(too_large());
        }
        let body = body.with_config().limit(limits::FILE_BYTES).read_to_vec().map_err(failure)?;
        return Ok(Response { body, content_type });
    }
    let reason = format!("the server redirects more than {} times", limits::REDIRECTS);
    Err(Failure::private(reason))
}

fn agent() -> Agent {
    #[expect(deprecated, reason = "ring lacks only post-quantum keys, and compiles in seconds")]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography).build())
        .user_agent(concat!("deckpress/", env!("CARGO_PKG_VERSION")))
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_connect(Some(limits::SILENT_SERVER_TIME))
        .timeout_recv_response(Some(limits::SILENT_SERVER_TIME))
        .build()
        .into()
}

fn is_https(address: &Uri<String>) -> bool {
    address.scheme().as_str().eq_ignore_ascii_case("https")
}

/// Where a redirect from `address` leads, if it may be followed.
fn redirected(address: &Uri<String>, location: &str) -> Result<Uri<String>, Failure> {
    let without_fragment = location.split('#').next().unwrap_or_default();
    let target = UriRef::parse(encoded(without_fragment))
        .ok()
        .and_then(|location| location.resolve_against(address).ok())
        .ok_or_else(|| Failure::new("the server redirects to what is no address", TRY_AGAIN))?;
    let stays_http = !is_https(address) && target.scheme().as_str().eq_ignore_ascii_case("http");
    if is_https(&target) || stays_http {
        return Ok(target);
    }
    let reason = "the server redirects to an address that is not https";
    Err(Failure::new(reason, "use a link that stays on https"))
}

fn check_status(status: StatusCode) -> Result<(), Failure> {
    match status {
        StatusCode::OK => Ok(()),
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => {
            Err(Failure::private(format!("it is private ({status})")))
        }
        StatusCode::NOT_FOUND | StatusCode::GONE => Err(Failure::new(
            format!("there is nothing at that address ({status})"),
            "copy the link again, and check that the file is still shared",
        )),
        _ => Err(Failure::new(format!("the server answers {status}"), TRY_AGAIN)),
    }
}

fn too_large() -> Failure {
    let reason = format!("it is larger than {} MB", limits::FILE_BYTES / limits::MEGABYTE);
    Failure::new(reason, "split the workbook, or keep its pictures in files of their own")
}

fn failure(error: Error) -> Failure {
    let reason = match error {
        Error::BodyExceedsLimit(_) => return too_large(),
        Error::Timeout(_) => "the server takes too long".to_owned(),
        Error::Io(error) if is_cut(error.kind()) => "the connection was cut".to_owned(),
        Error::Io(error) => error.to_string(),
        error => error.to_string(),
    };
    Failure::new(reason, TRY_AGAIN)
}

fn is_cut(kind: ErrorKind) -> bool {
    matches!(
        kind,
        ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redirect_never_leaves_https() {
        let follow = |from: &str, location| {
            let from = Uri::parse(from.to_owned()).unwrap();
            redirected(&from, location).ok().map(Uri::into_string)
        };
        assert_eq!(follow("https://a.test/x/y", "../z#top").unwrap(), "https://a.test/z");
        assert_eq!(follow("https://a.test/", "//b.test/z").unwrap(), "https://b.test/z");
        assert_eq!(follow("http://a.test/", "https://b.test/").unwrap(), "https://b.test/");
        for location in ["http://a.test/", "HTTP://a.test/", "file:///cards.csv", "ftp://a.test/"] {
            assert_eq!(follow("https://a.test/", location), None, "{location}");
        }
    }
}
