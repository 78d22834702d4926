//! The names that options have in TableGen, in our other macros, or in a newcomer's first guess.

/// One of our options, what follows its key, and its other names in lower case and without `_`.
const RENAMED: [(&str, &str, &[&str]); 16] = [
    ("name", " = \"...\"", &["mnemonic", "opname", "namespace"]),
    ("format", " = \"...\"", &["assemblyformat", "syntax"]),
    ("verify", " = function", &["hasverifier", "genverifydecl", "verifier"]),
    ("verify_regions", " = function", &["hasregionverifier"]),
    ("fold", " = function", &["hasfolder", "folder"]),
    ("parse", " = function, print = function", &["hascustomassemblyformat"]),
    ("patterns", "(function)", &["hascanonicalizer", "hascanonicalizemethod", "canonicalize"]),
    ("interfaces", "(MaterializeConstant)", &["hasconstantmaterializer"]),
    ("operands", "(name: Constraint)", &["ins", "inputs"]),
    ("results", "(name: Constraint)", &["outs", "outputs"]),
    ("attributes", "(name: Constraint)", &["attrs", "attr"]),
    ("properties", "(name: Constraint)", &["props", "prop"]),
    ("ops", "(A, B)", &["operations"]),
    ("attrs", "(A, B)", &["attributes"]),
    ("depends", "(A, B)", &["dependentdialects", "dependencies"]),
    ("default", " = value", &["defaultvalue"]),
];

fn plain(written: &str) -> String {
    written.to_lowercase().replace('_', "")
}

fn renamed(written: &str, known: &[&str]) -> Option<(&'static str, &'static str)> {
    let written = plain(written);
    let mut offered = RENAMED.into_iter().filter(|(key, ..)| known.contains(key));
    offered.find(|(.., others)| others.contains(&&*written)).map(|(key, rest, _)| (key, rest))
}

/// The option among `known` that `written` is another name for.
pub(super) fn meant(written: &str, known: &[&str]) -> Option<&'static str> {
    renamed(written, known).map(|(key, _)| key)
}

/// What to write in place of the option `written`, where those that are `known` may stand.
pub(super) fn help(written: &str, known: &[&str]) -> Option<String> {
    if let Some((key, rest)) = renamed(written, known) {
        return Some(format!("write `{key}{rest}`"));
    }
    let is_derived_op = known.contains(&"traits") && !known.contains(&"operands");
    let help = match &*plain(written) {
        "summary" | "description" => "write a doc comment, `/// ...`, above the declaration",
        "builders" | "extraclassdeclaration" => "write the functions in an `impl` block",
        "parameters" => "the parameters are the fields of the struct",
        "arguments" | "operands" | "results" | "attributes" | "regions" if is_derived_op => {
            "give the struct fields, marked `#[operand]`, `#[result]`, `#[attr(Constraint)]` or `#[region]`"
        }
        "arguments" if known.contains(&"operands") => {
            "write `operands(name: Constraint)` and `attributes(name: Constraint)`"
        }
        _ => return None,
    };
    Some(help.to_owned())
}
