//! Works out from its record how the members of a constraint are written. What C++ decides stays unknown.

use ods_format::model::Syntax;
use ods_tokens::{Syntax as Stock, class};

use super::definitions::short_form;
use super::{Record, cpp};

fn owned(tokens: &[&str]) -> Vec<String> {
    tokens.iter().map(|&token| token.to_owned()).collect()
}

fn starting(tokens: &[&str]) -> Syntax {
    let tokens = owned(tokens);
    Syntax { starts: tokens.clone(), qualified: tokens.clone(), takes: tokens, ..Syntax::default() }
}

pub fn of_type(constraint: Record) -> Syntax {
    if constraint.is("TypeDef") && constraint.dialect_name() != "builtin" {
        return short_form(constraint);
    }
    let kind = constraint.text("cppType");
    let members = constraint.defs("allowedTypes");
    match kind.strip_prefix("::mlir::") {
        _ if constraint
            .def("predicate")
            .is_some_and(|predicate| predicate.text("predExpr") == "(true)") =>
        {
            Stock::ANY_TYPE.into()
        }
        Some("FunctionType") => Stock::aliased(&["("]).into(),
        Some("Type") if !members.is_empty() => {
            let members: Vec<_> = members.into_iter().map(of_type).collect();
            let starts: Vec<_> =
                members.iter().flat_map(|member| &member.qualified).map(String::as_str).collect();
            Syntax {
                sticks: members.iter().flat_map(|member| member.sticks.clone()).collect(),
                ..starting(&starts)
            }
        }
        Some("Type") => starting(&[class::TYPE_KEYWORD, "!"]),
        Some(builtin) if !builtin.contains("::") => Stock::BUILTIN_TYPE.into(),
        _ => Syntax { qualified: owned(&["!"]), ..Syntax::default() },
    }
}

pub fn of_property(property: Record) -> Syntax {
    let base = property.base();
    match base.text("storageType") {
        _ if base.is("OptionalProp") => of_optional_property(base),
        _ if base.is("ArrayProp") => starting(&["["]),
        _ if base.name == "UnitProp" => Stock::UNIT_PROPERTY.into(),
        _ if base.is("NamedEnumProp") || base.is("NamedEnumPropWithAttrForm") => Syntax::default(),
        _ if let Some(info) = base.def("enum") => of_bare_enum(info).as_property(),
        "bool" => Stock::BOOL.into(),
        "std::string" => Stock::STRING.into(),
        _ if base.is("IntProp") => Stock::NUMBER.into(),
        _ => Syntax::default(),
    }
}

/// Only the C++ of an `OptionalProp` tells what it holds.
fn of_optional_property(property: Record) -> Syntax {
    if property.text("printer").contains("some<") {
        return Stock::OPTIONAL_PROPERTY.into();
    }
    let storage = cpp::normal(property.text("storageType"));
    let syntax: Syntax = match cpp::capture("std::optional<@>", &storage) {
        Some("bool") => Stock::BOOL.into(),
        Some("std::string") => Stock::STRING.into(),
        Some(class) if cpp::is_number(class) => Stock::NUMBER.into(),
        _ => starting(&[class::UNKNOWN]),
    };
    syntax.or_none()
}

pub fn of_attribute(constraint: Record) -> Syntax {
    let base = constraint.base();
    if base.is("EnumAttrInfo") {
        let mut syntax = of_enum(base);
        syntax.mlir_takes = [&syntax.starts[..], &[class::STRING.to_owned()]].concat();
        return syntax;
    }
    let class = constraint.text("storageType").trim_start_matches("::mlir::");
    let syntax = match class {
        _ if base.is("AttrDef") && base.dialect_name() != "builtin" => short_form(base),
        _ if base.name == "SymbolNameAttr" => return Stock::SYMBOL_NAME.into(),
        _ if base.name == "AnyAttr" => Stock::ANY_ATTRIBUTE.into(),
        "TypeAttr" if base.name != "TypeAttr" => starting(&[class::TYPE_KEYWORD, "!"]),
        _ => match of_attribute_class(class) {
            Some(stock) => stock.into(),
            None if base.is("AttrInterface") => Stock::INTERFACE_ATTRIBUTE.into(),
            None => return Syntax::default(),
        },
    };
    // Only for these three does MLIR look at the kind of token. For any other, it tries to read an attribute.
    match class {
        "StringAttr" | "ArrayAttr" | "SymbolRefAttr" => syntax,
        _ => Syntax { mlir_takes: owned(Stock::ANY_ATTRIBUTE.takes.tokens), ..syntax },
    }
}

/// How one of MLIR's own attribute classes is written.
pub(super) fn of_attribute_class(class: &str) -> Option<Stock> {
    Some(match class {
        "StringAttr" => Stock::STRING,
        "ArrayAttr" => Stock::ARRAY,
        "SymbolRefAttr" | "FlatSymbolRefAttr" => Stock::SYMBOL_REF,
        "IntegerAttr" | "FloatAttr" => Stock::NUMBER,
        "BoolAttr" => Stock::BOOL,
        "UnitAttr" => Stock::UNIT,
        "DictionaryAttr" => Stock::DICTIONARY,
        "AffineMapAttr" => Stock::AFFINE_MAP,
        "IntegerSetAttr" => Stock::INTEGER_SET,
        "TypedAttr" => Stock::TYPED_ATTRIBUTE,
        "TypeAttr" => Stock::ANY_TYPE,
        _ if class.starts_with("Dense") && class.ends_with("ArrayAttr") => Stock::DENSE_ARRAY,
        _ if class.ends_with("ElementsAttr") => Stock::ELEMENTS,
        _ => return None,
    })
}

fn of_enum(info: Record) -> Syntax {
    let spellings: Vec<_> =
        info.defs("enumerants").into_iter().map(|case| case.text("str")).collect();
    Syntax::of_enum(&spellings, info.is("BitEnumBase"))
}

/// An enum whose flags are written without quotes.
pub(super) fn of_bare_enum(info: Record) -> Syntax {
    of_enum(info).with_separator(info.text("separator"))
}

/// Whether one of the common C++ classes of builtin types has this name.
pub(super) fn is_builtin_type(class: &str) -> bool {
    let kinds = [
        "Integer",
        "Index",
        "Float",
        "Complex",
        "Vector",
        "Tensor",
        "RankedTensor",
        "MemRef",
        "Tuple",
    ];
    class.strip_suffix("Type").is_some_and(|kind| kinds.contains(&kind))
}
