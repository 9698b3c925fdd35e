// Generated from the dialogue KafkaConnection. Edit its contract, not this file.

use std::fmt::Debug;
use std::future::Future;

use dialogue_runtime::serde::{Deserialize, Serialize};
use dialogue_runtime::{self as runtime, support};

/// The logic of the tool `atlas-streams-build`.
///
/// Adds a Kafka connection, asking for the settings that the caller did not pass.
///
/// Write each method as an `async fn`, and hand the whole to [`driver`]. A method returns
/// what the next phase needs; the contract alone says which phase that is.
pub trait Logic: Send + Sync + 'static {
    /// What the logic remembers between rounds. It travels sealed.
    type State: Default + Send + Serialize + for<'de> Deserialize<'de>;

    /// Runs when the tool is called.
    ///
    /// Unless you write it, it does nothing.
    fn open(
        &self,
        call: &mut Call<Self::State>,
    ) -> impl Future<Output = Result<(), runtime::Failure>> + Send {
        let _ = call;
        async { Ok(()) }
    }

    /// Takes good answers to `Settings`. It runs at most one time for each arrival at the round.
    fn on_settings(
        &self,
        answers: SettingsAnswers,
        call: &mut Call<Self::State>,
    ) -> impl Future<Output = Result<ReviewedDecision, runtime::Stop>> + Send;

    /// Supplies what `on decline, cancel, unsupported -> Incomplete` needs.
    fn on_decline_or_cancel_or_unsupported(
        &self,
        reason: runtime::Reason,
        call: &mut Call<Self::State>,
    ) -> impl Future<Output = Result<IncompleteParams, runtime::Failure>> + Send;
}

/// What every method of the logic gets: the arguments, its own state, the caller.
pub type Call<S> = runtime::Call<NewConnection, S>;

/// The logic's pick at `Reviewed`, with what its target needs.
#[derive(Debug, Clone, PartialEq)]
pub enum ReviewedDecision {
    /// Leads to `Added`.
    Complete(Built),
    /// Leads to `Incomplete`.
    Lacking(IncompleteParams),
}

/// The message `NewConnection`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(crate = "dialogue_runtime::serde")]
pub struct NewConnection {
    /// The project that holds the workspace
    #[serde(rename = "projectId")]
    pub project_id: String,
    /// The kind of thing to build
    pub resource: NewConnectionResource,
    /// The workspace that gets the connection
    #[serde(rename = "workspaceName")]
    pub workspace_name: String,
    /// How pipelines will refer to it
    #[serde(rename = "connectionName")]
    pub connection_name: String,
    /// The system at the other end
    #[serde(rename = "connectionType")]
    pub connection_type: NewConnectionConnectionType,
    /// What the account logs in with
    #[serde(skip_serializing_if = "Option::is_none")]
    pub password: Option<String>,
}

/// A choice in `NewConnection`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(crate = "dialogue_runtime::serde")]
pub enum NewConnectionResource {
    /// connection
    #[serde(rename = "connection")]
    Connection,
}

impl NewConnectionResource {
    /// The value on the wire.
    pub fn value(self) -> &'static str {
        match self {
            Self::Connection => "connection",
        }
    }

    /// The choice with this value on the wire.
    pub fn from_value(value: &str) -> Option<Self> {
        match value {
            "connection" => Some(Self::Connection),
            _ => None,
        }
    }
}

/// A choice in `NewConnection`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(crate = "dialogue_runtime::serde")]
pub enum NewConnectionConnectionType {
    /// Kafka
    Kafka,
}

impl NewConnectionConnectionType {
    /// The value on the wire.
    pub fn value(self) -> &'static str {
        match self {
            Self::Kafka => "Kafka",
        }
    }

    /// The choice with this value on the wire.
    pub fn from_value(value: &str) -> Option<Self> {
        match value {
            "Kafka" => Some(Self::Kafka),
            _ => None,
        }
    }
}

