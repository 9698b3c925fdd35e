// Generated from the dialogue SignIn. Edit its contract, not this file.

use std::fmt::Debug;
use std::future::Future;

use dialogue_runtime::serde::{Deserialize, Serialize};
use dialogue_runtime::{self as runtime, support};

/// The logic of the tool `get_me`.
///
/// Signs the user in by URL, else by a form, else by written instructions.
///
/// Write each method as an `async fn`, and hand the whole to [`driver`]. A method returns
/// what the next phase needs; the contract alone says which phase that is.
pub trait Logic: Send + Sync + 'static {
    /// What the logic remembers between rounds. It travels sealed.
    type State: Default + Send + Serialize + for<'de> Deserialize<'de>;

    /// Runs when the tool is called.
    fn open(
        &self,
        call: &mut Call<Self::State>,
    ) -> impl Future<Output = Result<CheckedDecision, runtime::Failure>> + Send;

    /// Takes good answers to `GithubAuthorization`.
    fn on_github_authorization(
        &self,
        answers: GithubAuthorizationAnswers,
        call: &mut Call<Self::State>,
    ) -> impl Future<Output = Result<(), runtime::Stop>> + Send;

    /// Supplies what `on unsupported -> AwaitingAcknowledgement` needs.
    fn on_github_authorization_unsupported(
        &self,
        reason: runtime::Reason,
        call: &mut Call<Self::State>,
    ) -> impl Future<Output = Result<DeviceCodeParams, runtime::Failure>> + Send;

    /// Takes good answers to `DeviceCode`.
    fn on_device_code(
        &self,
        answers: DeviceCodeAnswers,
        call: &mut Call<Self::State>,
    ) -> impl Future<Output = Result<(), runtime::Stop>> + Send;

    /// Supplies what `on unsupported -> Instructions` needs.
    fn on_device_code_unsupported(
        &self,
        reason: runtime::Reason,
        call: &mut Call<Self::State>,
    ) -> impl Future<Output = Result<InstructionsParams, runtime::Failure>> + Send;

    /// Runs on the way through `Verifying`.
    fn decide_verified(
        &self,
        call: &mut Call<Self::State>,
    ) -> impl Future<Output = Result<VerifiedDecision, runtime::Failure>> + Send;
}

/// What every method of the logic gets: the arguments, its own state, the caller.
pub type Call<S> = runtime::Call<support::NoArguments, S>;

/// The logic's pick at `Checked`, with what its target needs.
#[derive(Debug, Clone, PartialEq)]
#[allow(clippy::large_enum_variant)]
pub enum CheckedDecision {
    /// Leads to `Done`.
    Authorized(runtime::ToolResult),
    /// Leads to `AwaitingBrowser`.
    Anonymous(GithubAuthorizationParams),
}

/// The logic's pick at `Verified`, with what its target needs.
#[derive(Debug, Clone, PartialEq)]
#[allow(clippy::large_enum_variant)]
pub enum VerifiedDecision {
    /// Leads to `Done`.
    Authorized(runtime::ToolResult),
    /// Leads to `Instructions`.
    Pending(InstructionsParams),
    /// Leads to `Expired`.
    Stale,
}

/// The answer to `GithubAuthorization`, which asks:
///
/// The sign-in page will want this code: {code}
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(crate = "dialogue_runtime::serde")]
pub struct GithubAuthorizationAnswers {}

/// The answer to `DeviceCode`, which asks:
///
/// Go to {link}, type in {code}, and accept here when you are through.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(crate = "dialogue_runtime::serde")]
pub struct DeviceCodeAnswers {}

/// What the logic supplies before the round is shown.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(crate = "dialogue_runtime::serde")]
pub struct GithubAuthorizationParams {
    /// Stands in for `{code}`.
    pub code: String,
    /// Stands in for `{link}`.
    pub link: String,
}

/// What the logic supplies before the round is shown.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(crate = "dialogue_runtime::serde")]
pub struct DeviceCodeParams {
    /// Stands in for `{link}`.
    pub link: String,
    /// Stands in for `{code}`.
    pub code: String,
}

/// What the logic supplies for the ending's text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(crate = "dialogue_runtime::serde")]
pub struct InstructionsParams {
    /// Stands in for `{link}`.
    pub link: String,
    /// Stands in for `{code}`.
    pub code: String,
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
    pub async fn call<L: Logic>(self, logic: &L) -> Result<Checked, runtime::Halt> {
        let mut call = self.core.call()?;
        let reply = logic.open(&mut call).await;
        let (session, decision) = self.after(call, reply)?;
        Ok(match decision {
            CheckedDecision::Authorized(needs) => Checked::Authorized(session.go(needs)),
            CheckedDecision::Anonymous(needs) => Checked::Anonymous(session.go(needs)),
        })
    }
}

