//! The Rust types for those that the methods of interfaces and the options of passes have in C++.

use ods_codegen::code;

use super::report::Gap;
use super::stubs::Task;
use super::values::Kind;
use super::writer::Item;
use super::{Importer, attributes, cpp, names, types};

/// Each Rust type, with the C++ classes that it stands for.
const PLAIN: [(&str, &[&str]); 22] = [
    ("()", &["void"]),
    ("bool", &["bool"]),
    ("f32", &["float"]),
    ("f64", &["double"]),
    ("Int", &["APInt"]),
    ("Float", &["APFloat"]),
    ("String", &["StringRef", "std::string", "StringLiteral", "Twine"]),
    ("Result", &["LogicalResult", "ParseResult"]),
    ("Value", &["Value", "OpResult", "BlockArgument"]),
    ("ods_runtime::Use", &["OpOperand"]),
    ("OpId", &["Operation"]),
    ("Region", &["Region"]),
    ("Block", &["Block"]),
    ("Location", &["Location"]),
    ("Folded", &["OpFoldResult"]),
    ("ods_runtime::AffineMap", &["AffineMap"]),
    (
        "Vec<Value>",
        &[
            "ValueRange",
            "OperandRange",
            "ResultRange",
            "MutableOperandRange",
            "Operation::operand_range",
            "Operation::result_range",
        ],
    ),
    ("Vec<Type>", &["TypeRange"]),
    ("Vec<Region>", &["RegionRange"]),
    (
        BUILDER,
        &["OpBuilder", "RewriterBase", "PatternRewriter", "ImplicitLocOpBuilder", "IRRewriter"],
    ),
    ("&Context", &["MLIRContext", "Builder"]),
    ("&mut dyn std::fmt::Write", &["raw_ostream"]),
];

pub const BUILDER: &str = "&mut Builder";

const LISTS: [&str; 5] =
    ["ArrayRef<@>", "SmallVector<@>", "SmallVectorImpl<@>", "MutableArrayRef<@>", "std::vector<@>"];

impl Importer<'_> {
    /// The type of a parameter. `module` gets a stub for any that is unknown.
    pub(super) fn parameter_in_rust(&mut self, written: &str, module: &str) -> String {
        let (owned, written) = (self.owned_type(written, module), cpp::normal(written));
        let is_output = written.ends_with('&') && !written.starts_with("const ");
        match cpp::capture("Vec<@>", &owned) {
            Some(_) if is_output => format!("&mut {owned}"),
            Some(member) => format!("&[{member}]"),
            None if is_output
                && (owned.starts_with(['i', 'u', 'f', 'b', 'S'])
                    || owned.starts_with("crate::")) =>
            {
                format!("&mut {owned}")
            }
            None if owned == "String" => "&str".to_owned(),
            None => owned,
        }
    }

    /// The type of a result, which borrows nothing.
    pub(super) fn result_in_rust(&mut self, written: &str, module: &str) -> String {
        match self.owned_type(written, module) {
            borrowed if borrowed.contains('&') => self.unknown_type(&cpp::normal(written), module),
            owned => owned,
        }
    }

    fn owned_type(&mut self, written: &str, module: &str) -> String {
        let written = cpp::normal(written);
        let class = &cpp::normal(
            written
                .trim_start_matches("const ")
                .trim_start_matches("const::")
                .trim_end_matches(['&', '*']),
        );
        let inner = |patterns: &[&str]| {
            patterns.iter().find_map(|pattern| cpp::capture(pattern, class)).map(cpp::arguments)
        };
        let wrappers: [(&[&str], &str); 3] =
            [(&LISTS, "Vec"), (&["std::optional<@>"], "Option"), (&["FailureOr<@>"], "Result")];
        if let Some((members, wrapper)) =
            wrappers.iter().find_map(|(patterns, wrapper)| Some((inner(patterns)?, wrapper)))
            && let Some(member) = members.first()
        {
            return format!("{wrapper}<{}>", self.result_in_rust(member, module));
        }
        if let Some(members) = inner(&["std::pair<@>", "std::tuple<@>"]) {
            let members = Vec::from_iter(
                members.iter().map(|member| self.result_in_rust(member, module) + ", "),
            );
            return format!("({})", members.concat());
        }
        self.known_type(class).unwrap_or_else(|| self.unknown_type(class, module))
    }

    /// The type for a C++ class that holds no others, if there is one.
    pub(super) fn known_type(&mut self, class: &str) -> Option<String> {
        let interface = self.interfaces.get(cpp::last_name(class)).copied();
        let is = |kind| interface.is_some_and(|interface| interface.is(kind));
        let def = self.definition_of_class(class);
        Some(match class {
            _ if let Some((rust, _)) =
                PLAIN.iter().find(|(_, classes)| classes.contains(&class)) =>
            {
                (*rust).to_owned()
            }
            _ if let Some(kind) = Kind::of_integer(class) => kind.rust(),
            _ if let Some(info) = self.enum_of_class(class) => self.enumeration(info),
            _ if class.starts_with("TypedValue<") => "Value".to_owned(),
            _ if is("TypeInterface")
                || types::builtin_class(class).is_some()
                || def.is_some_and(|def| def.is("TypeDef")) =>
            {
                "Type".to_owned()
            }
            _ if is("AttrInterface")
                || attributes::of_class(class).is_some()
                || def.is_some()
                || class.ends_with("Attr") =>
            {
                "Attribute".to_owned()
            }
            _ if is("OpInterface") || class.ends_with("Op") => "OpId".to_owned(),
            _ => return None,
        })
    }

    fn unknown_type(&mut self, class: &str, module: &str) -> String {
        let (outer, _) = class.split_once('<').unwrap_or((class, ""));
        let mut wishes = names::from_words(&cpp::telling_words(class), "Cpp");
        wishes.insert(0, names::camel(cpp::last_name(outer), "Cpp"));
        wishes.retain(|wish| {
            !class.contains('<') || *wish != names::camel(cpp::last_name(outer), "Cpp")
        });
        wishes.push(format!("Cpp{}", names::camel(class, "")));
        let task =
            Task::new(Gap::Behaviour, format!("choose a type for the C++ {}", code(class)), "");
        self.stub(&format!("type {class}"), (module, &wishes), task, |name| {
            Item::of(format!("pub type {name} = ();"))
        })
    }
}