/// The message `Built`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(crate = "dialogue_runtime::serde")]
pub struct Built {
    /// One of workspace, connection, processor, privatelink.
    pub resource: BuiltResource,
}

/// A choice in `Built`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(crate = "dialogue_runtime::serde")]
pub enum BuiltResource {
    /// workspace
    #[serde(rename = "workspace")]
    Workspace,
    /// connection
    #[serde(rename = "connection")]
    Connection,
    /// processor
    #[serde(rename = "processor")]
    Processor,
    /// privatelink
    #[serde(rename = "privatelink")]
    Privatelink,
}

impl BuiltResource {
    /// The value on the wire.
    pub fn value(self) -> &'static str {
        match self {
            Self::Workspace => "workspace",
            Self::Connection => "connection",
            Self::Processor => "processor",
            Self::Privatelink => "privatelink",
        }
    }

    /// The choice with this value on the wire.
    pub fn from_value(value: &str) -> Option<Self> {
        match value {
            "workspace" => Some(Self::Workspace),
            "connection" => Some(Self::Connection),
            "processor" => Some(Self::Processor),
            "privatelink" => Some(Self::Privatelink),
            _ => None,
        }
    }
}

/// The answer to `Settings`, which asks:
///
/// A few details of the Kafka cluster are still open.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(crate = "dialogue_runtime::serde")]
pub struct SettingsAnswers {
    /// Brokers
    ///
    /// Each as host:port, with commas between them
    ///
    /// Text of at least 1 character.
    #[serde(rename = "bootstrapServers")]
    pub bootstrap_servers: String,
    /// Mechanism
    ///
    /// One of PLAIN, SCRAM-256 and SCRAM-512
    ///
    /// Text of at least 1 character.
    pub mechanism: String,
    /// Account
    ///
    /// Who the connection logs in as
    ///
    /// Text of at least 1 character.
    pub username: String,
    /// Protocol
    ///
    /// One of SASL_SSL, SASL_PLAINTEXT and SSL
    ///
    /// Text of at least 1 character.
    pub protocol: String,
}

/// What the logic supplies for the ending's text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(crate = "dialogue_runtime::serde")]
pub struct IncompleteParams {
    /// Stands in for `{missing}`.
    pub missing: String,
}

mod private {
    pub trait Sealed {}
}

/// A phase of this dialogue. Only the contract can add one.
pub trait Phase: private::Sealed + Debug {
    /// The phase's name on the wire.
    const TAG: &'static str;

    /// What an edge into the phase carries: its parameters, or the result.
    type Needs: Debug + Serialize + for<'de> Deserialize<'de>;
}

/// A phase that waits for the user, and so can travel in a `requestState`.
#[diagnostic::on_unimplemented(
    message = "a dialogue in `{Self}` asks nothing, so it cannot be sealed",
    label = "there is no round here to come back to",
    note = "only a phase that `asks` travels in a requestState"
)]
pub trait Sealable: Phase {}

/// A dialogue in the phase `P`.
///
/// Every move takes the session and gives the next one. It is not `Clone` on purpose: a copy could
/// answer the same round a second time.
#[derive(Debug)]
#[must_use = "a dialogue goes on only through its session"]
pub struct Session<P: Phase> {
    core: support::Core,
    needs: P::Needs,
}

impl<P: Phase> Session<P> {
    /// Gives up the session for the data that the engine encrypts into a `requestState`.
    pub fn seal(self) -> runtime::Parked
    where
        P: Sealable,
    {
        self.core.park(P::TAG, &self.needs)
    }

    /// Keeps what a handler did to the state, and hands on what it returned.
    fn after<S: Serialize, T>(
        mut self,
        call: Call<S>,
        reply: Result<T, impl Into<runtime::Stop>>,
    ) -> Result<(Self, T), runtime::Halt> {
        self.core.keep(call)?;
        match reply.map_err(Into::into) {
            Ok(returned) => Ok((self, returned)),
            Err(stop) => Err(support::halt(stop, self.core.park(P::TAG, &self.needs))),
        }
    }

