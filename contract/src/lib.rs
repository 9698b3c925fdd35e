//! The sample contracts, with the booking and shipping logic.
