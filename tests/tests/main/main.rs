//! The tests that span crates.

mod extension;
mod messages;
mod repairs;
