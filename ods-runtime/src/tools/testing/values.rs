//! Tests the types and attributes that dialects declare.

use super::Failure;
use crate::{AttrKind, Attribute, Context, Element, Type, TypeKind};

/// What a dialect records about a type or an attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Definition {
    sigil: char,
    pub(super) name: &'static str,
    pub(super) waives_round_trip: bool,
}

impl Definition {
    pub(super) fn of_type(definition: &crate::TypeDef) -> Self {
        Self { sigil: '!', name: definition.name, waives_round_trip: definition.waives_round_trip }
    }

    pub(super) fn of_attribute(definition: &crate::AttrDef) -> Self {
        Self { sigil: '#', name: definition.name, waives_round_trip: definition.waives_round_trip }
    }

    /// The definition of `value`, unless it is builtin or opaque.
    pub(super) fn of(ctx: &Context, value: Element) -> Option<Self> {
        match value {
            Element::Type(ty) => ty.definition(ctx).map(Self::of_type),
            Element::Attribute(attribute) => attribute.definition(ctx).map(Self::of_attribute),
            Element::Location(_) => None,
        }
    }
}

impl std::fmt::Display for Definition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.sigil, self.name)
    }
}

/// Checks that a declared value is read back as itself. Comparing texts would miss what the printer always drops.
pub(super) fn check(ctx: &Context, value: Element) -> Result<(), Failure> {
    let Some(definition) = Definition::of(ctx, value) else { return Ok(()) };
    let (printed, read) = match value {
        Element::Type(ty) => {
            let printed = format!("{:#}\n", ty.display(ctx));
            (printed.clone(), Type::parse(ctx, &printed).map(Element::from))
        }
        Element::Attribute(attribute) => {
            let printed = format!("{:#}\n", attribute.display(ctx));
            (printed.clone(), Attribute::parse(ctx, &printed).map(Element::from))
        }
        Element::Location(_) => return Ok(()),
    };
    // Each reading makes these anew.
    let has_identity = printed.contains("distinct[") || printed.contains("dense_resource<");
    let read = match read {
        Ok(again) if again == value || has_identity => return Ok(()),
        Ok(again) => fields(ctx, again),
        Err(error) => format!("{error}\n"),
    };
    Err(Failure {
        op: definition.name,
        generic: fields(ctx, value),
        printed,
        read,
        subject: super::Subject::Value,
    })
}

/// Whether `value` does not read back, and a waiver of something in it says that this may be so.
pub(super) fn is_excused(ctx: &Context, value: Element) -> bool {
    let mut is_excused = false;
    value.walk(ctx, |part| {
        is_excused |= Definition::of(ctx, part).is_some_and(|known| known.waives_round_trip)
            && check(ctx, part).is_err();
    });
    is_excused
}

/// The struct of a declared value, as `Debug` shows it.
fn fields(ctx: &Context, value: Element) -> String {
    match value {
        Element::Type(ty) if let TypeKind::Dialect(item) = ty.kind(ctx) => format!("{item:?}\n"),
        Element::Attribute(attribute) if let AttrKind::Dialect(item) = attribute.kind(ctx) => {
            format!("{item:?}\n")
        }
        _ => format!("{value:?}\n"),
    }
}
