//! The tests that span crates.

mod builders;
mod carried_text;
mod extension;
mod messages;
mod repairs;
