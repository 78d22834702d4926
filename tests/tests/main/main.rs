//! The tests that span crates.

mod builders;
mod carried_text;
mod closure_hooks;
mod extension;
mod flow;
mod inherited;
mod inspecting;
mod lookalikes;
mod lowering;
mod messages;
mod open_syntax;
mod pages;
mod repairs;
mod replacing;
mod rules;
mod scripts;
mod shared_classes;
mod sharing;
mod shorthands;
mod stock_syntax;
mod stock_traits;
mod stock_views;
mod stubs;
