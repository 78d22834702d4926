//! The tests that span crates.

mod messages;
mod repairs;
