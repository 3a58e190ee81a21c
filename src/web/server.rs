//! HTTP: the page's files, the limits on a request, and a thread for each question.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;

use super::Settings;
use super::guard::{self, Refusal};
use crate::api::{Control, workbench};

const MOST_BODY_BYTES: usize = 1 << 20;
const MOST_HEAD_BYTES: usize = 1 << 16;
/// For the head of a request to arrive, and again for its body.
const PATIENCE: Duration = Duration::from_secs(10);
/// Further questions wait for a thread, within their time limit.
const MOST_QUESTIONS: usize = 32;
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const JSON: &str = "application/json";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! assets {
    ($($name:literal),*) => { [$((concat!("/", $name), include_str!(concat!("assets/", $name)))),*] };
}

/// The type and the content of the file at a path.
fn file(path: &str) -> Option<(&'static str, &'static str)> {
    #[rustfmt::skip]
    let assets = assets!(
        "analyse.js", "api.js", "backend.js", "board.css", "board.js", "book.js", "chosen.js", "codemirror.js",
        "completion.js", "dom.js", "editor.js", "entries.js", "fields.js", "fog.js", "hints.js",
        "hits.js", "keys.js", "library.js", "main.js", "marking.js", "marks.js", "migrate.js",
        "play.js", "position.js", "puzzle.js", "regions.js", "search.js", "selection.js", "set.js",
        "sets.js", "share.js", "shelf.js", "store.js", "strokes.js", "suggestions.js", "survey.js", "told.js",
        "toolbox.js", "tools.js", "values.js", "walk.js", "workbench.css"
    );
    match path {
        "/" => Some(("text/html; charset=utf-8", include_str!("assets/index.html"))),
        "/base.css" => Some((CSS, workbench::BASE_STYLE)),
        _ => {
            let (_, content) = assets.into_iter().find(|(name, _)| *name == path)?;
            Some((if path.ends_with(".css") { CSS } else { SCRIPT }, content))
        }
    }
}

/// Serves until the process ends.
pub fn serve(listener: std::net::TcpListener, settings: Settings) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(MOST_QUESTIONS)
        .thread_stack_size(settings.stack_bytes)
        .build()?;
    runtime.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                // Out of descriptors, most likely, until some connection times out.
                tokio::time::sleep(PATIENCE / 100).await;
                continue;
            };
            _ = stream.set_nodelay(true);
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_header_size(MOST_HEAD_BYTES);
            tokio::spawn(http.serve_connection(
                TokioIo::new(stream),
                service_fn(move |request| respond(request, settings)),
            ));
        }
    })
}

async fn respond(
    request: Request<Incoming>,
    settings: Settings,
) -> Result<Response<Full<Bytes>>, Infallible> {
    let (status, kind, content) = match route(request, settings).await {
        Ok((kind, content)) => (StatusCode::OK, kind, content),
        Err((status, reason)) => {
            (status, JSON, serde_json::json!({"status": "error", "reason": reason}).to_string().into())
        }
    };
    let response = Response::builder()
        .status(status)
        .header(CONTENT_TYPE, kind)
        .header(CONTENT_SECURITY_POLICY, POLICY)
        .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(CACHE_CONTROL, "no-store");
    Ok(response.body(Full::new(content)).expect("the headers are valid"))
}

async fn route(request: Request<Incoming>, settings: Settings) -> Result<(&'static str, Bytes), Refusal> {
    guard::admit(&request, settings.port)?;
    match (request.method(), request.uri().path(), file(request.uri().path())) {
        (&Method::GET | &Method::HEAD, _, Some((kind, content))) => Ok((kind, content.into())),
        (&Method::GET | &Method::HEAD, "/variants", _) => Ok((JSON, workbench::variants().into())),
        (&Method::POST, "/ask", _) => {
            Ok((JSON, ask(read(request.into_body()).await?, settings).await?.into()))
        }
        (_, "/ask" | "/variants", _) | (_, _, Some(_)) => {
            Err((StatusCode::METHOD_NOT_ALLOWED, "this path does not take that method".to_owned()))
        }
        _ => Err((StatusCode::NOT_FOUND, "there is no such page".to_owned())),
    }
}

async fn read(body: Incoming) -> Result<Bytes, Refusal> {
    let too_large = || {
        (
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("the request is larger than the limit of {MOST_BODY_BYTES} bytes"),
        )
    };
    if body.size_hint().lower() > MOST_BODY_BYTES as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(PATIENCE, Limited::new(body, MOST_BODY_BYTES).collect()).await {
        Ok(Ok(collected)) => Ok(collected.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err((StatusCode::BAD_REQUEST, error.to_string())),
        Err(_) => Err((
            StatusCode::REQUEST_TIMEOUT,
            format!("the request did not arrive within {} s", PATIENCE.as_secs()),
        )),
    }
}

/// Tells a question's thread that nobody waits for it any more.
struct Waiter(Arc<AtomicBool>);

impl Drop for Waiter {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

async fn ask(body: Bytes, settings: Settings) -> Result<String, Refusal> {
    let (waiter, start) = (Waiter(Arc::default()), Instant::now());
    let is_abandoned = Arc::clone(&waiter.0);
    let work = move || {
        let request = serde_json::from_slice(&body)
            .map_err(|error| (StatusCode::BAD_REQUEST, format!("this is not a question: {error}")))?;
        let stop = || is_abandoned.load(Ordering::Relaxed) || start.elapsed() >= settings.timeout;
        let reason = || format!("not finished within {} s", settings.timeout.as_secs_f64());
        Ok(workbench::answer(
            &request,
            &Control::new().stop_when(&stop).stopped_because(&reason).with_simd(settings.simd),
        ))
    };
    let failure = |_| {
        (
            StatusCode::INTERNAL_SERVER_ERROR,
            "coverset failed on this question; the terminal has the details".to_owned(),
        )
    };
    tokio::task::spawn_blocking(work).await.map_err(failure)?
}
