//! Works out from its record how the members of a constraint are written. What C++ decides stays unknown.

use ods_format::model::Syntax;
use ods_format::syntax::{self as format, Directive, Node, NodeKind};
use ods_tokens::{Syntax as Stock, class};

use super::Record;

fn owned(tokens: &[&str]) -> Vec<String> {
    tokens.iter().map(|&token| token.to_owned()).collect()
}

fn starting(tokens: &[&str]) -> Syntax {
    let tokens = owned(tokens);
    Syntax { starts: tokens.clone(), qualified: tokens.clone(), takes: tokens, ..Syntax::default() }
}

pub fn of_type(constraint: Record) -> Syntax {
    if constraint.is("TypeDef") && constraint.dialect_name() != "builtin" {
        return of_definition(constraint, "!");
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
        _ if property.is("OptionalProp") || property.is("ArrayProp") => Syntax::default(),
        _ if base.name == "UnitProp" => Stock::UNIT_PROPERTY.into(),
        "bool" => Stock::BOOL.into(),
        "std::string" => Stock::STRING.into(),
        _ if base.is("IntProp") => Stock::NUMBER.into(),
        _ => Syntax::default(),
    }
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
        _ if base.is("AttrDef") && base.dialect_name() != "builtin" => of_definition(base, "#"),
        _ if base.name == "SymbolNameAttr" => return Stock::SYMBOL_NAME.into(),
        _ if base.name == "AnyAttr" => Stock::ANY_ATTRIBUTE.into(),
        "TypeAttr" if base.name != "TypeAttr" => starting(&[class::TYPE_KEYWORD, "!"]),
        _ => match of_attribute_class(class) {
            Some(stock) => stock.into(),
            None => return Syntax::default(),
        },
    };
    // Only for these three does MLIR look at the kind of token. For any other, it tries to read an attribute.
    match class {
        "StringAttr" | "ArrayAttr" | "SymbolRefAttr" => syntax,
        _ => Syntax { mlir_takes: owned(Stock::ANY_ATTRIBUTE.takes), ..syntax },
    }
}

/// How one of MLIR's own attribute classes is written.
fn of_attribute_class(class: &str) -> Option<Stock> {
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

/// A dialect's type or attribute, whose full form starts with `sigil`.
fn of_definition(def: Record, sigil: &str) -> Syntax {
    let mut syntax = Syntax { qualified: owned(&[sigil]), ..Syntax::default() };
    let Some(format) = def.raw("assemblyFormat") else {
        let is_bare = !def.flag("hasCustomAssemblyFormat");
        return if is_bare {
            Syntax { sticks: owned(&["<", class::WORD]), ..starting(&[sigil]) }
        } else {
            syntax
        };
    };
    let nodes = format::parse(format).nodes;
    let printed: Vec<_> =
        nodes.iter().filter(|node| !matches!(node.kind, NodeKind::Whitespace(_))).collect();
    let info = def.def("enum");
    let Some(starts) = printed.first().and_then(|first| first_tokens(first, info)) else {
        return syntax;
    };
    syntax.starts = starts;
    match printed.last().map(|last| (&last.kind, first_tokens(last, info))) {
        Some((NodeKind::Group(group), Some(opener))) if group.otherwise.is_empty() => {
            syntax.goes_on = opener
        }
        Some((NodeKind::Variable(_), _))
            if info.is_some_and(|info| info.text("separator") == ",") =>
        {
            syntax.goes_on = owned(&[","])
        }
        _ => {}
    }
    if matches!(printed[..], [Node { kind: NodeKind::Group(_), .. }]) {
        // With nothing in its body, it is printed in full.
        syntax.starts.push(sigil.to_owned());
        syntax.goes_on.clear();
        syntax.sticks = owned(&["<", class::WORD]);
    }
    syntax.takes = [&syntax.starts[..], &syntax.qualified].concat();
    syntax
}

fn first_tokens(node: &Node, info: Option<Record>) -> Option<Vec<String>> {
    match &node.kind {
        NodeKind::Literal(text) => Some(vec![text.clone()]),
        NodeKind::Variable(_) | NodeKind::Directive(Directive::Params, _) => {
            info.map(|info| of_enum(info).takes)
        }
        NodeKind::Group(group) => first_tokens(
            group.then.iter().find(|node| !matches!(node.kind, NodeKind::Whitespace(_)))?,
            info,
        ),
        _ => None,
    }
}
