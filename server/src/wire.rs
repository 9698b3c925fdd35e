//! Converts between the engine's types and rmcp's.

use axum::http::request::Parts;
use dialogue_runtime::model::{self, Dialogue, schema};
use dialogue_runtime::{
    Body, Client, Question, QuestionKind, Reply, Revision, RoundInfo, Value, json,
};
use rmcp::model::{
    CallToolResponse, CallToolResult, ElicitRequest, ErrorCode, Implementation, InputRequest,
    InputRequiredResult, ProtocolVersion, Tool,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer};

use crate::CONTRACT_EXTENSION;
use crate::endpoint::SESSION_ID;

const SERVER_INFO_META: &str = "io.modelcontextprotocol/serverInfo";

pub(crate) fn tool(dialogue: &Dialogue, with_contract: bool) -> Tool {
    let mut tool = schema::tool(dialogue);
    if with_contract {
        let contract = json!({ "version": 1, "text": model::print(dialogue) });
        tool.insert("_meta".into(), json!({ CONTRACT_EXTENSION: contract }));
    }
    serde_json::from_value(tool.into()).expect("the model describes a tool as the protocol does")
}

pub(crate) fn client(context: &RequestContext<RoleServer>) -> Client {
    let revision = match context.protocol_version() {
        Some(version) if version >= ProtocolVersion::V_2026_07_28 => Revision::July2026,
        Some(version) if version >= ProtocolVersion::V_2025_11_25 => Revision::November2025,
        _ => Revision::June2025,
    };
    // Over HTTP, a pre-2026 client's answer finds its call only through a session.
    let http = context.extensions.get::<Parts>();
    let is_cut_off =
        revision.is_legacy() && http.is_some_and(|http| !http.headers.contains_key(SESSION_ID));
    let capabilities = context.client_capabilities().filter(|_| !is_cut_off);
    let mut client = Client::declaring(&json!(capabilities), revision);
    let rehearsal = context.meta.get(Client::REHEARSAL_META);
    client.picks_branches = !is_cut_off && rehearsal.is_some_and(|meta| meta["pick"] == true);
    client
}

/// The reply in rmcp's types. A 2026-07-28 result also names the `server`.
pub(crate) fn response(
    reply: Reply,
    server: Option<&Implementation>,
) -> Result<CallToolResponse, ErrorData> {
    let mut meta = reply.meta();
    meta.extend(server.map(|server| (SERVER_INFO_META.into(), json!(server))));
    match reply.body {
        Body::Error(error) => {
            let code = ErrorCode(error.code);
            Err(ErrorData::new(code, error.message, error.data))
        }
        Body::Complete(result) => {
            let mut result: CallToolResult =
                serde_json::from_value(json!(result)).map_err(unsendable)?;
            result.meta = Some(meta.into());
            Ok(result.into())
        }
        Body::InputRequired { questions, state } => {
            let entry = |question: Question| {
                let params = serde_json::from_value(elicitation(&question, reply.round.as_ref()))?;
                let request = InputRequest::Elicitation(ElicitRequest::new(params));
                Ok((question.key, request))
            };
            let requests: Result<_, _> = questions.into_iter().map(entry).collect();
            let result = InputRequiredResult::new(Some(requests.map_err(unsendable)?), Some(state));
            Ok(result.with_meta(meta.into()).into())
        }
    }
}

/// The `params` of an `elicitation/create`.
pub(crate) fn elicitation(question: &Question, round: Option<&RoundInfo>) -> Value {
    let mut params = question.to_json()["params"].take();
    // 2025-11-25 needs it, and rmcp's type for every revision.
    if let (QuestionKind::Url(_), Some(RoundInfo { id, round, .. })) = (&question.kind, round) {
        params["elicitationId"] = format!("{id}-{round}-{}", question.key).into();
    }
    params
}

/// Only a `yields any` ending can hold something that the protocol has no words for.
fn unsendable(error: serde_json::Error) -> ErrorData {
    tracing::error!(
        cause = error.to_string(),
        "the logic's result is not valid MCP"
    );
    ErrorData::internal_error("The tool gave a result that cannot be sent.", None)
}
