//! The server as its users meet it.

mod admission;
mod cases;
mod forms;
mod legacy;
mod limits;
mod mounting;
#[cfg(unix)]
mod operating;
#[cfg(unix)]
mod replicas;
mod support;
mod telemetry;
