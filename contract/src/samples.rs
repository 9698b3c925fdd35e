//! The sample contracts as text.

/// A contract worth reading.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// The file's name, without its folder and extension.
    pub name: &'static str,
    /// What it shows, in a line.
    pub shows: &'static str,
    /// The contract.
    pub text: &'static str,
}

macro_rules! samples {
    ($($folder:literal $name:literal: $shows:literal,)*) => {
        &[$(Sample {
            name: $name,
            shows: $shows,
            text: include_str!(concat!("../", $folder, $name, ".dialogue")),
        }),*]
    };
}

/// Every sample: the booking, the shipping quote, and then the flows of public MCP servers.
pub const SAMPLES: &[Sample] = samples! {
    "samples/" "booking": "Three rounds, a back edge, and a confirmation that counts once",
    "samples/" "shipping": "Two forms in a round, and arguments that skip questions",
    "samples/real/" "book_flight": "The smallest dialogue: two forms and a sentence",
    "samples/real/" "book_table": "A round that loops until a day is free",
    "samples/real/" "cost_confirmation": "Two tools, and a way round for clients without forms",
    "samples/real/" "delete_repository": "A destructive tool behind a typed confirmation",
    "samples/real/" "every_field": "One form with every kind of field",
    "samples/real/" "guess_number": "A game: self-loops and state that the user cannot read",
    "samples/real/" "kafka_connection": "Asks only for the settings that the caller left out",
    "samples/real/" "pick_team": "Choices that are known only at run time",
    "samples/real/" "refund_desk": "A refusal that still leads to a result",
    "samples/real/" "resolve_work_item": "One answer decides which question comes next",
    "samples/real/" "sign_in": "A URL, else a form, else written instructions",
};
