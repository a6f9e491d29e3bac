//! Turns away every request but the page's own.
//!
//! Any page in the browser can send requests to this machine, and one whose name has been made to
//! lead here can read the answers. Neither has the token, and the second gives its own name as the host.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;

/// The port is not compared, since an editor may forward another to it.
const HOSTS: [&str; 2] = ["127.0.0.1", "localhost"];

/// No script runs but the page's files, whatever a story prints.
const POLICY: &str =
    "default-src 'self'; style-src-attr 'unsafe-inline'; base-uri 'none'; form-action 'none'";

pub(super) async fn guard(State(token): State<Arc<str>>, request: Request, next: Next) -> Response {
    let mut response = match refusal(request.uri().path(), request.headers(), &token) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn refusal(path: &str, headers: &HeaderMap, token: &str) -> Option<&'static str> {
    let host = headers.get(header::HOST).and_then(|it| it.to_str().ok()).unwrap_or_default();
    let is_own = |it: Authority| {
        !host.contains('@') && HOSTS.iter().any(|own| it.host().eq_ignore_ascii_case(own))
    };
    let given = path.split('/').nth(1).unwrap_or_default();
    if !host.parse().is_ok_and(is_own) {
        Some("The workbench answers only at 127.0.0.1 and localhost.")
    } else if !bool::from(given.as_bytes().ct_eq(token.as_bytes())) {
        Some("This is not the workbench's address. Open the one that `rejoinder serve` printed.")
    } else if headers.get(header::ORIGIN).is_some_and(|origin| *origin != format!("http://{host}"))
    {
        Some("The workbench answers only its own page.")
    } else {
        None
    }
}
