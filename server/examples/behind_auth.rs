//! Dialogues in an axum router, behind authentication that supplies the principal.

use axum::Router;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{AUTHORIZATION, WWW_AUTHENTICATE};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use dialogue_examples::booking;
use dialogue_server::{Dialogues, Options, Principal, Server};

/// Stands in for the check of a real token.
fn user_of(token: &str) -> Option<&str> {
    token.strip_prefix("demo-token-of-")
}

// ANCHOR: app
async fn authenticate(mut request: Request, next: Next) -> Response {
    let header = request.headers().get(AUTHORIZATION);
    let token = header.and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    let Some(principal) = token.and_then(user_of).map(Principal::new) else {
        return (StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, "Bearer")]).into_response();
    };
    request.extensions_mut().insert(principal);
    next.run(request).await
}

/// A public page, and MCP at `/agents/mcp` for those who are signed in.
pub fn app(dialogues: &Dialogues) -> Router {
    Router::new()
        .route("/", get("Welcome to the agency."))
        .nest("/agents", dialogues.router().layer(from_fn(authenticate)))
}
// ANCHOR_END: app

// ANCHOR: main
#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let server = Server::new("agency", "0.1.0").dialogue(booking::driver());
    let dialogues = server.start(&Options::from_flags(["--ttl", "300"])?)?;

    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    eprintln!(
        "serving MCP at http://{}/agents/mcp",
        listener.local_addr()?
    );
    let serving = axum::serve(listener, app(&dialogues));
    let stop = async move {
        let _ = tokio::signal::ctrl_c().await;
        dialogues.finish().await;
    };
    Ok(serving.with_graceful_shutdown(stop).await?)
}
// ANCHOR_END: main
