//! Follows the graph from a request's answers to the next round or the end.

use std::any::Any;
use std::panic::AssertUnwindSafe;

use dialogue_model::{Dialogue, Object, Reason, RefusalTarget};
use futures_util::FutureExt;

use super::ending;
use super::envelope::{Envelope, Sheet};
use super::place::Place;
use super::reading::Reading;
use super::turn::Turn;
use super::verdict::{Answer, Verdict};
use crate::host::within;
use crate::{Answers, ClaimKey, Context, Event, Failure, Halt, Landing, Outcome};

const MAX_FAILURES: u32 = 4;
const MAX_ROUNDS: u32 = 100;

/// What the walk does next, in the round it stands in.
enum Move {
    /// Shows the open asks, or leaves if there are none.
    Show(Outcome),
    /// Counts a failure, and shows the round again unless it was the last.
    Repeat(String),
    /// Follows the `on` line for a reason, or else ends the call with the verdict.
    Refuse(Reason, Verdict),
    /// Runs the logic.
    Leave(Event),
    /// Ends the call without an edge.
    Abandon(Verdict),
}

impl<'a> Turn<'a> {
    pub async fn start(&mut self) -> Verdict {
        let opening = &self.driver.dialogue()[Dialogue::OPENING];
        let context = self.context(None);
        let landing = self.guard(async { self.driver.open(context).await }).await;
        let mut place = match self.arrive(&opening.tag(), landing, Object::new()) {
            Ok((place, _)) => place,
            Err(verdict) => return verdict,
        };
        if !self.request.responses.is_empty() && takes_stateless_answers(&place) {
            let untouched = place.sheet.clone();
            if !matches!(place.read(&self.request.responses), Reading::Good) {
                place.sheet = untouched;
            }
        }
        self.walk(place, Move::Show(Outcome::Asked)).await
    }

    pub async fn answer(&mut self, mut place: Place<'a>) -> Verdict {
        let first = match place.read(&self.request.responses) {
            Reading::Good => {
                place.sheet.failures = 0;
                Move::Show(Outcome::Asked)
            }
            Reading::Refused(reason) => {
                let text = format!("The call ended because {}.", refusal_words(reason));
                Move::Refuse(reason, Verdict::failed(place.tag(), text))
            }
            Reading::Bad { progress: true, .. } => {
                place.sheet.failures = 0;
                Move::Show(Outcome::AskedAgain)
            }
            Reading::Bad { complaint, .. } => Move::Repeat(complaint),
        };
        self.walk(place, first).await
    }

    async fn walk(&mut self, mut place: Place<'a>, mut next: Move) -> Verdict {
        loop {
            next = match next {
                Move::Show(outcome) => match self.show(&place) {
                    Ok(()) => return self.wait_in(place, outcome).await,
                    Err(instead) => instead,
                },
                Move::Repeat(complaint) => repeat(&mut place, &complaint),
                Move::Refuse(reason, verdict) => match edge(&place, reason) {
                    Some(RefusalTarget::Phase(_)) => Move::Leave(Event::Refused(reason)),
                    Some(RefusalTarget::Again) => Move::Repeat(refusal_words(reason).into()),
                    None => Move::Abandon(verdict),
                },
                Move::Abandon(verdict) => return self.claim(&place).await.err().unwrap_or(verdict),
                Move::Leave(event) => match self.leave(place, event).await {
                    Ok((arrived, outcome)) => {
                        place = arrived;
                        Move::Show(outcome)
                    }
                    Err(verdict) => return verdict,
                },
            };
        }
    }

    /// Prepares the round's questions, or says what happens instead.
    fn show(&mut self, place: &Place<'_>) -> Result<(), Move> {
        let client = &self.request.client;
        let questions = match place.questions(client) {
            Ok(questions) if !questions.is_empty() => questions,
            Err(modes) if !place.is_answered() => {
                let legacy = client.revision.is_legacy();
                let verdict = Verdict::unsupported(place.tag(), &modes, legacy);
                return Err(Move::Refuse(Reason::Unsupported, verdict));
            }
            // Nothing is open, but perhaps a rehearsal's pick that this client cannot show.
            _ => {
                let answers = Answers(place.sheet.answered.clone());
                return Err(Move::Leave(Event::Answered(answers)));
            }
        };
        if self.run.round > MAX_ROUNDS {
            let text = format!("The call ended because it took over {MAX_ROUNDS} rounds.");
            return Err(Move::Abandon(Verdict::failed(place.tag(), text)));
        }
        self.questions = questions;
        Ok(())
    }

