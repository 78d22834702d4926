//! The tests that span crates.

mod carried_text;
mod extension;
mod messages;
mod repairs;