    fn go<Q: Phase>(self, needs: Q::Needs) -> Session<Q> {
        let core = self.core;
        Session { core, needs }
    }

    fn end(self) -> runtime::Landing {
        support::ending(P::TAG, &self.needs)
    }
}

/// The opening phase.
#[derive(Debug)]
pub enum Idle {}

impl private::Sealed for Idle {}

impl Phase for Idle {
    const TAG: &'static str = "idle";
    type Needs = ();
}

impl Session<Idle> {
    /// A dialogue that has not been called yet.
    pub fn new(context: runtime::Context) -> Self {
        let core = support::Core::new(context);
        Self { core, needs: () }
    }

    /// Calls the tool.
    pub async fn call<L: Logic>(
        mut self,
        arguments: NewConnection,
        logic: &L,
    ) -> Result<Session<AwaitingSettings>, runtime::Halt> {
        self.core.set_arguments(&arguments);
        let mut call = self.core.call()?;
        let reply = logic.open(&mut call).await;
        let (session, ()) = self.after(call, reply)?;
        Ok(session.go(()))
    }
}

/// A phase that waits for the user.
#[derive(Debug)]
pub enum AwaitingSettings {}

impl private::Sealed for AwaitingSettings {}

impl Phase for AwaitingSettings {
    const TAG: &'static str = "awaiting_settings";
    type Needs = ();
}

impl Sealable for AwaitingSettings {}

impl Session<AwaitingSettings> {
    /// The form `Settings`, for a client that can show it.
    pub fn ask_settings(&self, witness: runtime::CanShowForms) -> runtime::Question {
        self.core.form(&MODEL, 0, &self.needs, witness)
    }

    /// Answers the round.
    pub async fn respond<L: Logic>(
        self,
        answers: SettingsAnswers,
        logic: &L,
    ) -> Result<Reviewed, runtime::Halt> {
        let mut call = self.core.call()?;
        let reply = logic.on_settings(answers, &mut call).await;
        let (session, decision) = self.after(call, reply)?;
        Ok(match decision {
            ReviewedDecision::Complete(needs) => Reviewed::Complete(session.go(needs)),
            ReviewedDecision::Lacking(needs) => Reviewed::Lacking(session.go(needs)),
        })
    }

    /// Follows `on decline`.
    pub async fn decline<L: Logic>(self, logic: &L) -> Result<Session<Incomplete>, runtime::Halt> {
        let reason = runtime::Reason::Decline;
        let mut call = self.core.call()?;
        let reply = logic
            .on_decline_or_cancel_or_unsupported(reason, &mut call)
            .await;
        let (session, needs) = self.after(call, reply)?;
        Ok(session.go(needs))
    }

    /// Follows `on cancel`.
    pub async fn cancel<L: Logic>(self, logic: &L) -> Result<Session<Incomplete>, runtime::Halt> {
        let reason = runtime::Reason::Cancel;
        let mut call = self.core.call()?;
        let reply = logic
            .on_decline_or_cancel_or_unsupported(reason, &mut call)
            .await;
        let (session, needs) = self.after(call, reply)?;
        Ok(session.go(needs))
    }

    /// Follows `on unsupported`.
    pub async fn unsupported<L: Logic>(
        self,
        logic: &L,
    ) -> Result<Session<Incomplete>, runtime::Halt> {
        let reason = runtime::Reason::Unsupported;
        let mut call = self.core.call()?;
        let reply = logic
            .on_decline_or_cancel_or_unsupported(reason, &mut call)
            .await;
        let (session, needs) = self.after(call, reply)?;
        Ok(session.go(needs))
    }
}

/// Where the dialogue is after `AwaitingSettings`.
#[derive(Debug)]
pub enum Reviewed {
    /// The logic picked `Complete`.
    Complete(Session<Added>),
    /// The logic picked `Lacking`.
    Lacking(Session<Incomplete>),
}

