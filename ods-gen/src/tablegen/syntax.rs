//! Works out from its record how the members of a constraint are written. What C++ decides stays unknown.

use ods_codegen::format::{self, Directive, Node, NodeKind, is_keyword};
use ods_codegen::round_trip::{Syntax, case_token, class};

use super::Record;

fn owned(tokens: &[&str]) -> Vec<String> {
    tokens.iter().map(|&token| token.to_owned()).collect()
}

fn starting(tokens: &[&str]) -> Syntax {
    Syntax {
        starts: owned(tokens),
        qualified: owned(tokens),
        takes: owned(tokens),
        ..Syntax::default()
    }
}

fn any_type() -> Syntax {
    Syntax { sticks: owned(&["<", class::WORD]), ..starting(class::ANY_TYPE) }
}

pub fn any_attribute() -> Syntax {
    Syntax {
        goes_on: owned(&[":", "::"]),
        sticks: owned(&["<", class::WORD]),
        ..starting(class::ANY_ATTRIBUTE)
    }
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
            any_type()
        }
        Some("FunctionType") => Syntax { sticks: owned(&["<", class::WORD]), ..starting(&["("]) },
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
        Some(builtin) if !builtin.contains("::") => starting(&[class::TYPE_KEYWORD]),
        _ => Syntax { qualified: owned(&["!"]), ..Syntax::default() },
    }
}

pub fn of_property(property: Record) -> Syntax {
    let base = property.base();
    match base.text("storageType") {
        _ if property.is("OptionalProp") || property.is("ArrayProp") => Syntax::default(),
        _ if base.name == "UnitProp" => starting(&["unit", "unit_absent"]),
        "bool" => starting(&["true", "false"]),
        "std::string" => starting(&[class::STRING]),
        _ if base.is("IntProp") => starting(&[class::NUMBER, "-"]),
        _ => Syntax::default(),
    }
}

pub fn of_attribute(constraint: Record) -> Syntax {
    let base = constraint.base();
    let generic = |syntax: Syntax| Syntax { mlir_takes: owned(class::ANY_ATTRIBUTE), ..syntax };
    let aliased =
        |tokens: &[&str]| Syntax { takes: owned(&[tokens, &["#"]].concat()), ..starting(tokens) };
    let symbol =
        || Syntax { sticks: owned(&[class::WORD]), goes_on: owned(&["::"]), ..aliased(&["@"]) };
    if base.is("AttrDef") && base.dialect_name() != "builtin" {
        return generic(of_definition(base, "#"));
    }
    if base.is("EnumAttrInfo") {
        let mut syntax = of_enum(base);
        syntax.mlir_takes = [&syntax.starts[..], &[class::STRING.to_owned()]].concat();
        return syntax;
    }
    match constraint.text("storageType").trim_start_matches("::mlir::") {
        _ if base.name == "SymbolNameAttr" => {
            Syntax { sticks: owned(&[class::WORD]), ..starting(&["@"]) }
        }
        "StringAttr" => starting(&[class::STRING]),
        "ArrayAttr" => aliased(&["["]),
        "SymbolRefAttr" => symbol(),
        "FlatSymbolRefAttr" => generic(symbol()),
        "IntegerAttr" | "FloatAttr" => generic(aliased(&[class::NUMBER, "-"])),
        "BoolAttr" => {
            generic(Syntax { sticks: owned(&[class::WORD]), ..aliased(&["true", "false"]) })
        }
        "UnitAttr" => generic(Syntax { sticks: owned(&[class::WORD]), ..aliased(&["unit"]) }),
        "DictionaryAttr" => generic(aliased(&["{"])),
        "AffineMapAttr" => generic(starting(&["#", "affine_map"])),
        "IntegerSetAttr" => generic(starting(&["#", "affine_set"])),
        "TypedAttr" => {
            let starts = [class::NUMBER, class::STRING, class::ATTRIBUTE_KEYWORD, "-", "#"];
            generic(Syntax {
                starts: owned(&starts),
                qualified: owned(&starts),
                goes_on: owned(&[":"]),
                ..any_attribute()
            })
        }
        "TypeAttr" if base.name == "TypeAttr" => generic(any_type()),
        "TypeAttr" => generic(starting(&[class::TYPE_KEYWORD, "!"])),
        kind if kind.starts_with("Dense") && kind.ends_with("ArrayAttr") => {
            generic(Syntax { qualified: owned(&["array"]), ..aliased(&["["]) })
        }
        kind if kind.ends_with("ElementsAttr") => {
            generic(aliased(&["dense", "sparse", "dense_resource"]))
        }
        _ if base.name == "AnyAttr" => generic(any_attribute()),
        _ => Syntax::default(),
    }
}

/// An enum as an op's format writes it: a keyword, or a string where a case is none or has several bits.
fn of_enum(info: Record) -> Syntax {
    let spellings: Vec<_> =
        info.defs("enumerants").into_iter().map(|case| case.text("str")).collect();
    let mut starts: Vec<_> = spellings.iter().copied().filter_map(case_token).collect();
    let takes = [starts.clone(), owned(&[class::QUOTED_KEYWORD])].concat();
    if info.is("BitEnumBase") || !spellings.into_iter().all(is_keyword) {
        starts.clone_from(&takes);
    }
    Syntax {
        qualified: starts.clone(),
        starts,
        takes,
        sticks: owned(&[class::WORD]),
        ..Syntax::default()
    }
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
