//! Gathers dialogues and settings, and starts serving them.

use std::collections::HashSet;
use std::env::{self, VarError};
use std::process::ExitCode;
use std::sync::Arc;

use axum::Router;
use clap::{Args, Command, FromArgMatches};
use dialogue_runtime::{Driver, Engine, Keys, Ledger, MemoryLedger};
use rmcp::model::{Implementation, ServerCapabilities, ServerConfig};

use crate::host::SystemHost;
use crate::{CONTRACT_EXTENSION, Dialogues, Error, Options, logging, transport};

const KEYS_VARIABLE: &str = "DIALOGUE_KEYS";

const AFTER_HELP: &str = "\
DIALOGUE_KEYS holds the secrets that seal state: comma-separated, 32 bytes or more each. The first
seals, and all open. Without it, dialogues in flight end with the process.";

/// A server before it starts.
#[must_use]
pub struct Server {
    name: &'static str,
    version: &'static str,
    instructions: Option<String>,
    publishes_contracts: bool,
    drivers: Vec<Arc<dyn Driver>>,
    keys: Option<Keys>,
    ledger: Option<Arc<dyn Ledger>>,
}

impl Server {
    /// A server with the name and version that clients see.
    pub fn new(name: &'static str, version: &'static str) -> Self {
        Self {
            name,
            version,
            instructions: None,
            publishes_contracts: true,
            drivers: Vec::new(),
            keys: None,
            ledger: None,
        }
    }

    /// Adds a dialogue as a tool.
    pub fn dialogue(mut self, driver: impl Driver + 'static) -> Self {
        self.drivers.push(Arc::new(driver));
        self
    }

    /// Tells clients how to use the server.
    pub fn instructions(mut self, text: impl Into<String>) -> Self {
        self.instructions = Some(text.into());
        self
    }

    /// Whether each tool's `_meta` holds its contract, as it does by default.
    pub fn publish_contracts(mut self, publish: bool) -> Self {
        self.publishes_contracts = publish;
        self
    }

    /// Seals state with these keys, in place of `DIALOGUE_KEYS`.
    pub fn keys(mut self, keys: Keys) -> Self {
        self.keys = Some(keys);
        self
    }

    /// Records `once` rounds in this ledger, unless `--ledger` names another.
    pub fn ledger(mut self, ledger: impl Ledger + 'static) -> Self {
        self.ledger = Some(Arc::new(ledger));
        self
    }

    /// Reads the command line, starts tokio and the log, and serves until told to stop.
    pub fn run(self) -> ExitCode {
        let flags = Options::augment_args(Command::new(self.name))
            .version(self.version)
            .about("An MCP server")
            .after_help(AFTER_HELP)
            .get_matches();
        let options = Options::from_arg_matches(&flags).unwrap_or_else(|error| error.exit());
        match self.run_with(&options, |_| Router::new()) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                eprintln!("error: {error}");
                ExitCode::from(2)
            }
        }
    }

    /// Like [`run`](Self::run), with flags that are parsed already and more routes beside `/mcp`.
    /// The `Host` and `Origin` checks cover those routes too.
    pub fn run_with(
        self,
        options: &Options,
        routes: impl FnOnce(&Dialogues) -> Router,
    ) -> Result<(), Error> {
        let _log = logging::start(self.name, options.log_format)?;
        let runtime = tokio::runtime::Runtime::new();
        let runtime = runtime.map_err(|error| Error::cannot("start tokio", error))?;
        let served = runtime.block_on(async {
            let dialogues = self.start(options)?;
            match options.stdio {
                true => transport::stdio(&dialogues).await,
                false => transport::http(&dialogues, routes(&dialogues)).await,
            }
        });
        // A read of standard input cannot be interrupted, so it is not waited for.
        runtime.shutdown_background();
        served
    }

    /// Checks the settings, and gives the dialogues to mount in a server of your own.
    pub fn start(self, options: &Options) -> Result<Dialogues, Error> {
        let mut names = HashSet::new();
        let mut dialogues = self.drivers.iter().map(|driver| driver.dialogue());
        if let Some(twin) = dialogues.find(|dialogue| !names.insert(&dialogue.tool.name)) {
            let name = &twin.tool.name;
            return Err(Error::new(format!("two dialogues are the tool `{name}`")));
        }
        let engine = self.engine(options)?;
        Ok(Dialogues::new(self.info(), engine, options, self.drivers))
    }

    fn engine(&self, options: &Options) -> Result<Engine, Error> {
        let keys = match &self.keys {
            Some(keys) => Some(keys.clone()),
            None => keys_from_environment()?,
        };
        let once = self.drivers.iter().find(|d| d.dialogue().has_once());
        let ledger = match (&options.ledger, &self.ledger, once) {
            (Some(address), ..) => address.open()?,
            (None, Some(ledger), _) => ledger.clone(),
            (None, None, Some(driver)) if keys.is_some() => {
                return Err(Error::new(format!(
                    "`{}` has a `once` round, and with {KEYS_VARIABLE} set its state outlives this \
                     process, so a ledger must be named: `--ledger redis://HOST` holds across \
                     replicas and restarts, and `--ledger memory` within this process alone",
                    driver.dialogue().tool.name
                )));
            }
            (None, None, _) => Arc::new(MemoryLedger::new()),
        };
        let keys = keys.unwrap_or_else(|| {
            tracing::warn!(
                "{KEYS_VARIABLE} is not set: state is sealed with a throwaway key, \
                 so dialogues in flight end with this process"
            );
            Keys::throwaway(&SystemHost)
        });
        Ok(Engine::new(keys, ledger, Arc::new(SystemHost)).with_limits(options.limits()))
    }

    fn info(&self) -> ServerConfig {
        let mut capabilities = ServerCapabilities::builder().enable_tools().build();
        if self.publishes_contracts {
            let extension = (CONTRACT_EXTENSION.to_owned(), Default::default());
            capabilities.extensions = Some([extension].into());
        }
        let mut info = ServerConfig::new(capabilities);
        info.server_info = Implementation::new(self.name, self.version);
        info.instructions = self.instructions.clone();
        info
    }
}

fn keys_from_environment() -> Result<Option<Keys>, Error> {
    let action = format!("use {KEYS_VARIABLE}");
    match env::var(KEYS_VARIABLE) {
        Ok(secrets) => (Keys::parse(&secrets).map(Some)).map_err(|e| Error::cannot(action, e)),
        Err(VarError::NotPresent) => Ok(None),
        Err(VarError::NotUnicode(_)) => Err(Error::cannot(action, "it is not UTF-8")),
    }
}
