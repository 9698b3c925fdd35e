//! Clients from before 2026-07-28: the call stays open, and each ask is an `elicitation/create`.
//!
//! The engine plays the same rounds as for any client. Their state stays in this task.

use dialogue_runtime::{Body, Object, Question, Reply, Request, Revision, Value, json};
use rmcp::ErrorData;
use rmcp::model::{CallToolResponse, CallToolResult, ContentBlock, CustomRequest, ServerRequest};
use rmcp::service::PeerRequestOptions;

use crate::round::Call;
use crate::wire;

pub(crate) async fn converse(
    call: Call<'_>,
    mut request: Request,
) -> Result<CallToolResponse, ErrorData> {
    let Ok(_permit) = call.shared.open_calls.try_acquire() else {
        tracing::warn!("a call was refused: --max-sessions is reached");
        return failure("This server holds as many open calls as it can. Try again later.");
    };
    // A server that stops waits for this call's last word.
    let _in_flight = call.shared.rounds.token();
    loop {
        let reply = call.play(request.clone()).await?;
        let Body::InputRequired { questions, state } = &reply.body else {
            return wire::response(reply, &call.served.forms, None);
        };
        if call.context.ct.is_cancelled() {
            return failure("The call was cancelled.");
        }
        let asking = ask_all(call, &reply, questions, request.client.revision);
        let Some(responses) = call.shared.stopping.run_until_cancelled(asking).await else {
            return failure("The server shut down before the dialogue ended.");
        };
        request.state = Some(state.clone());
        request.responses = responses;
    }
}

/// Asks one question at a time, up to the first refusal.
async fn ask_all(
    call: Call<'_>,
    reply: &Reply,
    questions: &[Question],
    revision: Revision,
) -> Object {
    let mut responses = Object::new();
    for question in questions {
        let asking = ask(call, reply, question, revision);
        let response = call.context.ct.run_until_cancelled(asking).await.flatten();
        let response = response.unwrap_or_else(|| json!({ "action": "cancel" }));
        let is_refusal = matches!(response["action"].as_str(), Some("decline" | "cancel"));
        responses.insert(question.key.clone(), response);
        if is_refusal {
            break;
        }
    }
    responses
}

/// The client's answer; `None` for an error, or for silence through a whole ttl.
async fn ask(
    call: Call<'_>,
    reply: &Reply,
    question: &Question,
    revision: Revision,
) -> Option<Value> {
    let mut params = wire::elicitation(question, reply.round.as_ref());
    if revision == Revision::June2025 {
        params.as_object_mut()?.shift_remove("mode");
    }
    // rmcp's own request type would write `mode` in every revision.
    let request = CustomRequest::new("elicitation/create", Some(params));
    let options = PeerRequestOptions::with_timeout(call.shared.engine.limits().ttl)
        .with_meta(reply.meta().into());
    let peer = &call.context.peer;
    let sent = peer.send_request_with_option(ServerRequest::CustomRequest(request), options);
    let response = sent.await.ok()?.await_response().await.ok()?;
    Some(json!(response))
}

fn failure(text: &str) -> Result<CallToolResponse, ErrorData> {
    Ok(CallToolResult::error(vec![ContentBlock::text(text)]).into())
}