    async fn wait_in(&mut self, place: Place<'_>, outcome: Outcome) -> Verdict {
        if outcome == Outcome::AskedAgain
            && place.is_once()
            && let Some(earlier) = self.recall(place.tag(), true).await
        {
            self.questions.clear();
            return earlier;
        }
        let envelope = Envelope {
            run: self.run.clone(),
            expires: self.run.deadline,
            fingerprint: place.facts.fingerprint,
            once: place.is_once(),
            parked: place.parked,
            sheet: place.sheet,
        };
        Verdict::new(Answer::Ask(envelope), outcome)
    }

    async fn leave(
        &mut self,
        place: Place<'a>,
        event: Event,
    ) -> Result<(Place<'a>, Outcome), Verdict> {
        let claim = self.claim(&place).await?;
        let context = self.context(claim);
        let Place { parked, sheet, .. } = place;
        let tag = parked.phase.clone();
        let step = async { self.driver.step(parked, event, context).await };
        let landing = self.guard(step).await;
        self.arrive(&tag, landing, sheet.answered)
    }

    /// Takes stock of a step that began in the phase `from`, with these answers.
    fn arrive(
        &mut self,
        from: &str,
        landing: Result<Landing, Halt>,
        answers: Object,
    ) -> Result<(Place<'a>, Outcome), Verdict> {
        let (parked, again) = match landing {
            Ok(Landing::Round(parked)) => (parked, None),
            Err(Halt::Again { parked, reason }) => (*parked, Some(reason)),
            Err(Halt::Failed(failure)) => return Err(Verdict::from_failure(from, failure)),
            Ok(Landing::Ending {
                phase,
                supplied,
                samples,
            }) => {
                return Err(ending::finish(self, &phase, supplied, samples));
            }
        };
        let mut place = Place::new(self, parked, Sheet::default())
            .ok_or_else(|| Verdict::crashed(from, "the driver stopped outside a round".into()))?;
        if let Some(reason) = again {
            place.reopen(answers, &reason);
            return Ok((place, Outcome::AskedAgain));
        }
        place
            .check_parameters()
            .map_err(|cause| Verdict::crashed(place.tag(), cause))?;
        if place.has_given() && !self.run.visited.contains(&place.parked.phase) {
            self.run.visited.push(place.tag().into());
            place.take_given();
        }
        Ok((place, Outcome::Asked))
    }

    fn context(&self, claim: Option<ClaimKey>) -> Context {
        Context {
            principal: self.request.principal.clone(),
            dialogue_id: self.run.id,
            arguments: self.arguments.clone(),
            claim,
        }
    }

    /// Turns a panic or a timeout of the logic into a failure of this call alone.
    async fn guard(
        &self,
        step: impl Future<Output = Result<Landing, Halt>>,
    ) -> Result<Landing, Halt> {
        let limit = self.engine.limits.handler_time;
        let caught = AssertUnwindSafe(step).catch_unwind();
        let cause = match within(&*self.engine.host, limit, caught).await {
            Some(Ok(landing)) => return landing,
            Some(Err(panic)) => format!("the logic panicked: {}", panic_text(&*panic)),
            None => format!("the logic took longer than {limit:?}"),
        };
        Err(Failure::Internal(cause).into())
    }
}

/// Answers without a state are safe only where the state would have told nothing.
fn takes_stateless_answers(place: &Place<'_>) -> bool {
    let mut first_rounds = place.dialogue[Dialogue::OPENING].next().into_iter();
    first_rounds.any(|next| next.targets().any(|target| target == place.facts.id))
        && !place.is_answered()
        && !place.is_once()
        && place.asks().all(|ask| ask.is_form())
        && place.parked.parameters.is_empty()
}

fn edge(place: &Place<'_>, reason: Reason) -> Option<RefusalTarget> {
    let round = place.round().filter(|_| !place.is_answered())?;
    Some(place.dialogue.refusal(round, reason)?.target)
}

fn repeat(place: &mut Place<'_>, complaint: &str) -> Move {
    place.sheet.failures += 1;
    if place.sheet.failures < MAX_FAILURES {
        return Move::Show(Outcome::AskedAgain);
    }
    let text = format!("The call ended after {MAX_FAILURES} tries in a row: {complaint}.");
    Move::Abandon(Verdict::failed(place.tag(), text))
}

fn refusal_words(reason: Reason) -> &'static str {
    match reason {
        Reason::Decline => "the user declined",
        Reason::Cancel => "the user cancelled",
        Reason::Unsupported => "the client cannot show the question",
    }
}

fn panic_text(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    let literal = panic.downcast_ref::<&str>().copied();
    owned.or(literal).unwrap_or("no message")
}
