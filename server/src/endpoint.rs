//! One Streamable HTTP endpoint: rmcp's transport, with the principal and the limits added.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use axum::http::header::RETRY_AFTER;
use axum::http::{HeaderMap, HeaderName, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use rmcp::transport::streamable_http_server::session::SessionManager;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use crate::{Dialogues, Options};

pub(crate) const SESSION_ID: HeaderName = HeaderName::from_static("mcp-session-id");

/// The most bytes in a request's body, or in a line on stdio.
pub(crate) const MAX_MESSAGE_BYTES: usize = 1 << 20;

/// Who is calling. A state that was sealed for one principal opens for no other.
///
/// Authentication middleware inserts it into the HTTP request's extensions, and the logic reads it
/// from its context.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Principal(pub(crate) String);

impl Principal {
    /// Takes an id that stays the same when the user's token is renewed.
    pub fn new(id: impl Into<String>) -> Self {
        Self(id.into())
    }
}

/// The sessions of pre-2026 clients.
pub(crate) fn sessions(options: &Options) -> Arc<LocalSessionManager> {
    let mut sessions = LocalSessionManager::default();
    sessions.session_config.keep_alive = Some(Duration::from_secs(options.session_idle.into()));
    Arc::new(sessions)
}

impl Dialogues {
    /// Answers one request to an MCP endpoint, whatever its path.
    ///
    /// It checks neither `Host` nor `Origin`; [`router`](Self::router) does.
    pub async fn respond(&self, mut request: Request) -> Response {
        let shared = &self.shared;
        if let Some(name) = &shared.options.principal_header {
            let Some(principal) = sole_value(request.headers(), name) else {
                let reason = format!("This server needs exactly one {name} header.");
                return (StatusCode::UNAUTHORIZED, reason).into_response();
            };
            request.extensions_mut().insert(principal);
        }

        let mut config = StreamableHttpServerConfig::default()
            .disable_allowed_hosts()
            .with_json_response(true)
            .with_max_request_body_bytes(MAX_MESSAGE_BYTES);
        // A session's idle stream ends with the server, while a call in flight gets to finish.
        if request.method() == Method::GET {
            config.cancellation_token = shared.stopping.clone();
        }
        let handler = self.clone();
        let handler = move || Ok(handler.clone());
        let service = StreamableHttpService::new(handler, shared.sessions.clone(), config);
        let response = service.handle(request).await;

        // Only rmcp can tell which request opens a session, so one too many is closed afterwards.
        let opened = response.headers().get(SESSION_ID);
        if let Some(id) = opened.and_then(|id| id.to_str().ok())
            && shared.sessions.sessions.read().await.len() > shared.options.max_sessions as usize
        {
            let _ = shared.sessions.close_session(&id.into()).await;
            let reason = "This server holds as many sessions as it can. Try again later.";
            tracing::warn!("a session was refused: --max-sessions is reached");
            let headers = [(RETRY_AFTER, "30")];
            return (StatusCode::SERVICE_UNAVAILABLE, headers, reason).into_response();
        }
        response.into_response()
    }
}

/// A second value would mean that the proxy appends to what the client sent.
fn sole_value(headers: &HeaderMap, name: &HeaderName) -> Option<Principal> {
    let mut values = headers.get_all(name).iter();
    let value = values.next().filter(|_| values.next().is_none())?;
    let id = str::from_utf8(value.as_bytes()).ok()?;
    (!id.is_empty()).then(|| Principal::new(id))
}
