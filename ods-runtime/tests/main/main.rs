//! Tests of the runtime through its public API.

mod builtin_text;
mod constraints;
mod declared;
mod hygiene;
mod numbers;