/// An ending.
#[derive(Debug)]
pub enum Added {}

impl private::Sealed for Added {}

impl Phase for Added {
    const TAG: &'static str = "added";
    type Needs = Built;
}

impl Session<Added> {
    /// The result of the call.
    pub fn result(self) -> Built {
        self.needs
    }
}

/// An ending.
#[derive(Debug)]
pub enum Incomplete {}

impl private::Sealed for Incomplete {}

impl Phase for Incomplete {
    const TAG: &'static str = "incomplete";
    type Needs = IncompleteParams;
}

impl Session<Incomplete> {
    /// The text that ends the call.
    pub fn result(self) -> String {
        self.core.text(&MODEL, 3, &self.needs)
    }
}

/// A dialogue that came back from a client. It can be in any asking phase.
#[derive(Debug)]
pub enum Resumed {
    /// It waits in `AwaitingSettings`.
    AwaitingSettings(Session<AwaitingSettings>),
}

/// Turns a sealed dialogue's tag back into a type. Nothing else does.
pub fn resume(
    parked: runtime::Parked,
    context: runtime::Context,
) -> Result<Resumed, runtime::Failure> {
    Ok(match parked.tag() {
        "awaiting_settings" => Resumed::AwaitingSettings(restore(parked, context)?),
        other => return Err(support::no_round(other)),
    })
}

fn restore<P: Sealable>(
    parked: runtime::Parked,
    context: runtime::Context,
) -> Result<Session<P>, runtime::Failure> {
    let (core, needs) = support::Core::restore(parked, context)?;
    Ok(Session { core, needs })
}

/// The dialogue with this logic, ready to be served or tested.
pub fn driver<L: Logic>(logic: L) -> impl runtime::Driver + 'static {
    Wiring(logic)
}

struct Wiring<L>(L);

impl<L: Logic> runtime::Driver for Wiring<L> {
    fn dialogue(&self) -> &runtime::model::Dialogue {
        MODEL.get()
    }

    fn understands(&self, parked: &runtime::Parked) -> bool {
        parked.holds::<L::State>()
    }

    fn open(
        &self,
        context: runtime::Context,
    ) -> runtime::BoxFuture<'_, Result<runtime::Landing, runtime::Halt>> {
        Box::pin(open(context, &self.0))
    }

    fn step(
        &self,
        parked: runtime::Parked,
        event: runtime::Event,
        context: runtime::Context,
    ) -> runtime::BoxFuture<'_, Result<runtime::Landing, runtime::Halt>> {
        Box::pin(step(parked, event, context, &self.0))
    }
}

async fn open<L: Logic>(
    context: runtime::Context,
    logic: &L,
) -> Result<runtime::Landing, runtime::Halt> {
    let arguments = support::arguments(&context)?;
    let next = Session::new(context).call(arguments, logic).await?;
    let reached = Reached::AwaitingSettings(next);
    Ok(settle(reached))
}

async fn step<L: Logic>(
    parked: runtime::Parked,
    event: runtime::Event,
    context: runtime::Context,
    logic: &L,
) -> Result<runtime::Landing, runtime::Halt> {
    let reached = match resume(parked, context)? {
        Resumed::AwaitingSettings(session) => session.leave(event, logic).await?,
    };
    Ok(settle(reached))
}

impl Session<AwaitingSettings> {
    async fn leave<L: Logic>(
        self,
        event: runtime::Event,
        logic: &L,
    ) -> Result<Reached, runtime::Halt> {
        Ok(match event {
            runtime::Event::Answered(answers) => {
                let next = self.respond(answers.single()?, logic).await?;
                match next {
                    Reviewed::Complete(next) => Reached::Added(next),
                    Reviewed::Lacking(next) => Reached::Incomplete(next),
                }
            }
            runtime::Event::Refused(runtime::Reason::Decline) => {
                let next = self.decline(logic).await?;
                Reached::Incomplete(next)
            }
            runtime::Event::Refused(runtime::Reason::Cancel) => {
                let next = self.cancel(logic).await?;
                Reached::Incomplete(next)
            }
            runtime::Event::Refused(runtime::Reason::Unsupported) => {
                let next = self.unsupported(logic).await?;
                Reached::Incomplete(next)
            }
        })
    }
}

