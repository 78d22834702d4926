//! Translates the passes of a `Passes.td` into structs with their options.

use ods_codegen::code;

use super::modules::{Job, PASSES};
use super::names::{self, Scope};
use super::report::Gap;
use super::stubs::Task;
use super::values::Kind;
use super::writer::Item;
use super::{Importer, cpp, prose};
use crate::tablegen::Record;

/// The passes that every driver has.
const STOCK: [&str; 8] = [
    "canonicalize",
    "control-flow-sink",
    "cse",
    "inline",
    "loop-invariant-code-motion",
    "sccp",
    "reconcile-unrealized-casts",
    "symbol-dce",
];

/// A field of a pass's struct.
struct PassOption {
    name: String,
    ty: String,
    /// `get` or `list`.
    reader: &'static str,
    default: String,
}

impl<'a> Importer<'a> {
    /// Declares the passes and the function that registers them, whose path it returns. Each of `rule_sets` is a path.
    pub(super) fn passes(&mut self, rule_sets: &[String]) -> Option<String> {
        let mut passes = self.records.of_class("PassBase");
        passes.retain(|&pass| self.records.is_in_root(pass) || !self.records.has_files());
        let mut seen = std::collections::HashSet::new();
        passes.retain(|pass| {
            let name = pass.text("argument");
            let is_first = seen.insert(name);
            match (is_first, STOCK.contains(&name)) {
                (false, _) => self.report.add(
                    Gap::Behaviour,
                    pass.name,
                    "it is left out, as its name is taken",
                ),
                (true, true) => self.report.add(
                    Gap::Behaviour,
                    name,
                    "it takes the place of our pass of that name",
                ),
                (true, false) => {}
            }
            is_first
        });
        // A lone module is the user's to drive.
        let applies_rules = !rule_sets.is_empty() && self.modules.only.is_none();
        if passes.is_empty() && !applies_rules {
            return None;
        }
        let module = self.modules.only.clone().unwrap_or(PASSES.to_owned());
        let function = self.modules.claim_path(&module, &["register_passes".to_owned()]);
        let mut lines: Vec<_> = passes.into_iter().map(|pass| self.pass(pass, &module)).collect();
        if applies_rules {
            let apply = self.modules.claim(&module, &["apply_rules".to_owned()]);
            let sets = String::from_iter(rule_sets.iter().map(|set| format!(".rules(&{set})")));
            let mut item = Item::default();
            item.docs("Applies all the imported rules greedily.").code(format!(
                "pub fn {apply}(ir: &mut Ir, op: OpId) -> Result {{
                    let patterns = ods_runtime::rewrite::Patterns::new(){sets};
                    let outcome = ods_runtime::rewrite::Rewriter::new(&patterns).run(ir, op);
                    if outcome.converged {{ return Ok(()); }}
                    Err(op.error(ir, \"is rewritten without end; do rules undo each other?\"))
                }}"
            ));
            self.modules.add(&module, Job::Passes, item);
            lines.push(format!(
                "registry.register(\"apply-rules\", \"Apply the rules greedily\", \
                 |_| Ok(ods_runtime::pass::from_fn(\"apply-rules\", {apply})));"
            ));
        }
        let mut item = Item::default();
        item.docs("Makes each pass known by its name.").code(format!(
            "pub fn {function}(registry: &mut ods_runtime::pass::PassRegistry) {{ {} }}",
            lines.concat()
        ));
        self.modules.add(&module, Job::Passes, item);
        Some(function)
    }

