//! Translates the constraints of a pattern into guards. One that is not known in full becomes a stub.

use super::{Obstacle, Translation, Typed};
use crate::import::cpp::{self, Predicate, capture, captures};
use crate::import::types;
use crate::import::values::Kind;
use crate::tablegen::{Node, Record};

/// Longer C++ is not looked into, since reading it takes more than linear time.
const LONGEST: usize = 1000;

/// The places in `code` where `operator` stands outside all brackets.
fn positions<'t>(code: &'t str, operator: &'t str) -> impl Iterator<Item = usize> + 't {
    let mut depth = 0;
    code.char_indices().filter_map(move |(position, character)| {
        depth += i32::from("({[".contains(character)) - i32::from(")}]".contains(character));
        (depth == 0 && code[position..].starts_with(operator)).then_some(position)
    })
}

fn joined(parts: Vec<String>, operator: &str) -> String {
    match (&parts[..], operator) {
        ([], _) => (operator == "&&").to_string(),
        ([_, _, ..], "||") => format!("({})", parts.join(" || ")),
        _ => parts.join(" && "),
    }
}

/// What `$0` or `$_self` stands for. The last of `arguments` is `$_self`, if there is one.
fn argument<'t>(code: &str, arguments: &'t [Typed]) -> Option<&'t Typed> {
    match code.strip_prefix('$')? {
        "_self" => arguments.last(),
        index => arguments.get(index.parse::<usize>().ok()?),
    }
}

fn value<'t>(code: &str, arguments: &'t [Typed]) -> Option<&'t str> {
    argument(code, arguments)
        .filter(|argument| argument.ty == "Value")
        .map(|argument| &*argument.rust)
}

