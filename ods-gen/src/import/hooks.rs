//! Gives an op a stub for each of its functions that is written in C++.

use ods_codegen::code;

use super::classes::OpOption;
use super::format_stubs::in_rust;
use super::ops::Subject;
use super::report::Gap;
use super::stubs::{Task, UNWRITTEN};
use super::writer::Item;
use super::{Importer, cpp, cpp_files, names, paths};
use crate::tablegen::Record;

/// A hook, and the methods in C++ that it stands for.
struct Hook {
    option: &'static str,
    /// The flags of the record that declare such a method.
    flags: &'static [&'static str],
    methods: &'static [&'static str],
    /// What the name of its stub starts with.
    verb: &'static str,
    gap: Gap,
    task: &'static str,
    /// What follows the stub's first parameter.
    rest: &'static str,
}

const HOOKS: [Hook; 7] = [
    Hook {
        option: "verify",
        flags: &["hasVerifier"],
        methods: &["verify"],
        verb: "verify",
        gap: Gap::Check,
        task: "port the op's verifier",
        rest: "ir: &Ir) -> Result { Ok(()) }",
    },
    Hook {
        option: "verify_regions",
        flags: &["hasRegionVerifier"],
        methods: &["verifyRegions"],
        verb: "verify_regions_of",
        gap: Gap::Check,
        task: "port the verifier of the op's regions",
        rest: "ir: &Ir) -> Result { Ok(()) }",
    },
    Hook {
        option: "fold",
        flags: &["hasFolder"],
        methods: &["fold"],
        verb: "fold",
        gap: Gap::Behaviour,
        task: "port the op's folder",
        rest: "ir: &Ir) -> Option<Folded> { None }",
    },
    Hook {
        option: "patterns",
        flags: &["hasCanonicalizer", "hasCanonicalizeMethod"],
        methods: &["getCanonicalizationPatterns", "canonicalize"],
        verb: "canonicalize",
        gap: Gap::Behaviour,
        task: "port the op's canonicalizer, in which `SET.apply(op, builder)` applies a set of imported rules",
        rest: "builder: &mut Builder) -> bool { false }",
    },
    Hook {
        option: "result_names",
        flags: &[],
        methods: &["getAsmResultNames"],
        verb: "name_results_of",
        gap: Gap::Syntax,
        task: "port `getAsmResultNames`; until then the results are numbered",
        rest: "ir: &Ir, namer: &mut Namer) {}",
    },
    Hook {
        option: "argument_names",
        flags: &[],
        methods: &["getAsmBlockArgumentNames"],
        verb: "name_arguments_of",
        gap: Gap::Syntax,
        task: "port `getAsmBlockArgumentNames`; until then the arguments are numbered",
        rest: "region: Region, ir: &Ir, namer: &mut Namer) {}",
    },
    Hook {
        option: "block_names",
        flags: &[],
        methods: &["getAsmBlockNames"],
        verb: "name_blocks_of",
        gap: Gap::Syntax,
        task: "port `getAsmBlockNames`; until then the blocks are numbered",
        rest: "ir: &Ir, namer: &mut Namer) {}",
    },
];

/// The definition of one of its methods that an op, a type or an attribute has in its record.
pub fn inline_method<'a>(record: Record<'a>, method: &'a str) -> Option<&'a str> {
    let fields = ["extraClassDeclaration", "extraClassDefinition"];
    fields.into_iter().find_map(|field| cpp::definitions(record.raw(field)?, method).next())
}

/// Whether the record says that it has a method of this name.
pub fn declares(record: Record, method: &str) -> bool {
    let is_listed = |declared: &Record| declared.texts("alwaysOverriddenMethods").contains(&method);
    cpp::normal(record.text("extraClassDeclaration")).contains(&format!("{method}("))
        || record.defs("traits").iter().any(is_listed)
}

