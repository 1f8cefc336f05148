//! HTTP: connections, limits and headers.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::Semaphore;

use super::api::{self, Refusal};
use super::assets;
use super::door::Door;
use super::served::Served;
use crate::cli::STACK_BYTES;
use crate::failure::Failure;

const MAX_BODY_BYTES: usize = 256 << 10;
const MAX_HEAD_BYTES: usize = 32 << 10;
const MOST_CONNECTIONS: usize = 512;
/// Each may need a copy of the game's command.
const MOST_CALLS_AT_ONCE: usize = 8;
/// How long a client may take to send a request's head, and then its body.
const PATIENCE: Duration = Duration::from_secs(20);
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Reply = Response<Full<Bytes>>;

struct Site {
    door: Door,
    games: Arc<[Served]>,
}

/// Serves on a thread of its own, which ends only if the system fails it.
pub(super) fn start(
    listener: TcpListener,
    door: Door,
    games: Arc<[Served]>,
) -> Result<JoinHandle<io::Result<()>>, Failure> {
    let start = || {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().max_blocking_threads(MOST_CALLS_AT_ONCE).thread_stack_size(STACK_BYTES);
        let runtime = runtime.build()?;
        listener.set_nonblocking(true)?;
        thread::Builder::new().spawn(move || runtime.block_on(accept(listener, Arc::new(Site { door, games }))))
    };
    start().map_err(|error| Failure::job(format!("cannot start the server: {error}")))
}

async fn accept(listener: TcpListener, site: Arc<Site>) -> io::Result<()> {
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let room = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    loop {
        let place = room.clone().acquire_owned().await.map_err(io::Error::other)?;
        let Ok((stream, _)) = listener.accept().await else {
            // Such as when the system has no file handle to spare, which passes.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let site = site.clone();
        tokio::spawn(async move {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new())
                .header_read_timeout(PATIENCE)
                .max_header_size(MAX_HEAD_BYTES)
                .half_close(true);
            let service = service_fn(|request| respond(site.clone(), request));
            let _ = http.serve_connection(TokioIo::new(stream), service).await;
            drop(place);
        });
    }
}

async fn respond(site: Arc<Site>, request: Request<Incoming>) -> Result<Reply, Infallible> {
    let refuse = |refusal: Refusal| reply(refusal.status, "text/plain; charset=utf-8", refusal.message);
    Ok(route(site, request).await.unwrap_or_else(refuse))
}

async fn route(site: Arc<Site>, request: Request<Incoming>) -> Result<Reply, Refusal> {
    let (head, body) = request.into_parts();
    let (role, path) = site.door.admit(&head.headers, head.uri.path())?;
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    if path.is_empty() {
        // The page's own links are relative, and need the slash after the secret.
        let mut moved = reply(StatusCode::TEMPORARY_REDIRECT, "text/plain", "");
        moved.headers_mut().extend(site.door.path(role).parse::<HeaderValue>().map(|path| (header::LOCATION, path)));
        return Ok(moved);
    }
    if matches!(head.method, Method::GET | Method::HEAD)
        && let Some((media_type, text)) = assets::find(path)
    {
        return Ok(reply(StatusCode::OK, media_type, text));
    }
    let (Method::POST, Some(call)) = (head.method, path.strip_prefix("/api/").map(str::to_owned)) else {
        return Err(Refusal::new(StatusCode::NOT_FOUND, "there is no such page"));
    };
    // No other site can send this type without asking first.
    if !head.headers.get(header::CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"application/json")) {
        return Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "send application/json"));
    }
    let body = tokio::time::timeout(PATIENCE, Limited::new(body, MAX_BODY_BYTES).collect()).await;
    let body = body.map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive"))?;
    let body = body.map_err(|_| too_large())?.to_bytes();
    let answer = tokio::task::spawn_blocking(move || api::answer(&site.games, role, &call, &body)).await;
    let answer = answer.map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error))??;
    Ok(reply(StatusCode::OK, "application/json", answer.to_string()))
}

fn too_large() -> Refusal {
    Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, format!("a request may hold {} KiB", MAX_BODY_BYTES >> 10))
}

fn reply(status: StatusCode, media_type: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Response::new(Full::new(body.into()));
    *reply.status_mut() = status;
    for (name, value) in [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ] {
        reply.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    reply
}
