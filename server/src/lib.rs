//! Serves typed dialogues as MCP tools through rmcp, on stdio and Streamable HTTP, to clients of
//! 2026-07-28 and of the revisions before it.
//!
//! A whole server is one expression:
//!
//! ```no_run
//! # fn serve(driver: impl dialogue_runtime::Driver + 'static) -> std::process::ExitCode {
//! dialogue_server::Server::new("travel", "0.1.0").dialogue(driver).run()
//! # }
//! ```
//!
//! [`Server::start`] gives the [`Dialogues`] instead, to mount beside other tools or in an axum
//! router. Every rule about answers lives in `dialogue-runtime`; this crate only carries them.

mod admission;
mod dialogues;
mod endpoint;
mod error;
mod host;
mod ledger;
mod legacy;
mod logging;
mod options;
mod round;
mod server;
#[cfg(feature = "telemetry")]
mod telemetry;
mod transport;
mod wire;

pub use dialogues::Dialogues;
pub use endpoint::Principal;
pub use error::Error;
#[cfg(feature = "redis")]
pub use ledger::RedisLedger;
pub use options::Options;
pub use server::Server;
#[cfg(feature = "telemetry")]
pub use telemetry::Telemetry;

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The extension that a server declares, and the key in a tool's `_meta` that holds its contract.
pub const CONTRACT_EXTENSION: &str = "typed-dialogues/contract";

/// rustls has no cryptography until one is chosen. A program's own choice, made earlier, stays.
#[cfg(any(feature = "redis", feature = "telemetry"))]
fn choose_tls_provider() {
    // rustls prefers aws-lc for its post-quantum key exchange, but ring is far quicker to build.
    #[allow(deprecated)]
    let _ = rustls::crypto::ring::default_provider().install_default();
}