    /// Declares a pass, and returns the statement that registers it.
    fn pass(&mut self, record: Record<'a>, module: &str) -> String {
        let (argument, class) = (
            record.text("argument"),
            if record.is_anonymous() { record.text("argument") } else { record.name },
        );
        let stem = names::camel(class, "The");
        let path = self
            .modules
            .claim_path(module, &[stem.clone(), names::camel(argument, "The") + "Pass"]);
        let mut item = Item::default();
        item.docs(&prose::documentation_or(
            record.text("summary"),
            record.text("description"),
            argument,
        ));
        item.code("#[derive(Clone, Debug)]").code(format!("pub struct {path} {{"));
        let (mut scope, mut defaults, mut reads) = (Scope::default(), String::new(), String::new());
        for option in record.defs("options") {
            let PassOption { name, ty, reader, default } =
                self.pass_option(option, argument, &mut scope);
            item.docs(&prose::documentation_or(
                option.text("description"),
                "",
                option.text("argument"),
            ));
            item.code(format!("pub {name}: {ty},"));
            defaults += &format!("{name}: {default},");
            reads += &format!(
                "{name}: options.{reader}({:?})?.unwrap_or(default.{name}),",
                option.text("argument")
            );
        }
        item.code("}").code(format!(
            "impl Default for {path} {{ fn default() -> Self {{ Self {{ {defaults} }} }} }}"
        ));
        let (options, body) = match reads.as_str() {
            "" => ("_", "Ok(Self {})".to_owned()),
            reads => ("options", format!("let default = Self::default(); Ok(Self {{ {reads} }})")),
        };
        item.code(format!("impl {path} {{")).docs("Reads the options from a pipeline's text.").code(format!(
            "pub fn from_options({options}: &mut ods_runtime::pass::PassOptions) -> Result<Self> {{ {body} }} }}"
        ));

        let wish = format!(
            "run_{}",
            names::snake(stem.trim_end_matches("Pass"), "pass").replace("r#", "")
        );
        let quoted = self.cpp.quote("", &[format!("{class}::runOnOperation")]);
        let refusal = format!("the pass '{argument}' is not ported yet");
        let run = self.stub(&format!("pass {argument} {path}"), (module, &[wish]), Task::new(Gap::Behaviour, "port the pass", quoted), |name| {
            Item::of(format!(
                "pub fn {name}(pass: &{path}, ir: &mut Ir, op: OpId) -> Result {{ Err(Error::message({refusal:?})) }}"
            ))
        });
        let anchor = self
            .anchor(record)
            .map(|name| format!("fn anchor(&self) -> Option<&'static str> {{ Some({name:?}) }}"));
        item.code(format!(
            "impl ods_runtime::pass::Pass for {path} {{
                fn name(&self) -> &'static str {{ {argument:?} }}
                {}
                fn run(&self, ir: &mut Ir, op: OpId) -> Result {{ {run}(self, ir, op) }}
            }}",
            anchor.unwrap_or_default()
        ));
        self.modules.add(module, Job::Passes, item);
        let depends = self.dependencies(record, argument);
        self.registered.extend(depends);
        format!(
            "registry.register({argument:?}, {:?}, {path}::from_options);",
            prose::one_line(record.text("summary"))
        )
    }

    /// The name of the op that a pass runs on, if it is for one kind.
    fn anchor(&mut self, pass: Record) -> Option<String> {
        let base = pass.text("baseClass");
        let class = cpp::normal(base.split_once('<')?.1.strip_suffix('>')?);
        let name = self
            .op_of_class(&class)
            .map(|(name, _)| name)
            .filter(|_| base.contains("OperationPass"));
        if name.is_none() && !class.is_empty() {
            let text =
                format!("it runs on the op that it is given, where C++ asks for {}", code(&class));
            self.report.add(Gap::Behaviour, pass.text("argument"), &text);
        }
        name
    }

    fn pass_option(&mut self, option: Record, pass: &str, scope: &mut Scope) -> PassOption {
        let (class, written) = (cpp::normal(option.text("type")), option.text("defaultValue"));
        let known = match class.as_str() {
            "bool" => Some(Kind::Bool),
            "float" => Some(Kind::Float("f32")),
            "double" => Some(Kind::Float("f64")),
            "std::string" | "StringRef" => Some(Kind::Text),
            other => Kind::of_integer(other),
        };
        let value = known.as_ref().and_then(|kind| {
            self.default_value(kind, if written.is_empty() { "{}" } else { written })
        });
        let lacks = [
            known.is_none().then(|| format!("holds the text of a C++ {}", code(&class))),
            (value.is_none() && !written.is_empty())
                .then(|| format!("lacks its default, {}", code(&prose::one_line(written)))),
        ];
        for what in lacks.into_iter().flatten() {
            self.report.add(
                Gap::Behaviour,
                pass,
                &format!("its option {} {what}", code(option.text("argument"))),
            );
        }
        let (name, kind) = (
            scope.claim(&[names::snake(option.text("cppName"), "option")]),
            known.unwrap_or(Kind::Text),
        );
        match (option.is("ListOption"), value) {
            (true, _) => PassOption {
                name,
                ty: format!("Vec<{}>", kind.rust()),
                reader: "list",
                default: "Vec::new()".to_owned(),
            },
            (false, value) => {
                let value =
                    value.map(|value| if kind == Kind::Text { value + ".into()" } else { value });
                PassOption {
                    name,
                    ty: kind.rust(),
                    reader: "get",
                    default: value.unwrap_or("Default::default()".to_owned()),
                }
            }
        }
    }
}

#[test]
fn the_stock_passes_are_those_of_the_runtime() {
    let registry = ods_runtime::pass::PassRegistry::new();
    assert_eq!(Vec::from_iter(registry.passes().map(|(name, _)| name)), STOCK);
}
