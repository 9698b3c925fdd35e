//! Plays answers against a dialogue in memory, through the real engine and with no transport.

mod host;

use std::sync::Arc;

use dialogue_model::{Object, Revision};
use serde_json::{Value, json};

use crate::{
    Body, Client, Driver, Engine, Keys, MemoryLedger, Prepared, Question, Reply, Request,
    ToolResult,
};

pub use host::TestHost;

/// One call of a tool, round by round, as a client with forms and URLs would make it.
///
/// A clone is a fork: it holds the same state, and shares the ledger. The accessors panic, with
/// the reply in the message, when the dialogue is not where the test thinks it is.
#[derive(Clone)]
pub struct Conversation {
    engine: Engine,
    prepared: Arc<Prepared>,
    request: Request,
    reply: Option<Reply>,
}

impl Conversation {
    /// Calls the tool.
    pub async fn start(driver: impl Driver + 'static, arguments: Value) -> Self {
        let mut conversation = Self::new(driver, arguments);
        conversation.send(json!({})).await;
        conversation
    }

    /// A call that is not made yet. Adjust it, and then [`send`](Self::send) `{}`.
    pub fn new(driver: impl Driver + 'static, arguments: Value) -> Self {
        let host = Arc::new(TestHost::new());
        let keys = Keys::throwaway(&*host);
        Self {
            engine: Engine::new(keys, Arc::new(MemoryLedger::new()), host),
            prepared: prepared(driver),
            request: Request {
                arguments: object(arguments),
                ..Request::default()
            },
            reply: None,
        }
        .declaring(json!({ "elicitation": { "form": {}, "url": {} } }))
    }

    /// Goes on as a client with these capabilities.
    pub fn declaring(mut self, capabilities: Value) -> Self {
        self.request.client = Client::declaring(&capabilities, Revision::default());
        self
    }

    /// Goes on as this caller.
    pub fn by(mut self, principal: &str) -> Self {
        self.request.principal = Some(principal.into());
        self
    }

    /// Goes on against another engine, as another replica would.
    pub fn on(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Goes on against another driver, as after a deploy.
    pub fn against(self, driver: impl Driver + 'static) -> Self {
        let prepared = prepared(driver);
        Self { prepared, ..self }
    }

    /// The next request, to change as a test needs.
    pub fn request_mut(&mut self) -> &mut Request {
        &mut self.request
    }

    /// Sends raw `inputResponses` with the latest state.
    pub async fn send(&mut self, responses: Value) -> &mut Self {
        let request = Request {
            responses: object(responses),
            ..self.request.clone()
        };
        let reply = self.engine.play(&self.prepared, request).await;
        if let Body::InputRequired { state, .. } = &reply.body {
            self.request.state = Some(state.clone());
        }
        self.reply = Some(reply);
        self
    }

    /// Accepts one ask with this content.
    pub async fn accept(&mut self, key: &str, content: Value) -> &mut Self {
        self.accept_all(json!({ key: content })).await
    }

    /// Accepts several asks: `{"destination": {…}, "weight": {…}}`.
    pub async fn accept_all(&mut self, contents: Value) -> &mut Self {
        let accepted = object(contents).into_iter().map(|(key, content)| {
            self.question(&key);
            (key, json!({ "action": "accept", "content": content }))
        });
        let responses = accepted.collect();
        self.send(responses).await
    }

    /// Declines the round.
    pub async fn decline(&mut self) -> &mut Self {
        self.refuse("decline").await
    }

    /// Cancels the round.
    pub async fn cancel(&mut self) -> &mut Self {
        self.refuse("cancel").await
    }

    async fn refuse(&mut self, action: &str) -> &mut Self {
        let refused = |key| (key, json!({ "action": action }));
        let responses = self.asks().into_iter().map(refused).collect();
        self.send(responses).await
    }

    /// The latest reply.
    #[track_caller]
    pub fn reply(&self) -> &Reply {
        self.reply.as_ref().expect("nothing was sent yet")
    }

    /// The tag of the phase that asks or ended.
    #[track_caller]
    pub fn phase(&self) -> &str {
        match &self.reply().round {
            Some(round) => &round.phase,
            None => panic!("the reply names no phase: {:?}", self.reply()),
        }
    }

    /// The keys of the open questions; none once the call is over.
    pub fn asks(&self) -> Vec<&str> {
        self.questions().iter().map(|q| q.key.as_str()).collect()
    }

    /// The open question with this key.
    #[track_caller]
    pub fn question(&self, key: &str) -> &Question {
        match self.questions().iter().find(|q| q.key == key) {
            Some(question) => question,
            None => panic!("{key} is not being asked: {:?}", self.reply()),
        }
    }

    /// What the user reads for that question.
    #[track_caller]
    pub fn prompt(&self, key: &str) -> &str {
        &self.question(key).message
    }

    /// The result that ended the call.
    #[track_caller]
    pub fn result(&self) -> &ToolResult {
        match &self.reply().body {
            Body::Complete(result) => result,
            _ => panic!("the call has no result: {:?}", self.reply()),
        }
    }

    /// The result's first text.
    #[track_caller]
    pub fn text(&self) -> &str {
        self.result().texts().next().unwrap_or_default()
    }

    /// The result's structured content.
    #[track_caller]
    pub fn data(&self) -> &Value {
        match &self.result().structured_content {
            Some(data) => data,
            None => panic!("the result has no data: {:?}", self.reply()),
        }
    }

    fn questions(&self) -> &[Question] {
        match &self.reply().body {
            Body::InputRequired { questions, .. } => questions,
            _ => &[],
        }
    }
}

fn prepared(driver: impl Driver + 'static) -> Arc<Prepared> {
    Arc::new(Prepared::new(Arc::new(driver)))
}

#[track_caller]
fn object(value: Value) -> Object {
    match value {
        Value::Object(object) => object,
        other => panic!("expected a JSON object, not {other}"),
    }
}
