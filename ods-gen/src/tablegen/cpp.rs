//! Just enough of C++ to recognise the snippets that `.td` files commonly hold.

use crate::tablegen::Record;

/// A snippet in one spelling: no spaces, no `::mlir::` or `::llvm::`, no outer parentheses.
pub fn normal(code: &str) -> String {
    let mut out = String::new();
    for word in code.split_whitespace() {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        out.extend((out.ends_with(is_word) && word.starts_with(is_word)).then_some(' '));
        out.push_str(word);
    }
    for namespace in ["::mlir::", "::llvm::", "mlir::", "llvm::"] {
        out = out.replace(namespace, "");
    }
    let mut text = out.as_str();
    while closing(text) == Some(text.len().wrapping_sub(1)) && text.starts_with('(') {
        text = &text[1..text.len() - 1];
    }
    text.replace("<::", "<").trim_start_matches("::").to_owned()
}

/// Where the bracket that `text` starts with is closed.
fn closing(text: &str) -> Option<usize> {
    let mut depth = 0;
    let position = text.bytes().position(|byte| {
        depth += i32::from(matches!(byte, b'(' | b'{' | b'['))
            - i32::from(matches!(byte, b')' | b'}' | b']'));
        depth <= 0
    });
    position.filter(|&position| position > 0)
}

/// What stands for each `@` in `pattern`, if all of `text` has that shape. Brackets balance within each.
pub fn captures<'t>(pattern: &str, text: &'t str) -> Option<Vec<&'t str>> {
    let Some((head, rest)) = pattern.split_once('@') else {
        return (pattern == text).then(Vec::new);
    };
    let text = text.strip_prefix(head)?;
    let mut depth = 0;
    for (end, character) in text.char_indices().chain([(text.len(), ' ')]) {
        if let Some(others) =
            (depth == 0 && end > 0).then(|| captures(rest, &text[end..])).flatten()
        {
            return Some([vec![&text[..end]], others].concat());
        }
        depth += i32::from(matches!(character, '(' | '{' | '['))
            - i32::from(matches!(character, ')' | '}' | ']'));
        if depth < 0 {
            break;
        }
    }
    None
}

/// The only capture of a pattern.
pub fn capture<'t>(pattern: &str, text: &'t str) -> Option<&'t str> {
    captures(pattern, text)?.first().copied()
}

/// The only capture of a pattern, if it is a number.
pub fn number(pattern: &str, text: &str) -> Option<i64> {
    integer(capture(pattern, text)?)
}

/// Whether a C++ type is an integer or a float.
pub fn is_number(class: &str) -> bool {
    let class = class.trim_start_matches("std::");
    let is_sized = class.trim_start_matches('u').starts_with("int") && class.ends_with("_t");
    let others = [
        "int",
        "long",
        "short",
        "unsigned",
        "unsigned int",
        "size_t",
        "float",
        "double",
        "APInt",
        "APFloat",
    ];
    is_sized || others.contains(&class)
}

pub fn integer(text: &str) -> Option<i64> {
    let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
    match digits.strip_prefix("0x") {
        Some(hexadecimal) => i64::from_str_radix(hexadecimal, 16).ok(),
        None if digits.len() > 1 && digits.starts_with('0') => i64::from_str_radix(digits, 8).ok(),
        None => digits.parse().ok(),
    }
}

/// Splits at the commas that are outside all brackets.
pub fn arguments(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |c: char| {
        depth += i32::from(matches!(c, '(' | '{' | '[' | '<'))
            - i32::from(matches!(c, ')' | '}' | ']' | '>'));
        c == ',' && depth == 0
    };
    list.split(is_separator).filter(|argument| !argument.is_empty()).collect()
}

/// A name without its namespaces.
pub fn last_name(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

/// Each definition of the function `name` in `code`, from the start of its line to its closing brace.
pub fn definitions<'t>(code: &'t str, name: &str) -> impl Iterator<Item = &'t str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    code.match_indices(name).filter_map(move |(at, _)| {
        let line = code[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let before = code[line..at].trim();
        let is_call = code[..at].ends_with(is_word)
            || before.contains(['(', '=', '.'])
            || before.contains("//");
        let list = code[at + name.len()..].trim_start();
        if is_call || !list.starts_with('(') {
            return None;
        }
        let rest = list[closing(list)? + 1..].trim_start();
        let body = rest.trim_start_matches(|c: char| is_word(c) || c.is_whitespace());
        let end = code.len() - body.len() + closing(body).filter(|_| body.starts_with('{'))?;
        Some(&code[line..=end])
    })
}

/// The definition of the class `name` in `code`.
pub fn class_definition<'t>(code: &'t str, name: &str) -> Option<&'t str> {
    let starts = ["class", "struct"].map(|word| format!("{word} {name}"));
    starts.iter().flat_map(|start| code.match_indices(start.as_str())).find_map(|(at, start)| {
        let rest = code[at + start.len()..].trim_start();
        let body = rest
            .find(['{', ';'])
            .filter(|_| rest.starts_with([':', '{']))
            .map(|open| &rest[open..])?;
        Some(&code[at..=code.len() - body.len() + closing(body)?])
    })
}

/// The function that is all that a definition calls, and its arguments.
pub fn forwarded_call(definition: &str) -> Option<(String, Vec<String>)> {
    let body = body(definition);
    let parts = captures("@(@);", body.trim_start_matches("return").trim_start())?;
    let is_name = parts[0].chars().all(|c| c.is_ascii_alphanumeric() || "_:".contains(c));
    is_name.then(|| {
        (
            last_name(parts[0]).to_owned(),
            arguments(parts[1]).into_iter().map(str::to_owned).collect(),
        )
    })
}

