//! Works out how constraints and parameters are written, which the macros leave to rustc.
//!
//! It knows the stock names and what the files declare. Anything else stays unknown, and draws no warning here.

use std::collections::HashMap;

use ods_codegen::model::{AttrOrType, Enum, Op, Read};
use ods_codegen::{front, last_segment, stock_syntax};
use ods_format::model::{Family, Syntax};
use ods_format::round_trip::Outline;
use ods_tokens::Syntax as Stock;
use syn::{GenericArgument, PathArguments, Type};

use super::Declaration;

/// The types, attributes and enums of some files, by their names in Rust. A name that two have says nothing.
#[derive(Default)]
pub struct Syntaxes {
    definitions: HashMap<String, Option<AttrOrType>>,
    enums: HashMap<String, Option<Enum>>,
}

impl Syntaxes {
    pub fn new<'a>(declarations: impl IntoIterator<Item = &'a Declaration>) -> Self {
        fn add<T>(table: &mut HashMap<String, Option<T>>, name: String, read: Read<T>) {
            let item = read.errors.is_empty().then_some(read.item);
            table.entry(name).and_modify(|known| *known = None).or_insert(item);
        }
        let mut all = Self::default();
        for declaration in declarations {
            let Declaration::Derive(derive, input) = declaration else { continue };
            let (name, definition) =
                (input.ident.to_string(), |family| front::derive_attr_or_type(input, family));
            match derive.as_str() {
                "Enum" => add(&mut all.enums, name, front::derive_enum(input)),
                "Type" => add(&mut all.definitions, name, definition(Family::Type)),
                "Attr" => add(&mut all.definitions, name, definition(Family::Attr)),
                _ => {}
            }
        }
        all
    }

    pub fn resolve_op(&self, op: &mut Op) {
        op.resolve(|constraint| self.of_constraint(constraint));
    }

    pub fn resolve_definition(&self, def: &mut AttrOrType) {
        self.resolve(def, Outline::DEPTH);
    }

    /// `depth` says through how many short forms that start or end with a parameter the syntax is followed.
    fn resolve(&self, def: &mut AttrOrType, depth: usize) {
        let own = def.ident.to_string();
        def.resolve(|ty, constraint| {
            let name = name_of(constraint.map_or(ty, unconfined))?;
            let name = if name == "Self" { &own } else { &name };
            match (self.enums.get(name), constraint) {
                (Some(cases), None) => cases.as_ref().map(Enum::bare_syntax),
                _ if self.definitions.contains_key(name) => self.short_form(name, depth),
                (_, None) => stock_syntax(name).map(Syntax::from),
                _ if name_of(ty)? == "Type" => Some(stock_syntax(name)?.as_any_type().into()),
                _ => Some(stock_syntax(name)?.as_parameter().into()),
            }
        });
    }

    fn short_form(&self, name: &str, depth: usize) -> Option<Syntax> {
        let mut item = self.definitions.get(name)?.clone().filter(|def| !def.has_hooks())?;
        let mut outline = match item.declaration() {
            declaration if declaration.format.is_none() => Outline::bare(item.family),
            declaration => ods_format::outline(&declaration)?,
        };
        if outline.is_nested() {
            // An enum holds nothing but itself.
            let depth = if self.enums.contains_key(name) { 0 } else { depth.checked_sub(1)? };
            self.resolve(&mut item, depth);
            outline = ods_format::outline(&item.declaration())?;
        }
        Some(outline.to_syntax(item.family))
    }

    /// How the constraint of an op's slot is written.
    fn of_constraint(&self, constraint: &Type) -> Option<Syntax> {
        let constraint = unconfined(constraint);
        let name = name_of(constraint)?;
        let cases = |name: &str| self.enums.get(name)?.as_ref();
        match name.as_str() {
            _ if self.definitions.contains_key(&name) => self.short_form(&name, Outline::DEPTH),
            _ if self.enums.contains_key(&name) => cases(&name).map(Enum::syntax),
            "IntEnumAttr" => cases(&name_of(first_argument(constraint)?)?).map(Enum::syntax),
            "EnumProp" | "QuotedFlags" => {
                Some(cases(&name_of(first_argument(constraint)?)?)?.bare_syntax().as_property())
            }
            "ArrayProp" => Some(Stock::starts_with(&["["]).into()),
            // A second argument may turn off the bare form.
            "OptionalProp" if arguments(constraint)?.len() == 1 => {
                self.of_constraint(first_argument(constraint)?).map(Syntax::or_none)
            }
            _ => stock_syntax(&name).map(Syntax::from),
        }
    }
}

fn name_of(ty: &Type) -> Option<String> {
    last_segment(ty).map(|segment| segment.ident.to_string())
}

fn arguments(ty: &Type) -> Option<Vec<&GenericArgument>> {
    let PathArguments::AngleBracketed(generics) = &last_segment(ty)?.arguments else { return None };
    Some(generics.args.iter().collect())
}

fn first_argument(ty: &Type) -> Option<&Type> {
    if let GenericArgument::Type(first) = arguments(ty)?.first()? { Some(first) } else { None }
}

/// The constraint whose text a confined one has.
fn unconfined(constraint: &Type) -> &Type {
    let is_confined = name_of(constraint).is_some_and(|name| {
        ["ConfinedAttr", "ConfinedProp", "ConfinedType"].contains(&name.as_str())
    });
    first_argument(constraint).filter(|_| is_confined).map_or(constraint, unconfined)
}
