//! Which requests are let in. Any page that the user visits can send one to loopback, and DNS rebinding
//! can give that page our address, so only our own host names and our own origin pass.

use hyper::header::{CONTENT_TYPE, HOST, ORIGIN};
use hyper::{Method, Request, StatusCode};

/// A status, and the reason in words.
pub type Refusal = (StatusCode, String);

pub fn admit<Body>(request: &Request<Body>, port: u16) -> Result<(), Refusal> {
    let header = |name| {
        request
            .headers()
            .get_all(name)
            .iter()
            .map(|value| value.to_str().unwrap_or_default().to_ascii_lowercase())
            .collect::<Vec<_>>()
    };
    let is_ours = |host: &str| {
        let name = host.strip_suffix(&format!(":{port}")).or((port == 80).then_some(host));
        matches!(name, Some("127.0.0.1" | "localhost"))
    };
    let host = match &header(HOST)[..] {
        [host] if is_ours(host) && request.uri().authority().is_none() => host.clone(),
        _ => {
            return Err((
                StatusCode::FORBIDDEN,
                format!("the host must be 127.0.0.1:{port} or localhost:{port}"),
            ));
        }
    };
    if header(ORIGIN).iter().any(|origin| *origin != format!("http://{host}")) {
        return Err((StatusCode::FORBIDDEN, "a page of another origin may not use the workbench".to_owned()));
    }
    // A form cannot send this type, and a script elsewhere must ask first.
    let is_json =
        |kind: &String| kind.split(';').next().is_some_and(|kind| kind.trim() == "application/json");
    if request.method() == Method::POST && !header(CONTENT_TYPE).iter().any(is_json) {
        return Err((StatusCode::UNSUPPORTED_MEDIA_TYPE, "a question must be application/json".to_owned()));
    }
    Ok(())
}