/// Where the dialogue is after `Idle`.
#[derive(Debug)]
#[allow(clippy::large_enum_variant)]
pub enum Checked {
    /// The logic picked `Authorized`.
    Authorized(Session<Done>),
    /// The logic picked `Anonymous`.
    Anonymous(Session<AwaitingBrowser>),
}

/// A phase that waits for the user.
#[derive(Debug)]
pub enum AwaitingBrowser {}

impl private::Sealed for AwaitingBrowser {}

impl Phase for AwaitingBrowser {
    const TAG: &'static str = "awaiting_browser";
    type Needs = GithubAuthorizationParams;
}

impl Sealable for AwaitingBrowser {}

impl Session<AwaitingBrowser> {
    /// The link `GithubAuthorization`, for a client that can show it.
    pub fn ask_github_authorization(&self, witness: runtime::CanOpenUrls) -> runtime::Question {
        self.core.link(&MODEL, 0, &self.needs, witness)
    }

    /// Answers the round.
    pub async fn respond<L: Logic>(
        self,
        answers: GithubAuthorizationAnswers,
        logic: &L,
    ) -> Result<Session<Verifying>, runtime::Halt> {
        let mut call = self.core.call()?;
        let reply = logic.on_github_authorization(answers, &mut call).await;
        let (session, ()) = self.after(call, reply)?;
        Ok(session.go(()))
    }

    /// Follows `on decline`.
    pub fn decline(self) -> Session<Declined> {
        self.go(())
    }

    /// Follows `on cancel`.
    pub fn cancel(self) -> Session<Declined> {
        self.go(())
    }

    /// Follows `on unsupported`.
    pub async fn unsupported<L: Logic>(
        self,
        logic: &L,
    ) -> Result<Session<AwaitingAcknowledgement>, runtime::Halt> {
        let reason = runtime::Reason::Unsupported;
        let mut call = self.core.call()?;
        let reply = logic
            .on_github_authorization_unsupported(reason, &mut call)
            .await;
        let (session, needs) = self.after(call, reply)?;
        Ok(session.go(needs))
    }
}

/// A phase that waits for the user.
#[derive(Debug)]
pub enum AwaitingAcknowledgement {}

impl private::Sealed for AwaitingAcknowledgement {}

impl Phase for AwaitingAcknowledgement {
    const TAG: &'static str = "awaiting_acknowledgement";
    type Needs = DeviceCodeParams;
}

impl Sealable for AwaitingAcknowledgement {}

impl Session<AwaitingAcknowledgement> {
    /// The form `DeviceCode`, for a client that can show it.
    pub fn ask_device_code(&self, witness: runtime::CanShowForms) -> runtime::Question {
        self.core.form(&MODEL, 1, &self.needs, witness)
    }

    /// Answers the round.
    pub async fn respond<L: Logic>(
        self,
        answers: DeviceCodeAnswers,
        logic: &L,
    ) -> Result<Session<Verifying>, runtime::Halt> {
        let mut call = self.core.call()?;
        let reply = logic.on_device_code(answers, &mut call).await;
        let (session, ()) = self.after(call, reply)?;
        Ok(session.go(()))
    }

    /// Follows `on decline`.
    pub fn decline(self) -> Session<Declined> {
        self.go(())
    }

    /// Follows `on cancel`.
    pub fn cancel(self) -> Session<Declined> {
        self.go(())
    }

    /// Follows `on unsupported`.
    pub async fn unsupported<L: Logic>(
        self,
        logic: &L,
    ) -> Result<Session<Instructions>, runtime::Halt> {
        let reason = runtime::Reason::Unsupported;
        let mut call = self.core.call()?;
        let reply = logic.on_device_code_unsupported(reason, &mut call).await;
        let (session, needs) = self.after(call, reply)?;
        Ok(session.go(needs))
    }
}

/// A phase that runs logic and moves on.
#[derive(Debug)]
pub enum Verifying {}

impl private::Sealed for Verifying {}

impl Phase for Verifying {
    const TAG: &'static str = "verifying";
    type Needs = ();
}

impl Session<Verifying> {
    /// Moves on.
    pub async fn advance<L: Logic>(self, logic: &L) -> Result<Verified, runtime::Halt> {
        let mut call = self.core.call()?;
        let reply = logic.decide_verified(&mut call).await;
        let (session, decision) = self.after(call, reply)?;
        Ok(match decision {
            VerifiedDecision::Authorized(needs) => Verified::Authorized(session.go(needs)),
            VerifiedDecision::Pending(needs) => Verified::Pending(session.go(needs)),
            VerifiedDecision::Stale => Verified::Stale(session.go(())),
        })
    }
}

