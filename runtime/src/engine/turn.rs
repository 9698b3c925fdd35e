//! One request from end to end: open the state, walk the graph, record, seal.

use dialogue_model::{Dialogue, Object, check};

use super::envelope::{Envelope, Run};
use super::facts::Facts;
use super::once::Standing;
use super::place::Place;
use super::verdict::{Answer, Verdict};
use super::{Engine, millis};
use crate::host::random;
use crate::{
    Binding, Body, DialogueId, Driver, Outcome, Question, Reply, Request, RoundInfo, StateRefusal,
};

/// What stays fixed through one request, and the run that it advances.
pub(super) struct Turn<'a> {
    pub engine: &'a Engine,
    pub driver: &'a dyn Driver,
    pub facts: &'a Facts,
    pub request: &'a Request,
    pub binding: &'a Binding,
    /// The checked arguments, and the `given` ones as they came.
    pub arguments: &'a Object,
    pub run: Run,
    pub standing: Standing,
    /// The questions of the round that the walk stopped in.
    pub questions: Vec<Question>,
}

pub(super) async fn play(
    engine: &Engine,
    driver: &dyn Driver,
    facts: &Facts,
    request: Request,
) -> Reply {
    let dialogue = driver.dialogue();
    let mut binding = Binding::new(
        request.principal.as_deref(),
        &dialogue.tool.name,
        &request.arguments,
    );
    if let Some(scope) = &request.scope {
        binding = binding.and(b"scope").and(scope.as_bytes());
    }
    if driver.rehearses() {
        // Made-up values must never reach real logic, even under the same keys.
        binding = binding.and(b"rehearsal");
    }
    let envelope = match request.state.as_deref().map(|s| open(engine, s, &binding)) {
        Some(Err(refusal)) => return refuse(refusal),
        Some(Ok(envelope)) => Some(envelope),
        None => None,
    };
    let (arguments, problems) = read_arguments(dialogue, facts, &request.arguments);
    let mut turn = Turn {
        engine,
        driver,
        facts,
        request: &request,
        binding: &binding,
        arguments: &arguments,
        run: envelope
            .as_ref()
            .map_or_else(|| new_run(engine), next_round),
        standing: match envelope {
            Some(_) => Standing::Unclaimed,
            None => Standing::FirstRequest,
        },
        questions: Vec::new(),
    };
    let verdict = match envelope {
        Some(envelope) => turn.resume(envelope, problems.is_empty()).await,
        None if problems.is_empty() => turn.start().await,
        None => {
            let text = format!("The arguments do not fit: {}.", check::sentence(&problems));
            Verdict::failed(&dialogue[Dialogue::OPENING].tag(), text)
        }
    };
    let recording = turn.record(&verdict).await;
    let mut reply = turn.reply(verdict);
    if let Err(error) = recording {
        let lost = format!("the outcome was not recorded: {error}");
        let causes: Vec<_> = reply.cause.into_iter().chain([lost]).collect();
        reply.cause = Some(causes.join("; "));
    }
    reply
}

fn open(engine: &Engine, state: &str, binding: &Binding) -> Result<Envelope, StateRefusal> {
    if state.len() > engine.limits.state_bytes {
        return Err(StateRefusal::Oversized);
    }
    engine.codec.decrypt(state, binding)
}

fn refuse(refusal: StateRefusal) -> Reply {
    Reply {
        body: Body::Error(Verdict::start_over_error()),
        round: None,
        outcome: Outcome::StateRefused(refusal),
        cause: None,
    }
}

fn read_arguments(
    dialogue: &Dialogue,
    facts: &Facts,
    sent: &Object,
) -> (Object, Vec<check::Problem>) {
    let mut checked = check::record(&dialogue.messages, dialogue.arguments(), sent);
    for key in &facts.given_keys {
        if let Some(value) = sent.get(key).filter(|v| !check::is_blank(v)) {
            checked.values.insert(key.clone(), value.clone());
        }
    }
    (checked.values, checked.problems)
}

fn new_run(engine: &Engine) -> Run {
    Run {
        id: DialogueId(random(&*engine.host)),
        round: 1,
        claim: 0,
        deadline: engine.now().saturating_add(millis(engine.limits.deadline)),
        visited: Vec::new(),
    }
}

fn next_round(envelope: &Envelope) -> Run {
    Run {
        round: envelope.run.round + 1,
        ..envelope.run.clone()
    }
}

impl<'a> Turn<'a> {
    async fn resume(&mut self, envelope: Envelope, arguments_fit: bool) -> Verdict {
        let expires = match self.request.client.revision.is_legacy() {
            true => envelope.run.deadline,
            false => envelope.expires,
        };
        let (tag, once) = (envelope.parked.phase.clone(), envelope.once);
        let refusal = match self.place_of(envelope).filter(|_| arguments_fit) {
            _ if self.engine.now() > expires => StateRefusal::Expired,
            None => StateRefusal::Changed,
            Some(place) => return self.answer(place).await,
        };
        let recorded = self.recall(&tag, once).await;
        recorded.unwrap_or_else(|| Verdict::start_over(refusal))
    }

    /// The envelope's round, if this deploy still has it unchanged.
    fn place_of(&self, envelope: Envelope) -> Option<Place<'a>> {
        let Envelope { parked, sheet, .. } = envelope;
        let mut place = Place::new(self, parked, sheet)?;
        let unchanged = place.facts.fingerprint == envelope.fingerprint
            && self.driver.understands(&place.parked);
        place.recheck();
        unchanged.then_some(place)
    }

    fn reply(mut self, verdict: Verdict) -> Reply {
        let (phase, body) = match *verdict.answer {
            Answer::Complete { phase, result } => (Some(phase), Body::Complete(result)),
            Answer::Error(error) => (None, Body::Error(error)),
            Answer::Ask(envelope) => {
                let phase = envelope.parked.phase.clone();
                match self.seal(envelope) {
                    Ok(body) => (Some(phase), body),
                    Err(instead) => return self.reply(instead),
                }
            }
        };
        let Run { id, round, .. } = self.run;
        Reply {
            body,
            round: phase.map(|phase| RoundInfo { id, round, phase }),
            outcome: verdict.outcome,
            cause: verdict.cause,
        }
    }

    fn seal(&mut self, mut envelope: Envelope) -> Result<Body, Verdict> {
        let engine = self.engine;
        let tag = envelope.parked.phase.clone();
        let renewed = engine.now().saturating_add(millis(engine.limits.ttl));
        envelope.expires = renewed.min(envelope.run.deadline);
        let state = engine.codec.encrypt(&envelope, self.binding, &*engine.host);
        let state = state.map_err(|error| Verdict::crashed(&tag, error.to_string()))?;
        if state.len() > engine.limits.state_bytes {
            let (size, limit) = (state.len(), engine.limits.state_bytes);
            let cause = format!("the state has {size} bytes, over the limit of {limit}");
            return Err(Verdict::crashed(&tag, cause));
        }
        let mut questions = std::mem::take(&mut self.questions);
        if questions.is_empty() {
            // A recorded round is shown anew, to whichever client retries.
            let client = &self.request.client;
            let place = self.place_of(envelope);
            let place = place.ok_or_else(|| Verdict::already_left(&tag))?;
            questions = place
                .questions(client)
                .map_err(|modes| Verdict::unsupported(&tag, &modes, client.revision.is_legacy()))?;
        }
        Ok(Body::InputRequired { questions, state })
    }
}
