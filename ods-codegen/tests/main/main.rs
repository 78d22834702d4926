//! Tests of the generator through its public interface.

mod catalogue;
mod front;
mod fuzz;
mod params;
mod round_trip;