/// Where the dialogue is after `Verifying`.
#[derive(Debug)]
#[allow(clippy::large_enum_variant)]
pub enum Verified {
    /// The logic picked `Authorized`.
    Authorized(Session<Done>),
    /// The logic picked `Pending`.
    Pending(Session<Instructions>),
    /// The logic picked `Stale`.
    Stale(Session<Expired>),
}

/// An ending.
#[derive(Debug)]
pub enum Done {}

impl private::Sealed for Done {}

impl Phase for Done {
    const TAG: &'static str = "done";
    type Needs = runtime::ToolResult;
}

impl Session<Done> {
    /// The result of the call.
    pub fn result(self) -> runtime::ToolResult {
        self.needs
    }
}

/// An ending.
#[derive(Debug)]
pub enum Instructions {}

impl private::Sealed for Instructions {}

impl Phase for Instructions {
    const TAG: &'static str = "instructions";
    type Needs = InstructionsParams;
}

impl Session<Instructions> {
    /// The text that ends the call.
    pub fn result(self) -> String {
        self.core.text(&MODEL, 5, &self.needs)
    }
}

/// An ending.
#[derive(Debug)]
pub enum Expired {}

impl private::Sealed for Expired {}

impl Phase for Expired {
    const TAG: &'static str = "expired";
    type Needs = ();
}

impl Session<Expired> {
    /// The text that ends the call.
    pub fn result(self) -> String {
        self.core.text(&MODEL, 6, &self.needs)
    }
}

/// An ending.
#[derive(Debug)]
pub enum Declined {}

impl private::Sealed for Declined {}

impl Phase for Declined {
    const TAG: &'static str = "declined";
    type Needs = ();
}

impl Session<Declined> {
    /// The text that ends the call.
    pub fn result(self) -> String {
        self.core.text(&MODEL, 7, &self.needs)
    }
}

/// A dialogue that came back from a client. It can be in any asking phase.
#[derive(Debug)]
pub enum Resumed {
    /// It waits in `AwaitingBrowser`.
    AwaitingBrowser(Session<AwaitingBrowser>),
    /// It waits in `AwaitingAcknowledgement`.
    AwaitingAcknowledgement(Session<AwaitingAcknowledgement>),
}

