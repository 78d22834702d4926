//! Lowers a `TypeDef` or an `AttrDef` to the model.

use ods_format::model::{AttrRole, AttrSlot, Declaration, Family, Field, Language, Presence};

use super::{Argument, Record};

pub fn lower_definition(def: Record) -> Declaration {
    let family = if def.is("TypeDef") { Family::Type } else { Family::Attr };
    let name = format!("{}.{}", def.dialect_name(), def.text("mnemonic"));
    Declaration {
        attributes: def.dag("parameters").into_iter().map(parameter).collect(),
        format: def.raw("assemblyFormat").map(str::to_owned),
        ..Declaration::new(family, Language::TableGen, name)
    }
}

fn parameter(argument: Argument) -> AttrSlot {
    let is_self_type = argument.def.is_some_and(|def| def.is("AttributeSelfTypeParameter"));
    let has_default = argument.def.is_some_and(|def| !def.text("defaultValue").is_empty());
    AttrSlot::new(
        Field::named(argument.name),
        if is_self_type { AttrRole::SelfType } else { AttrRole::Parameter },
        if has_default { Presence::Default } else { Presence::Required },
    )
}
