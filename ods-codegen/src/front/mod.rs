//! Reads the input of each macro into the model.
//!
//! Nothing here fails. Each reader gathers its mistakes, and returns as much as it could make out.

mod attr_or_type;
mod classes;
mod define_ops;
mod derive_op;
mod dialect;
mod draft;
mod entries;
mod enumeration;
mod flow;
mod inherited;
mod items;
mod lower;
mod options;
pub mod parcel;
mod rules;
mod slots;
mod spellings;
mod subgroups;
mod synonyms;
mod tokens;
mod traits;
mod uses;

pub use attr_or_type::derive_attr_or_type;
pub use define_ops::{Items, Resolved, define_ops};
pub use derive_op::derive_op;
pub use dialect::derive_dialect;
pub use enumeration::derive_enum;
pub(crate) use rules::define_rules;
pub use uses::Use;