/// Turns a sealed dialogue's tag back into a type. Nothing else does.
pub fn resume(
    parked: runtime::Parked,
    context: runtime::Context,
) -> Result<Resumed, runtime::Failure> {
    Ok(match parked.tag() {
        "awaiting_browser" => Resumed::AwaitingBrowser(restore(parked, context)?),
        "awaiting_acknowledgement" => Resumed::AwaitingAcknowledgement(restore(parked, context)?),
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
    let next = Session::new(context).call(logic).await?;
    let reached = match next {
        Checked::Authorized(next) => Reached::Done(next),
        Checked::Anonymous(next) => Reached::AwaitingBrowser(next),
    };
    settle(reached, logic).await
}

async fn step<L: Logic>(
    parked: runtime::Parked,
    event: runtime::Event,
    context: runtime::Context,
    logic: &L,
) -> Result<runtime::Landing, runtime::Halt> {
    let reached = match resume(parked, context)? {
        Resumed::AwaitingBrowser(session) => session.leave(event, logic).await?,
        Resumed::AwaitingAcknowledgement(session) => session.leave(event, logic).await?,
    };
    settle(reached, logic).await
}

impl Session<AwaitingBrowser> {
    async fn leave<L: Logic>(
        self,
        event: runtime::Event,
        logic: &L,
    ) -> Result<Reached, runtime::Halt> {
        Ok(match event {
            runtime::Event::Answered(answers) => {
                let next = self.respond(answers.single()?, logic).await?;
                Reached::Verifying(next)
            }
            runtime::Event::Refused(runtime::Reason::Decline) => {
                let next = self.decline();
                Reached::Declined(next)
            }
            runtime::Event::Refused(runtime::Reason::Cancel) => {
                let next = self.cancel();
                Reached::Declined(next)
            }
            runtime::Event::Refused(runtime::Reason::Unsupported) => {
                let next = self.unsupported(logic).await?;
                Reached::AwaitingAcknowledgement(next)
            }
        })
    }
}

impl Session<AwaitingAcknowledgement> {
    async fn leave<L: Logic>(
        self,
        event: runtime::Event,
        logic: &L,
    ) -> Result<Reached, runtime::Halt> {
        Ok(match event {
            runtime::Event::Answered(answers) => {
                let next = self.respond(answers.single()?, logic).await?;
                Reached::Verifying(next)
            }
            runtime::Event::Refused(runtime::Reason::Decline) => {
                let next = self.decline();
                Reached::Declined(next)
            }
            runtime::Event::Refused(runtime::Reason::Cancel) => {
                let next = self.cancel();
                Reached::Declined(next)
            }
            runtime::Event::Refused(runtime::Reason::Unsupported) => {
                let next = self.unsupported(logic).await?;
                Reached::Instructions(next)
            }
        })
    }
}

impl Session<Verifying> {
    async fn leave<L: Logic>(self, logic: &L) -> Result<Reached, runtime::Halt> {
        let next = self.advance(logic).await?;
        Ok(match next {
            Verified::Authorized(next) => Reached::Done(next),
            Verified::Pending(next) => Reached::Instructions(next),
            Verified::Stale(next) => Reached::Expired(next),
        })
    }
}

/// Any phase that an edge leads to.
#[allow(clippy::large_enum_variant)]
enum Reached {
    AwaitingBrowser(Session<AwaitingBrowser>),
    AwaitingAcknowledgement(Session<AwaitingAcknowledgement>),
    Verifying(Session<Verifying>),
    Done(Session<Done>),
    Instructions(Session<Instructions>),
    Expired(Session<Expired>),
    Declined(Session<Declined>),
}

/// Comes to rest in the next round or ending.
async fn settle<L: Logic>(
    mut reached: Reached,
    logic: &L,
) -> Result<runtime::Landing, runtime::Halt> {
    loop {
        reached = match reached {
            Reached::AwaitingBrowser(session) => {
                return Ok(runtime::Landing::Round(session.seal()));
            }
            Reached::AwaitingAcknowledgement(session) => {
                return Ok(runtime::Landing::Round(session.seal()));
            }
            Reached::Verifying(session) => session.leave(logic).await?,
            Reached::Done(session) => return Ok(session.end()),
            Reached::Instructions(session) => return Ok(session.end()),
            Reached::Expired(session) => return Ok(session.end()),
            Reached::Declined(session) => return Ok(session.end()),
        };
    }
}

/// The checked contract, from which the engine builds forms and checks answers.
static MODEL: support::Model = support::Model::v1(MODEL_JSON);

const MODEL_JSON: &str = r#"{
  "name": "SignIn",
  "doc": "Signs the user in by URL, else by a form, else by written instructions.",
  "tool": {"name":"get_me","description":"Describe the current account, signing in first if need be","readonly":true},
  "refusals": [
    {"reasons":["decline","cancel"],"target":{"phase":7}}
  ],
  "phases": [
    {"name":"Idle","kind":{"opening":{"branch":{"name":"Checked","arms":[{"label":"Authorized","target":4},{"label":"Anonymous","target":1}]}}}},
    {"name":"AwaitingBrowser","kind":{"asking":{"asks":[0],"next":{"phase":3},"refusals":[{"reasons":["unsupported"],"target":{"phase":2}}]}}},
    {"name":"AwaitingAcknowledgement","kind":{"asking":{"asks":[1],"next":{"phase":3},"refusals":[{"reasons":["unsupported"],"target":{"phase":5}}]}}},
    {"name":"Verifying","kind":{"passing":{"branch":{"name":"Verified","arms":[{"label":"Authorized","target":4},{"label":"Pending","target":5},{"label":"Stale","target":6}]}}}},
    {"name":"Done","kind":{"ending":"any"}},
    {"name":"Instructions","kind":{"ending":{"text":[{"text":"Sign in at "},{"parameter":"link"},{"text":" with the code "},{"parameter":"code"},{"text":", then call this tool again."}]}}},
    {"name":"Expired","kind":{"ending":{"text":[{"text":"That sign-in is too old. A new call starts a fresh one."}]}}},
    {"name":"Declined","kind":{"ending":{"text":[{"text":"You are not signed in. Call again whenever you want to be."}]}}}
  ],
  "asks": [
    {"name":"GithubAuthorization","prompt":[{"text":"The sign-in page will want this code: "},{"parameter":"code"}],"kind":{"url":[{"parameter":"link"}]}},
    {"name":"DeviceCode","prompt":[{"text":"Go to "},{"parameter":"link"},{"text":", type in "},{"parameter":"code"},{"text":", and accept here when you are through."}],"kind":{"form":[]}}
  ]
}"#;