impl<'a> Translation<'_, 'a> {
    /// The guard for an entry of a pattern's `constraints`.
    pub(super) fn constraint(&mut self, node: Node<'a>) -> Result<String, Obstacle> {
        let constraint = node
            .operator()
            .filter(|operator| operator.is("Constraint"))
            .ok_or("a constraint is none")?;
        let symbols = node
            .arguments()
            .into_iter()
            .chain([node])
            .map(|node| node.symbol)
            .filter(|symbol| !symbol.is_empty());
        let arguments = symbols.map(|symbol| self.lookup(symbol)).collect::<Result<Vec<_>, _>>()?;
        // Several results under one name would shift the numbers of those behind them.
        let is_plain = arguments.iter().all(|values| values.len() == 1);
        let arguments = arguments.concat();
        if let (true, [only]) =
            (constraint.is("TypeConstraint") || constraint.is("AttrConstraint"), &arguments[..])
        {
            return Ok(self.test_of(constraint, only));
        }
        let known = constraint
            .def("predicate")
            .filter(|_| is_plain)
            .and_then(|predicate| self.predicate(predicate, &arguments));
        Ok(known.unwrap_or_else(|| self.unknown_predicate(constraint, &arguments)))
    }

    /// The Rust constraint that admits just what `record` does.
    pub(super) fn exact_constraint(
        &mut self,
        record: Record<'a>,
        is_attribute: bool,
    ) -> Option<String> {
        if is_attribute {
            let constraint =
                record.is("AttrConstraint").then(|| self.importer.attr_test(record))?;
            return Some(constraint.rust).filter(|_| {
                constraint.unchecked.is_empty() && self.importer.has_exact_types(record)
            });
        }
        let record = Some(record.base()).filter(|record| record.is("TypeConstraint"))?;
        let is_exact = types::is_stock(record) || self.importer.is_exact(record.def("predicate")?);
        (is_exact && self.importer.shaped_in_cpp(record).is_empty())
            .then(|| self.importer.type_constraint(record).rust)
    }

    /// The guard that `subject` meets a constraint on types or on attributes.
    pub(super) fn test_of(&mut self, record: Record<'a>, subject: &Typed) -> String {
        let name = &subject.rust;
        match (self.exact_constraint(record, subject.attribute.is_some()), subject.ty.as_str()) {
            (Some(exact), "Value") => format!("{name}.ty(ir).is::<{exact}>(ctx)"),
            (Some(exact), "Attribute") => {
                format!("<{exact} as AttrConstraint>::matches(ctx, {name})")
            }
            _ => self.unknown_predicate(record, std::slice::from_ref(subject)),
        }
    }

    pub(super) fn unknown_predicate(
        &mut self,
        constraint: Record<'a>,
        arguments: &[Typed],
    ) -> String {
        let condition = constraint.def("predicate").map(cpp::whole_condition).unwrap_or_default();
        self.stub(constraint, &condition, "ir", arguments, "bool") + "?"
    }

    fn predicate(&mut self, predicate: Record<'a>, arguments: &[Typed]) -> Option<String> {
        let mut each = |children: Vec<Record<'a>>| -> Option<Vec<String>> {
            children.into_iter().map(|child| self.predicate(child, arguments)).collect()
        };
        match Predicate::of(predicate) {
            Predicate::All(children) => Some(joined(each(children)?, "&&")),
            Predicate::Any(children) => Some(joined(each(children)?, "||")),
            Predicate::Not(inner) => Some(format!("!({})", self.predicate(inner, arguments)?)),
            Predicate::Test(code) if code.len() <= LONGEST => self.condition(&code, arguments),
            _ => None,
        }
    }

    fn condition(&mut self, code: &str, arguments: &[Typed]) -> Option<String> {
        let code = &cpp::normal(code);
        for operator in ["||", "&&"] {
            if let Some(position) = positions(code, operator).next() {
                let halves = [&code[..position], &code[position + 2..]]
                    .map(|half| self.condition(half, arguments));
                return Some(joined(halves.into_iter().collect::<Option<_>>()?, operator));
            }
        }
        // A `<` may also open the arguments of a template, so each is tried.
        let operators = ["==", "!=", "<=", ">=", "<", ">"].into_iter();
        let mut splits = operators.flat_map(|operator| {
            positions(code, operator).map(move |position| (operator, position))
        });
        let compared = splits.find_map(|(operator, position)| {
            self.comparison(
                &code[..position],
                operator,
                &code[position + operator.len()..],
                arguments,
            )
        });
        let is_comparison = positions(code, "=").next().is_some();
        compared.or_else(|| match code.strip_prefix('!') {
            _ if is_comparison => None,
            Some(inner)
                if inner.starts_with('(')
                    || positions(inner, "<").count() == positions(inner, ">").count() =>
            {
                Some(format!("!({})", self.condition(inner, arguments)?))
            }
            _ => self.question(code, arguments),
        })
    }

    fn comparison(
        &mut self,
        one: &str,
        operator: &str,
        other: &str,
        arguments: &[Typed],
    ) -> Option<String> {
        let [one, other] = [one, other].map(cpp::normal);
        let numbers = self.number(&one, arguments).zip(self.number(&other, arguments));
        let (left, right) = match numbers {
            Some(numbers) => numbers,
            None if !matches!(operator, "==" | "!=") => return None,
            None => (self.type_term(&one, arguments).zip(self.type_term(&other, arguments)))
                .or_else(|| {
                    let (one, other) =
                        argument(&one, arguments).zip(argument(&other, arguments))?;
                    // C++ compares attributes, which have types, and for which 0.0 is not -0.0.
                    let is_exact = one.attribute == other.attribute
                        && !["f32", "f64"].iter().any(|float| one.ty.contains(float));
                    (one.ty == other.ty && is_exact).then(|| (one.rust.clone(), other.rust.clone()))
                })
                .or_else(|| {
                    let held = argument(capture("@.getValue()", &one)?, arguments)
                        .filter(|held| !held.is_optional())?;
                    let (_, kind) = held
                        .attribute
                        .as_ref()
                        .filter(|(_, kind)| matches!(kind, Kind::Enum(_) | Kind::Bool))?;
                    Some((
                        held.rust.clone(),
                        format!("({})", self.importer.default_value(kind, &other)?),
                    ))
                })?,
        };
        Some(format!("{left} {operator} {right}"))
    }

    /// An `i64`.
    fn number(&mut self, code: &str, arguments: &[Typed]) -> Option<String> {
        if let Some(literal) = cpp::integer(code) {
            // Beside an unsigned long, a negative number is a large one.
            let is_signed = !(code.contains(['u', 'U']) && code.contains(['l', 'L']));
            return is_signed.then(|| format!("{literal}_i64"));
        } else if let Some(ty) = capture("@.getIntOrFloatBitWidth()", code) {
            return Some(format!("i64::from({}.bit_width(ctx)?)", self.type_term(ty, arguments)?));
        } else if let Some(parts) = captures("cast<@>(@).getRank()", code) {
            return Some(format!(
                "i64::try_from({}.rank(ctx)?).ok()?",
                self.type_term(parts[1], arguments)?
            ));
        }
        let held = ["@.getInt()", "@.getValue().getSExtValue()"]
            .iter()
            .find_map(|form| capture(form, code))?;
        let held =
            argument(captures("cast<@>(@)", held).map_or(held, |parts| parts[1]), arguments)?;
        match held.ty.as_str() {
            "i64" => Some(held.rust.clone()),
            "i8" | "i16" | "i32" => Some(format!("i64::from({})", held.rust)),
            "Attribute" => Some(format!("{}.as_i64(ctx)?", held.rust)),
            _ => None,
        }
    }

    /// A `Type`.
    pub(super) fn type_term(&mut self, code: &str, arguments: &[Typed]) -> Option<String> {
        if let Some(value) = capture("@.getType()", code).and_then(|inner| value(inner, arguments))
        {
            return Some(format!("{value}.ty(ir)"));
        } else if let Some(inner) = capture("getElementTypeOrSelf(@)", code) {
            let of_value = value(inner, arguments).map(|value| format!("{value}.ty(ir)"));
            return Some(format!(
                "{}.element_type_or_self(ctx)",
                of_value.or_else(|| self.type_term(inner, arguments))?
            ));
        } else if let Some(parts) = captures("cast<@>(@).getElementType()", code) {
            return Some(format!("{}.element_type(ctx)?", self.type_term(parts[1], arguments)?));
        }
        self.importer.type_expression(code).filter(|_| !code.contains("$_self"))?.constant()
    }

    /// A condition that is one call.
    fn question(&mut self, code: &str, arguments: &[Typed]) -> Option<String> {
        let about = |form: &str| value(capture(form, code)?, arguments);
        if matches!(code, "true" | "false") {
            return Some(code.to_owned());
        } else if let Some(value) = about("@.hasOneUse()") {
            return Some(format!("{value}.has_one_use(ir)"));
        } else if let Some(value) = about("@.use_empty()").or_else(|| about("@.getUses().empty()"))
        {
            return Some(format!("!{value}.is_used(ir)"));
        } else if let Some(value) = about("matchPattern(@,m_Constant())") {
            return Some(format!("{value}.constant(ir).is_some()"));
        } else if let Some(list) = capture("all_equal({@})", code) {
            let types = cpp::arguments(list)
                .into_iter()
                .map(|one| self.type_term(one, arguments))
                .collect::<Option<Vec<_>>>()?;
            return Some(joined(types.windows(2).map(|pair| pair.join(" == ")).collect(), "&&"));
        }
        // Any question about the type of one value, as a constraint on types would ask it.
        let (start, end) =
            code.find('$').zip(code.find(".getType()")).filter(|(start, end)| start < end)?;
        let test = code.replacen(&code[start..end + ".getType()".len()], "$_self", 1);
        let value =
            value(&code[start..end], arguments).filter(|_| test.matches('$').count() == 1)?;
        Some(format!("{value}.ty(ir).is::<{}>(ctx)", self.importer.type_test(&test)?.rust()))
    }
}
