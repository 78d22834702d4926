//! The tests that span crates.

mod builders;
mod carried_text;
mod closure_hooks;
mod extension;
mod inherited;
mod lookalikes;
mod messages;
mod pages;
mod repairs;
mod shared_classes;
mod stock_syntax;
mod stock_views;
