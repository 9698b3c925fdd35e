//! Which `Host` and `Origin` headers are let in: the defence against DNS rebinding and foreign pages.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, Uri};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use tower_http::cors::{AllowHeaders, CorsLayer};

use crate::Options;
use crate::endpoint::SESSION_ID;

const FORWARDED_HOST: HeaderName = HeaderName::from_static("x-forwarded-host");

/// Puts the checks, and CORS for the allowed origins, in front of every route.
pub(crate) fn guard<S: Clone + Send + Sync + 'static>(
    routes: Router<S>,
    options: &Options,
) -> Router<S> {
    let cors = CorsLayer::new()
        .allow_origin(options.allow_origin.clone())
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .allow_private_network(true)
        .expose_headers([SESSION_ID]);
    let routes = match options.allow_origin.is_empty() {
        true => routes,
        false => routes.layer(cors),
    };
    routes.layer(from_fn_with_state(Arc::new(options.clone()), admit))
}

async fn admit(State(options): State<Arc<Options>>, request: Request, next: Next) -> Response {
    match check(&options, request.uri(), request.headers()) {
        Ok(()) => next.run(request).await,
        Err(reason) => {
            let (host, origin) = (request.headers().get(HOST), request.headers().get(ORIGIN));
            tracing::warn!(?host, ?origin, "{reason}");
            (StatusCode::FORBIDDEN, reason).into_response()
        }
    }
}

fn check(options: &Options, uri: &Uri, headers: &HeaderMap) -> Result<(), &'static str> {
    // HTTP/2 has no `Host` header, and names the host in the URI.
    let host = authority(headers, HOST).or_else(|| uri.authority().cloned());
    let host = host
        .filter(|host| serves(options, host))
        .ok_or("This server does not answer to that Host. Its --allow-host flag admits one.")?;
    let Some(origin) = headers.get(ORIGIN) else {
        return Ok(());
    };
    // A proxy such as `trunk serve` rewrites `Host`, and passes on the one that the page used.
    let mut addressed = [Some(host), authority(headers, FORWARDED_HOST)].into_iter();
    let is_own_page = page_host(origin).is_some_and(|page| {
        serves(options, &page) && addressed.any(|host| host.is_some_and(|host| same(&host, &page)))
    });
    match is_own_page || options.allow_origin.contains(origin) {
        true => Ok(()),
        false => Err("This server does not admit that Origin. Its --allow-origin flag admits one."),
    }
}

fn authority(headers: &HeaderMap, name: HeaderName) -> Option<Authority> {
    headers.get(name)?.as_bytes().try_into().ok()
}

fn page_host(origin: &HeaderValue) -> Option<Authority> {
    let parts = Uri::try_from(origin.as_bytes()).ok()?.into_parts();
    parts.scheme.and(parts.authority)
}

fn serves(options: &Options, host: &Authority) -> bool {
    let matches = |allowed: &Authority| {
        allowed.host().eq_ignore_ascii_case(host.host())
            && allowed.port().is_none_or(|port| host.port() == Some(port))
    };
    is_loopback(host)
        || address(host) == Some(options.host)
        || options.allow_host.iter().any(matches)
}

fn same(left: &Authority, right: &Authority) -> bool {
    left == right || (is_loopback(left) && is_loopback(right) && left.port() == right.port())
}

fn is_loopback(host: &Authority) -> bool {
    host.host().eq_ignore_ascii_case("localhost")
        || address(host).is_some_and(|address| address.is_loopback())
}

fn address(host: &Authority) -> Option<IpAddr> {
    host.host().trim_matches(['[', ']']).parse().ok()
}
