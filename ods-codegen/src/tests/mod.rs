//! Tests that go through several phases.

mod catalogue;
mod front;
mod fuzz;
mod grammar;
mod params;
mod round_trip;