/// What is between the braces of a definition, in normal form.
pub fn body(definition: &str) -> String {
    let inside = definition.split_once('{').and_then(|(_, rest)| rest.strip_suffix('}'));
    normal(inside.unwrap_or_default())
}

/// The names in a snippet that say something, in their order and each once.
pub fn telling_words(code: &str) -> Vec<&str> {
    const NOISE: [&str; 16] = [
        "isa",
        "cast",
        "dyn_cast",
        "_self",
        "_op",
        "_builder",
        "std",
        "llvm",
        "mlir",
        "auto",
        "return",
        "const",
        "getType",
        "getValue",
        "ShapedType",
        "all_of",
    ];
    let mut words = Vec::new();
    for word in code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
        let is_telling = (word.len() > 2 || word.parse::<u8>().is_ok()) && !NOISE.contains(&word);
        if is_telling && !words.contains(&word) {
            words.push(word);
        }
    }
    words
}

/// A predicate, one level deep.
pub enum Predicate<'a> {
    /// A C++ condition in normal form.
    Test(String),
    All(Vec<Record<'a>>),
    Any(Vec<Record<'a>>),
    Not(Record<'a>),
    /// Holds of the element type of a shaped or complex type.
    Elements(Record<'a>),
    /// Holds of every member of an array attribute.
    Members,
    /// Holds of the type in a type attribute.
    HeldType(Record<'a>),
    Unknown,
}

impl<'a> Predicate<'a> {
    pub fn of(record: Record<'a>) -> Predicate<'a> {
        let children = record.defs("children");
        let inside = |child: Record<'a>| {
            child.defs("children").first().copied().filter(|_| child.is("SubstLeaves"))
        };
        match (record.def("kind").map_or("", |kind| kind.name), &children[..]) {
            _ if record.is("CPred") => Predicate::Test(normal(record.text("predExpr"))),
            ("PredCombinerAnd", _) => Predicate::All(children),
            ("PredCombinerOr", _) => Predicate::Any(children),
            ("PredCombinerNot", &[only]) => Predicate::Not(only),
            ("PredCombinerSubstLeaves", &[only]) if record.text("pattern") == "$_self" => {
                let subject = normal(record.text("replacement"));
                match capture("cast<@>($_self).getElementType()", &subject) {
                    Some(
                        "ShapedType" | "VectorType" | "TensorType" | "RankedTensorType"
                        | "MemRefType",
                    ) => Predicate::Elements(only),
                    _ if subject == "cast<TypeAttr>($_self).getValue()" => {
                        Predicate::HeldType(only)
                    }
                    _ => Predicate::Unknown,
                }
            }
            ("PredCombinerConcat", &[only]) => {
                match (normal(record.text("prefix")), inside(only)) {
                    (prefix, _) if prefix.starts_with("all_of(cast<ArrayAttr>($_self),") => {
                        Predicate::Members
                    }
                    (_, Some(inner))
                        if normal(record.text("suffix"))
                            .ends_with("(cast<ShapedType>($_self).getElementType())") =>
                    {
                        Predicate::Elements(inner)
                    }
                    _ => Predicate::Unknown,
                }
            }
            _ => Predicate::Unknown,
        }
    }
}

/// The conditions that must all hold for `predicate` to.
pub fn conjuncts(predicate: Record) -> Vec<Record> {
    match Predicate::of(predicate) {
        Predicate::All(children) => children.into_iter().flat_map(conjuncts).collect(),
        _ => vec![predicate],
    }
}

/// A predicate as C++, shortened if it is long.
pub fn condition(predicate: Record) -> String {
    spelt_out(predicate, 160)
}

/// The same, in full unless it would fill a page.
pub fn whole_condition(predicate: Record) -> String {
    spelt_out(predicate, 4000)
}

fn spelt_out(predicate: Record, longest: usize) -> String {
    let children = predicate.defs("children").into_iter().take(longest / 20);
    let children: Vec<_> = children.map(|child| spelt_out(child, longest)).collect();
    let text = match predicate.def("kind").map_or("", |kind| kind.name) {
        "PredCombinerAnd" => children.join(" && "),
        "PredCombinerOr" => format!("({})", children.join(" || ")),
        "PredCombinerNot" => format!("!({})", children.concat()),
        "PredCombinerSubstLeaves" => children
            .concat()
            .replace(predicate.text("pattern"), &normal(predicate.text("replacement"))),
        "PredCombinerConcat" => format!(
            "{}{}{}",
            normal(predicate.text("prefix")),
            children.concat(),
            normal(predicate.text("suffix"))
        ),
        _ => normal(predicate.text("predExpr")),
    };
    cut(&text, longest)
}

pub fn shortened(text: &str) -> String {
    cut(text, 160)
}

fn cut(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_does_not_matter() {
        assert_eq!(
            normal("((::llvm::isa< ::mlir::IndexType >( $_self )))"),
            "isa<IndexType>($_self)"
        );
        assert_eq!(normal("(a) && (unsigned  int)b"), "(a)&&(unsigned int)b");
    }

    #[test]
    fn a_definition_is_told_from_a_call_and_a_declaration() {
        let code = "bool odd(int);\nint a = odd(1);\nif (odd(2)) {}\nbool odd(int n) const { if (n) { return n % 2; } }";
        let found: Vec<_> = definitions(code, "odd").map(body).collect();
        assert_eq!(found, ["if(n){return n%2;}"]);
    }

    #[test]
    fn captures_are_balanced() {
        assert_eq!(
            captures("cast<@>(@).get()", "cast<A>(cast<B>(x).get()).get()"),
            Some(vec!["A", "cast<B>(x).get()"])
        );
        assert_eq!(captures("f(@)", "f(a)+f(b)"), None);
    }
}