/// Any phase that an edge leads to.
enum Reached {
    AwaitingSettings(Session<AwaitingSettings>),
    Added(Session<Added>),
    Incomplete(Session<Incomplete>),
}

/// Comes to rest in the next round or ending.
fn settle(reached: Reached) -> runtime::Landing {
    match reached {
        Reached::AwaitingSettings(session) => runtime::Landing::Round(session.seal()),
        Reached::Added(session) => session.end(),
        Reached::Incomplete(session) => session.end(),
    }
}

/// The checked contract, from which the engine builds forms and checks answers.
static MODEL: support::Model = support::Model::v1(MODEL_JSON);

const MODEL_JSON: &str = r#"{
  "name": "KafkaConnection",
  "doc": "Adds a Kafka connection, asking for the settings that the caller did not pass.",
  "tool": {"name":"atlas-streams-build","description":"Connect a stream processing workspace to Kafka"},
  "opens": 0,
  "refusals": [
    {"reasons":["decline","cancel","unsupported"],"target":{"phase":3}}
  ],
  "phases": [
    {"name":"Idle","kind":{"opening":{"phase":1}}},
    {"name":"AwaitingSettings","kind":{"asking":{"asks":[0],"once":true,"next":{"branch":{"name":"Reviewed","arms":[{"label":"Complete","target":2},{"label":"Lacking","target":3}]}}}}},
    {"name":"Added","kind":{"ending":{"message":{"message":1,"text":[{"text":"The workspace has its new "},{"result_field":"resource"},{"text":"."}]}}}},
    {"name":"Incomplete","kind":{"ending":{"failure":[{"text":"No connection was made. Get these from the user and call again:\n"},{"parameter":"missing"}]}}}
  ],
  "asks": [
    {"name":"Settings","prompt":[{"text":"A few details of the Kafka cluster are still open."}],"kind":{"form":[{"key":"bootstrapServers","given":true,"type":{"string":{"length":{"min":1}}},"title":"Brokers","description":"Each as host:port, with commas between them"},{"key":"mechanism","given":true,"type":{"string":{"length":{"min":1}}},"title":"Mechanism","description":"One of PLAIN, SCRAM-256 and SCRAM-512"},{"key":"username","given":true,"type":{"string":{"length":{"min":1}}},"title":"Account","description":"Who the connection logs in as"},{"key":"protocol","given":true,"type":{"string":{"length":{"min":1}}},"title":"Protocol","description":"One of SASL_SSL, SASL_PLAINTEXT and SSL"}]}}
  ],
  "messages": [
    {"name":"NewConnection","fields":[{"key":"projectId","type":{"string":{}},"description":"The project that holds the workspace"},{"key":"resource","type":{"enum":{"fixed":[{"value":"connection"}]}},"description":"The kind of thing to build"},{"key":"workspaceName","type":{"string":{}},"description":"The workspace that gets the connection"},{"key":"connectionName","type":{"string":{}},"description":"How pipelines will refer to it"},{"key":"connectionType","type":{"enum":{"fixed":[{"value":"Kafka"}]}},"description":"The system at the other end"},{"key":"password","type":{"string":{}},"presence":"optional","description":"What the account logs in with"}]},
    {"name":"Built","fields":[{"key":"resource","type":{"enum":{"fixed":[{"value":"workspace"},{"value":"connection"},{"value":"processor"},{"value":"privatelink"}]}}}]}
  ]
}"#;