/// The function that is all that a method calls, and the literals that it passes after two others.
fn forwarded_call(method: Option<&str>) -> Option<(String, Vec<(String, &'static str)>)> {
    let (function, arguments) = cpp::forwarded_call(method?)?;
    let literal = |argument: &String| Some(in_rust(argument)).filter(|(_, ty)| *ty != "&str");
    Some((function, arguments.get(2..)?.iter().map(literal).collect::<Option<_>>()?))
}

impl<'a> Importer<'a> {
    /// The C++ of some methods of an op, a type or an attribute.
    pub(super) fn methods(&self, record: Record, methods: &[&str]) -> String {
        let class = Some(record.text("cppClassName")).filter(|name| !name.is_empty());
        let class = class.unwrap_or_else(|| names::unprefixed(record.name).trim_end_matches('\''));
        let each = methods.iter().map(|method| match inline_method(record, method) {
            Some(definition) => cpp_files::excerpt(definition),
            None => self.cpp.quote(record.text("cppNamespace"), &[format!("{class}::{method}")]),
        });
        Vec::from_iter(each.filter(|found| !found.is_empty())).join("\n\n")
    }

    /// The options for the hooks that C++ has, other than those of the op's syntax.
    pub(super) fn hooks(&mut self, op: &Subject<'a>) -> Vec<OpOption> {
        let is_there = |hook: &&Hook| match hook.flags {
            [] => declares(op.record, hook.methods[0]),
            flags => flags.iter().any(|flag| op.record.flag(flag)),
        };
        let option = |hook: &Hook| {
            // Ops whose class gives them the same code share one function.
            let body = |record: Record| inline_method(record, hook.methods[0]).map(cpp::body);
            let class = op.record.classes().next_back().unwrap_or_default();
            let own = body(op.record);
            let has_twin = own.is_some()
                && self
                    .records
                    .of_class(class)
                    .into_iter()
                    .any(|other| other.name != op.record.name && body(other) == own);
            let (key, stem, subject) = match own.filter(|_| has_twin) {
                Some(body) => (
                    format!("{} {body}", self.dialect),
                    names::unprefixed(class),
                    "OpId".to_owned(),
                ),
                None => (format!("{} {}", op.name, op.path), op.stem(), op.handle()),
            };
            let wishes = [stem, op.stem()].map(|stem| {
                format!("{}_{}", hook.verb, names::snake(stem, "op").replace("r#", ""))
            });
            let task = Task::new(hook.gap, hook.task, self.methods(op.record, hook.methods));
            let stub = self.stub(
                &format!("{} {key}", hook.option),
                (&self.module(), &wishes),
                task,
                |name| Item::of(format!("pub fn {name}(op: {subject}, {}", hook.rest)),
            );
            if hook.option == "patterns" {
                OpOption::Member(hook.option, stub)
            } else {
                OpOption::Value(hook.option, stub)
            }
        };
        HOOKS.iter().filter(is_there).map(option).collect()
    }

    /// The options for a parser and a printer in C++. Those that only call a function share its stub.
    pub(super) fn syntax_hooks(&mut self, op: &Subject<'a>) -> Vec<OpOption> {
        let calls =
            ["parse", "print"].map(|method| forwarded_call(inline_method(op.record, method)));
        let (key, wish, subject, task, literals) = match calls {
            [Some((parse, for_parse)), Some((print, for_print))] => {
                let types = [&for_parse, &for_print]
                    .map(|all| Vec::from_iter(all.iter().map(|(_, ty)| *ty)));
                let own = self.methods(op.record, &["parse", "print"]);
                let called =
                    self.cpp.quote(op.record.text("cppNamespace"), &[parse.clone(), print.clone()]);
                let text = format!("port {} and {}", code(&parse), code(&print));
                (
                    format!("{} {parse} {print} {types:?}", self.dialect),
                    parse.strip_prefix("parse").unwrap_or(&parse).to_owned(),
                    "OpId".to_owned(),
                    Task::new(Gap::Stub, text, format!("{own}\n\n{called}").trim_end()),
                    [for_parse, for_print],
                )
            }
            _ => {
                let text = "port the op's parser and printer, or declare it by hand with a format";
                let task = Task::new(Gap::Stub, text, self.methods(op.record, &["parse", "print"]));
                (
                    format!("{} {}", op.name, op.path),
                    op.stem().to_owned(),
                    op.handle(),
                    task,
                    Default::default(),
                )
            }
        };
        let [for_parse, for_print] = literals.each_ref().map(|all| {
            String::from_iter(
                all.iter().enumerate().map(|(index, (_, ty))| format!(", arg{index}: {ty}")),
            )
        });
        let wish = names::camel(&wish, "The") + "Syntax";
        let wishes = [wish.clone(), format!("{wish}Of{}", op.stem())];
        let stub = self.stub(&format!("syntax {key}"), (&self.module(), &wishes), task, |name| {
            Item::of(format!(
                "pub struct {name};
                impl {name} {{
                    {UNWRITTEN}
                    pub fn parse(parser: &mut OpParser, state: &mut OpState{for_parse}) -> Result {{ todo!() }}
                    pub fn print(op: {subject}, printer: &mut OpPrinter{for_print}) {{ todo!() }}
                }}"
            ))
        });
        let call = |function, [parameters, arguments]: [&str; 2], literals: &[(String, &str)]| {
            let values = String::from_iter(literals.iter().map(|(value, _)| format!(", {value}")));
            let path = format!("{stub}::{function}");
            OpOption::Value(
                function,
                if values.is_empty() {
                    path
                } else {
                    format!("|{parameters}| {path}({arguments}{values})")
                },
            )
        };
        vec![
            call("parse", ["parser, state"; 2], &literals[0]),
            call("print", ["op: OpId, printer", "op, printer"], &literals[1]),
            OpOption::Member("stubs", stub.clone()),
        ]
    }

    /// The options for the verifier and the alias of the type or attribute at `path`.
    pub(super) fn definition_hooks(
        &mut self,
        def: Record,
        path: &str,
        subject: &str,
    ) -> Vec<String> {
        let hooks = [
            (
                def.flag("genVerifyDecl"),
                "verify",
                "verify",
                Gap::Check,
                "port the verifier of the type or attribute",
                "Result { Ok(()) }",
            ),
            (
                declares(def, "getAlias") && !def.flag("genMnemonicAlias"),
                "alias",
                "getAlias",
                Gap::Syntax,
                "port `getAlias`; until then there is no alias",
                "Option<String> { None }",
            ),
        ];
        let option = |(_, option, method, gap, text, rest)| {
            let task = Task::new(gap, text, self.methods(def, &[method]));
            let wish = format!("{option}_{}", names::snake(paths::bare(path), "the"));
            let stub = self.stub(
                &format!("{option} {subject} {path}"),
                (paths::module(path), &[wish]),
                task,
                |name| Item::of(format!("pub fn {name}(value: &{path}, ctx: &Context) -> {rest}")),
            );
            format!("{option} = {stub}")
        };
        hooks.into_iter().filter(|hook| hook.0).map(option).collect()
    }
}
