//! What the logic knows about the call it serves.

use std::fmt;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use dialogue_model::Object;
use serde::{Deserialize, Serialize};

use crate::ClaimKey;

/// Names one run of a dialogue, through all its rounds. It displays as 32 hex digits.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(into = "String", try_from = "String")]
pub struct DialogueId(pub [u8; 16]);

impl fmt::Display for DialogueId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

// Inside a state the id is base64, which is ten bytes shorter.
impl From<DialogueId> for String {
    fn from(id: DialogueId) -> Self {
        URL_SAFE_NO_PAD.encode(id.0)
    }
}

impl TryFrom<String> for DialogueId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let bytes = URL_SAFE_NO_PAD.decode(text).unwrap_or_default();
        bytes.try_into().map(Self).map_err(|_| "not a dialogue id")
    }
}

/// The request that a [`Driver`](crate::Driver) steps within.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Context {
    /// Who is calling, if the server authenticates.
    pub principal: Option<String>,
    /// The run that this request belongs to.
    pub dialogue_id: DialogueId,
    /// The checked arguments, and the `given` ones as they came.
    pub arguments: Object,
    /// The claim held on a `once` round.
    pub claim: Option<ClaimKey>,
}

/// What every method of the logic gets, beside its answers.
#[derive(Debug)]
pub struct Call<Arguments, State> {
    /// The tool's arguments.
    pub arguments: Arguments,
    /// The author's own state. It travels sealed between rounds, so keep it small.
    pub state: State,
    principal: Option<String>,
    dialogue_id: DialogueId,
    claim: Option<ClaimKey>,
}

impl<Arguments, State> Call<Arguments, State> {
    pub(crate) fn new(context: &Context, arguments: Arguments, state: State) -> Self {
        Self {
            arguments,
            state,
            principal: context.principal.clone(),
            dialogue_id: context.dialogue_id,
            claim: context.claim,
        }
    }

    /// Who is calling, if the server authenticates.
    pub fn principal(&self) -> Option<&str> {
        self.principal.as_deref()
    }

    /// The run that this request belongs to.
    pub fn dialogue_id(&self) -> DialogueId {
        self.dialogue_id
    }

    /// On the way out of a `once` round, a key that no other action shares. Pass it to whatever
    /// charges, books or deletes.
    pub fn idempotency_key(&self) -> Option<String> {
        self.claim.map(|claim| claim.to_string())
    }
}
