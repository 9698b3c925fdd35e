//! The one rmcp handler, for any dialogues.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Router;
use axum::extract::Request as HttpRequest;
use axum::http::request::Parts;
use dialogue_runtime::{Driver, Engine, Prepared, Request, Value, json};
use rmcp::handler::server::router::tool::{ToolRoute, ToolRouter};
use rmcp::handler::server::tool::ToolCallContext;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, ListToolsResult, PaginatedRequestParams, ServerConfig,
    Tool,
};
use rmcp::service::RequestContext;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower::{Layer, service_fn};

use crate::round::Call;
use crate::{CONTRACT_EXTENSION, Options, Principal, admission, endpoint, legacy, wire};

/// Running dialogues: an rmcp [`ServerHandler`] that is cheap to clone.
#[derive(Clone)]
pub struct Dialogues {
    pub(crate) shared: Arc<Shared>,
    scope: Option<Arc<str>>,
    tools: Arc<[Arc<Served>]>,
}

/// One dialogue, with what is worked out once for all its calls.
pub(crate) struct Served {
    pub tool: Tool,
    /// The tool without its `_meta`.
    bare_tool: Tool,
    pub prepared: Prepared,
    pub forms: wire::Forms,
}

/// What every scope of one server has in common.
pub(crate) struct Shared {
    pub info: ServerConfig,
    /// The server's name and version, as each result repeats them.
    pub signature: Value,
    pub engine: Engine,
    pub options: Options,
    pub sessions: Arc<LocalSessionManager>,
    /// One permit for each call held open for a pre-2026 client.
    pub open_calls: Semaphore,
    pub rounds: TaskTracker,
    pub stopping: CancellationToken,
    #[cfg(feature = "telemetry")]
    pub instruments: crate::telemetry::Instruments,
}

impl Dialogues {
    pub(crate) fn new(
        info: ServerConfig,
        engine: Engine,
        options: &Options,
        drivers: Vec<Arc<dyn Driver>>,
    ) -> Self {
        let shared = Shared {
            signature: json!(info.server_info),
            info,
            engine,
            options: options.clone(),
            sessions: endpoint::sessions(options),
            open_calls: Semaphore::new(options.max_sessions as usize),
            rounds: TaskTracker::new(),
            stopping: CancellationToken::new(),
            #[cfg(feature = "telemetry")]
            instruments: crate::telemetry::Instruments::new(),
        };
        Self::within(Arc::new(shared), None, drivers)
    }

    /// Other dialogues on the same keys, ledger and limits, such as one tenant's. Their states
    /// open in no other scope, even for a tool of the same name.
    pub fn scoped(&self, scope: &str, drivers: Vec<Arc<dyn Driver>>) -> Self {
        Self::within(self.shared.clone(), Some(scope.into()), drivers)
    }

    fn within(shared: Arc<Shared>, scope: Option<Arc<str>>, drivers: Vec<Arc<dyn Driver>>) -> Self {
        let extensions = shared.info.capabilities.extensions.as_ref();
        let publishes = extensions.is_some_and(|all| all.contains_key(CONTRACT_EXTENSION));
        let serve = |driver: Arc<dyn Driver>| Served {
            tool: wire::tool(driver.dialogue(), publishes),
            bare_tool: wire::tool(driver.dialogue(), false),
            forms: wire::Forms::of(driver.dialogue()),
            prepared: Prepared::new(driver),
        };
        Self {
            tools: drivers.into_iter().map(serve).map(Arc::new).collect(),
            shared,
            scope,
        }
    }

    /// An axum router that speaks MCP at `/mcp`, behind the `Host` and `Origin` checks.
    pub fn router<S: Clone + Send + Sync + 'static>(&self) -> Router<S> {
        self.router_beside(Router::new())
    }

    pub(crate) fn router_beside<S: Clone + Send + Sync + 'static>(
        &self,
        routes: Router<S>,
    ) -> Router<S> {
        let dialogues = self.clone();
        let endpoint = service_fn(move |request: HttpRequest| {
            let dialogues = dialogues.clone();
            // Boxed, or each layer would move this large future about.
            Box::pin(async move { Ok::<_, Infallible>(dialogues.respond(request).await) })
        });
        let guard = admission::guard(&self.shared.options);
        // The router boxes a route anew for each of its layers, so the busy one brings its own.
        let endpoint = guard.layer(endpoint);
        (routes.layer(guard))
            .route_service("/mcp/", endpoint.clone())
            .route_service("/mcp", endpoint)
    }

    /// The dialogues as routes, to add to the tool router of an rmcp server.
    pub fn tool_router<S: Send + Sync + 'static>(&self) -> ToolRouter<S> {
        let route = |served: &Arc<Served>| {
            let dialogues = self.clone();
            ToolRoute::new_dyn(served.tool.clone(), move |call: ToolCallContext<'_, S>| {
                let mut params = CallToolRequestParams::new(call.name);
                params.arguments = call.arguments;
                params.input_responses = call.input_responses;
                params.request_state = call.request_state;
                let (dialogues, context) = (dialogues.clone(), call.request_context);
                Box::pin(async move { dialogues.call_tool(params, context).await })
            })
        };
        let routes = self.tools.iter().map(route);
        routes.fold(ToolRouter::new(), ToolRouter::with_route)
    }

    /// Ends the calls and streams held open for pre-2026 clients, and waits for every round in
    /// flight. Await it before the process exits.
    pub async fn finish(&self) {
        self.shared.stopping.cancel();
        self.shared.rounds.close();
        self.shared.rounds.wait().await;
    }

    fn find(&self, name: &str) -> Option<&Arc<Served>> {
        self.tools.iter().find(|served| served.tool.name == name)
    }
}

impl ServerHandler for Dialogues {
    fn get_info(&self) -> ServerConfig {
        self.shared.info.clone()
    }

    /// rmcp asks on every call, to check headers, so the contract's text is left to the list.
    fn get_tool(&self, name: &str) -> Option<Tool> {
        self.find(name).map(|served| served.bare_tool.clone())
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = self.tools.iter().map(|served| served.tool.clone());
        Ok(ListToolsResult::with_all_items(tools.collect()))
    }

    async fn call_tool(
        &self,
        params: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(served) = self.find(&params.name) else {
            let message = format!("Unknown tool: {}", params.name);
            return Err(ErrorData::invalid_params(message, None));
        };
        let call = Call {
            shared: &self.shared,
            served,
            context: &context,
        };
        let mut request = Request::default();
        request.principal = principal(&context).map(|principal| principal.0.clone());
        request.scope = self.scope.as_deref().map(String::from);
        request.arguments = params.arguments.unwrap_or_default();
        request.client = wire::client(&context);
        if request.client.revision.is_legacy() {
            // Boxed, or rmcp would move this large future about for every request.
            return Box::pin(legacy::converse(call, request)).await;
        }
        request.state = params.request_state;
        request.responses = params.input_responses.into_iter().flatten().collect();
        let reply = call.play(request).await?;
        wire::response(reply, &served.forms, Some(&self.shared.signature))
    }
}

fn principal(context: &RequestContext<RoleServer>) -> Option<&Principal> {
    let from_http = || context.extensions.get::<Parts>()?.extensions.get();
    context.extensions.get().or_else(from_http)
}
