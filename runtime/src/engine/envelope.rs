//! What a `requestState` holds once it is open.

use std::borrow::Cow;
use std::collections::BTreeMap;

use dialogue_model::{Fingerprint, Object};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use crate::{DialogueId, Parked};

/// A dialogue between two rounds.
#[derive(Debug, Clone, Deserialize)]
#[serde(from = "Packed")]
pub(super) struct Envelope {
    pub run: Run,
    /// When this state stops opening.
    pub expires: u64,
    pub parked: Parked,
    pub fingerprint: Fingerprint,
    /// Kept here because after a deploy the contract may no longer say.
    pub once: bool,
    pub sheet: Sheet,
}

/// What lasts from a dialogue's first round to its last.
#[derive(Debug, Clone)]
pub(super) struct Run {
    pub id: DialogueId,
    pub round: u32,
    /// The number that the next `once` round claims.
    pub claim: u32,
    pub deadline: u64,
    /// The tags of the phases that have had their chance to use `given` arguments.
    pub visited: Vec<String>,
}

/// What the user has said so far in the open round, by ask.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Sheet {
    /// Good answers, which are not asked for again.
    #[serde(skip_serializing_if = "Object::is_empty")]
    pub answered: Object,
    /// The good values of forms that are still open.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub filled: BTreeMap<String, Object>,
    /// What stands ahead of each prompt.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub reasons: BTreeMap<String, String>,
    /// Failures in a row.
    pub failures: u32,
}

/// The envelope as a JSON array, to keep states short. A new part belongs in [`Seldom`].
#[derive(Serialize, Deserialize)]
struct Packed<'a>(
    DialogueId,
    /// The round and the claim number.
    u32,
    u32,
    /// The deadline, and how long before it the state expires.
    u64,
    u64,
    /// The phase's tag, its fingerprint, and `once`.
    Cow<'a, str>,
    Fingerprint,
    bool,
    /// The parameters, and the author's state.
    Cow<'a, Object>,
    Cow<'a, Value>,
    #[serde(default, skip_serializing_if = "Seldom::is_empty")] Seldom,
);

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Seldom {
    visited: Vec<String>,
    #[serde(flatten)]
    sheet: Sheet,
}

impl Seldom {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Serialize for Envelope {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { run, parked, .. } = self;
        let packed = Packed(
            run.id,
            run.round,
            run.claim,
            run.deadline,
            run.deadline.saturating_sub(self.expires),
            Cow::Borrowed(&parked.phase),
            self.fingerprint,
            self.once,
            Cow::Borrowed(&parked.parameters),
            Cow::Borrowed(&parked.state),
            Seldom {
                visited: run.visited.clone(),
                sheet: self.sheet.clone(),
            },
        );
        packed.serialize(serializer)
    }
}

impl From<Packed<'_>> for Envelope {
    fn from(packed: Packed) -> Self {
        let Packed(id, round, claim, deadline, early, phase, fingerprint, once, ..) = packed;
        let Packed(.., parameters, state, Seldom { visited, sheet }) = packed;
        Self {
            run: Run {
                id,
                round,
                claim,
                deadline,
                visited,
            },
            expires: deadline.saturating_sub(early),
            parked: Parked {
                phase: phase.into_owned(),
                parameters: parameters.into_owned(),
                state: state.into_owned(),
            },
            fingerprint,
            once,
            sheet,
        }
    }
}
