//! Stands in for the C++ in the syntax of a type or an attribute.
//!
//! Those have no generic form, so until their stubs are written they are carried as text.

use ods_codegen::code;
use ods_format::syntax::{self, Directive, Node, NodeKind};

use super::format_stubs::{in_rust, opens_group};
use super::names::{self, Scope};
use super::parameters::Parameter;
use super::report::Gap;
use super::stubs::{Task, UNWRITTEN};
use super::writer::Item;
use super::{Importer, cpp};
use crate::tablegen::Record;

/// The custom directives of a format, but for the stock `DimensionList`.
fn directives_in_cpp<'n>(nodes: &'n [Node], fields: &[Parameter]) -> Vec<&'n Node> {
    let mut in_order = Vec::new();
    nodes.iter().for_each(|node| node.walk(&mut |node| in_order.push(node)));
    in_order.retain(|node| !matches!(node.kind, NodeKind::Whitespace(_)));
    let holds_sizes = |name: &str| {
        fields.iter().any(|field| {
            field.written == name && matches!(&*field.ty, "Vec<i64>" | "Option<Vec<i64>>")
        })
    };
    let is_in_cpp = |(position, node): &(usize, &&Node)| {
        let NodeKind::Custom { name, arguments } = &node.kind else { return false };
        // Right before an element type stands a namesake, which also writes the last `x` of `4x8xf32`.
        let next = in_order.get(position + 1 + arguments.len()).map(|next| &next.kind);
        !(name == "DimensionList"
            && matches!(&arguments[..], [Node { kind: NodeKind::Variable(only), .. }] if holds_sizes(only))
            && matches!(
                next,
                None | Some(NodeKind::Literal(_) | NodeKind::Group(_) | NodeKind::Custom { .. })
            ))
    };
    in_order.iter().enumerate().filter(is_in_cpp).map(|(_, node)| *node).collect()
}

/// The name and the type of an argument, and whether the directive only looks at it.
fn argument(node: &Node, fields: &[Parameter]) -> Option<(String, String, bool)> {
    match &node.kind {
        NodeKind::Variable(name) => {
            let field = fields.iter().find(|field| field.written == *name)?;
            Some((field.name.clone(), field.ty.clone(), false))
        }
        NodeKind::Directive(Directive::Ref, inner) => {
            argument(inner.first()?, fields).map(|(name, ty, _)| (name, ty, true))
        }
        NodeKind::String(text) => Some(("code".to_owned(), in_rust(text).1.to_owned(), true)),
        _ => None,
    }
}

/// The functions of a directive's stub, and their types without the names.
fn functions(arguments: &[Node], fields: &[Parameter]) -> Option<(String, String)> {
    let (mut inputs, mut outputs, mut printed, mut key) =
        (String::new(), Vec::new(), String::new(), String::new());
    let mut scope = Scope::default();
    ["parser", "printer"].into_iter().for_each(|taken| _ = scope.claim(&[taken.to_owned()]));
    for node in arguments {
        let (name, ty, is_input) = argument(node, fields)?;
        let lent = match cpp::capture("Vec<@>", &ty) {
            _ if matches!(node.kind, NodeKind::String(_)) => ty.clone(),
            Some(member) => format!("&[{member}]"),
            None if ty == "String" => "&str".to_owned(),
            None => format!("&{ty}"),
        };
        let parameter = format!(", {}: {lent}", scope.claim(&[name]));
        key += &format!("{is_input} {ty};");
        printed += &parameter;
        if is_input { inputs += &parameter } else { outputs.push(ty) }
    }
    let output =
        if let [one] = &outputs[..] { one.clone() } else { format!("({})", outputs.join(", ")) };
    let functions = format!(
        "pub fn parse(parser: &mut Parser{inputs}) -> Result<{output}> {{ todo!() }}
        pub fn print(printer: &mut Printer{printed}) {{ todo!() }}"
    );
    Some((functions, key))
}

impl Importer<'_> {
    /// `format` with a stub for each directive in C++. It adds their paths to `stubs`.
    pub(super) fn stub_definition_directives(
        &mut self,
        def: Record,
        (format, fields): (&str, &[Parameter]),
        stubs: &mut Vec<String>,
    ) -> Option<String> {
        let (nodes, mut edits) = (syntax::parse(format).nodes, Vec::new());
        for node in directives_in_cpp(&nodes, fields) {
            let NodeKind::Custom { name, arguments } = &node.kind else { continue };
            let (functions, types) = functions(arguments, fields)?;
            let is_next = opens_group(&format[..node.span.start])
                .then_some("pub fn is_next(parser: &Parser) -> bool { todo!() }");
            let stub = self.directive_stub(
                (def, name),
                (&format!("of a type {types}"), def.text("cppClassName")),
                &functions,
                is_next,
            );
            edits.extend(super::format_stubs::renaming(format, node.span.start, &stub));
            edits.extend(arguments.iter().filter_map(|argument| match &argument.kind {
                NodeKind::String(text) => Some((
                    argument.span.start..argument.span.end,
                    format!("\"{}\"", in_rust(text).0),
                )),
                _ => None,
            }));
            stubs.push(stub);
        }
        Some(super::format_stubs::edited(format, edits))
    }

    /// A type for a parameter that C++ holds as a `class`. `reader` is the parameter's record, if that has a parser.
    pub(super) fn parameter_stub(&mut self, class: &str, reader: Option<Record>) -> String {
        let cpp = match reader {
            Some(reader) => ["parser", "printer"]
                .map(|field| super::cpp_files::excerpt(reader.raw(field).unwrap_or_default()))
                .join("\n"),
            None => String::new(),
        };
        let named = reader
            .filter(|reader| !reader.is_anonymous())
            .map(|reader| names::unprefixed(reader.name));
        let class_name = reader
            .and_then(|reader| reader.classes().next_back())
            .filter(|name| *name != "AttrOrTypeParameter");
        let stem = names::camel(
            named
                .or(class_name.map(names::unprefixed))
                .unwrap_or(cpp::last_name(class.split('<').next().unwrap_or(class))),
            "Parameter",
        );
        let mut wishes = vec![stem.clone(), format!("{stem}Parameter")];
        wishes.extend(
            names::from_words(&cpp::telling_words(&format!("{class} {cpp}")), "Parameter")
                .iter()
                .map(|words| format!("{stem}Of{words}")),
        );
        let key = format!("parameter {} {class} {}", self.dialect, cpp::normal(&cpp));
        let task = Task::new(
            Gap::Syntax,
            format!("give a parameter of the C++ type {} its fields and its text", code(class)),
            cpp,
        );
        self.stub(&key, (&self.module(), &wishes), task, |name| {
            Item::of(format!(
                "#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
                pub struct {name};
                impl {name} {{ {UNWRITTEN} }}
                impl Parameter for {name} {{
                    fn parse(parser: &mut Parser) -> Result<Self> {{ todo!() }}
                    fn is_next(parser: &Parser) -> bool {{ todo!() }}
                    fn print(&self, printer: &mut Printer) {{ todo!() }}
                }}"
            ))
        })
    }
}
