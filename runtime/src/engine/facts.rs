//! What the engine works out of a contract once, instead of on every request.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use dialogue_model::{Ask, Dialogue, Fingerprint, Object, PhaseId, Revision, schema};

use crate::Driver;

/// A driver that is about to play many rounds, through [`Engine::play`](super::Engine::play).
pub struct Prepared {
    pub(super) driver: Arc<dyn Driver>,
    pub(super) facts: Facts,
}

impl Prepared {
    /// Reads the driver's contract.
    pub fn new(driver: Arc<dyn Driver>) -> Self {
        let facts = Facts::new(driver.dialogue());
        Self { driver, facts }
    }
}

pub(super) struct Facts {
    pub has_once: bool,
    pub given_keys: Vec<String>,
    phases: BTreeMap<String, (PhaseId, OnceLock<RoundFacts>)>,
}

/// Worked out when a dialogue first stands in the phase.
pub(super) struct RoundFacts {
    pub id: PhaseId,
    pub fingerprint: Fingerprint,
    /// The forms without a hole, by their asks' names, in the default revision.
    fixed_forms: Vec<(String, Arc<Object>)>,
}

impl Facts {
    pub fn new(dialogue: &Dialogue) -> Self {
        let phases = dialogue.phase_entries();
        Self {
            has_once: dialogue.has_once(),
            given_keys: dialogue.given_fields().map(|f| f.key.clone()).collect(),
            phases: phases
                .map(|(id, phase)| (phase.tag(), (id, OnceLock::new())))
                .collect(),
        }
    }

    pub fn phase(&self, tag: &str) -> Option<PhaseId> {
        Some(self.phases.get(tag)?.0)
    }

    pub fn round(&self, dialogue: &Dialogue, tag: &str) -> Option<&RoundFacts> {
        let (id, facts) = self.phases.get(tag)?;
        Some(facts.get_or_init(|| RoundFacts::new(dialogue, *id)))
    }
}

impl RoundFacts {
    fn new(dialogue: &Dialogue, id: PhaseId) -> Self {
        let round = dialogue[id].round().into_iter();
        let fixed = round
            .flat_map(|round| dialogue.asks_of(round))
            .filter(|ask| ask.is_form() && ask.has_fixed_fields());
        let form = |ask: &Ask| Arc::new(schema::form(ask.fields(), Revision::default()));
        Self {
            id,
            fingerprint: dialogue.fingerprint(id),
            fixed_forms: fixed.map(|ask| (ask.name.clone(), form(ask))).collect(),
        }
    }

    pub fn fixed_form(&self, ask: &Ask) -> Option<&Arc<Object>> {
        let mut forms = self.fixed_forms.iter();
        forms.find_map(|(name, form)| (*name == ask.name).then_some(form))
    }
}
