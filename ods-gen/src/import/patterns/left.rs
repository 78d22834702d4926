//! Translates the source of a pattern.

use std::collections::HashSet;

use ods_codegen::code;

use super::{Obstacle, Translation, Typed, split_symbol};
use crate::tablegen::{Node, Record};

/// A pattern, before it is known which of its names are used.
#[derive(Default)]
pub(super) struct Left {
    name: Option<String>,
    form: Form,
    constraint: Option<String>,
}

#[derive(Default)]
enum Form {
    #[default]
    Any,
    Text(String),
    /// An op with its fields. Two that stand together may change places.
    Op(String, Vec<Vec<(String, Left)>>),
    List(Vec<Left>),
    /// A word such as `constant`, around a pattern.
    Wrapped(&'static str, Box<Left>),
}

impl Left {
    pub(super) fn write(&self, used: &HashSet<String>) -> String {
        let form = match &self.form {
            Form::Any => None,
            Form::Text(text) => Some(text.clone()),
            Form::List(members) => Some(format!(
                "[{}]",
                Vec::from_iter(members.iter().map(|one| one.write(used))).join(", ")
            )),
            Form::Wrapped(word, inner) => {
                Some(format!("{word}({})", inner.write(used))).filter(|all| all != "attr(_)")
            }
            Form::Op(name, groups) => {
                let field = |(field, left): &(String, Left)| match left.write(used) {
                    same if same == *field => same,
                    other => format!("{field}: {other}"),
                };
                let fields = groups.iter().filter_map(|group| match &group[..] {
                    [one, other] => Some(format!("either({}, {})", field(one), field(other))),
                    _ => group.first().map(field).filter(|written| !written.ends_with(": _")),
                });
                Some(braced(name, &Vec::from_iter(fields)))
            }
        };
        let pattern = match (self.name.as_ref().filter(|name| used.contains(*name)), form) {
            (Some(name), Some(form)) => format!("{name} @ {form}"),
            (name, form) => name.cloned().or(form).unwrap_or_else(|| "_".to_owned()),
        };
        self.constraint
            .iter()
            .fold(pattern, |pattern, constraint| format!("{pattern} is {constraint}"))
    }
}

pub(super) fn braced(name: &str, fields: &[String]) -> String {
    if fields.is_empty() {
        format!("{name} {{}}")
    } else {
        format!("{name} {{ {} }}", fields.join(", "))
    }
}

impl<'a> Translation<'_, 'a> {
    pub(super) fn root(&mut self, node: Node<'a>) -> Result<Left, Obstacle> {
        let op = node.operator().filter(|operator| operator.is("Op")).ok_or("its root is no op")?;
        let (left, results) = self.matched_op(node, op)?;
        self.results = results;
        Ok(left)
    }

    /// The pattern of an op, and the variables of its results.
    fn matched_op(
        &mut self,
        node: Node<'a>,
        op: Record<'a>,
    ) -> Result<(Left, Vec<Typed>), Obstacle> {
        let facts = self.facts(op)?;
        let groups = Vec::from_iter(node.arguments().into_iter().map(|argument| {
            match argument.is_directive("either") {
                true => argument.arguments(),
                false => vec![argument],
            }
        }));
        if groups.iter().map(Vec::len).sum::<usize>() != facts.arguments.len() {
            return Err(format!("{} takes {} arguments", code(op.name), facts.arguments.len()));
        }
        let (mut declared, mut fields) = (facts.arguments.iter(), Vec::new());
        for group in groups {
            let pairs = Vec::from_iter(group.iter().copied().zip(declared.by_ref()));
            let is_value = |(_, field): &(Node, &Option<Typed>)| {
                field.as_ref().is_some_and(|field| field.ty == "Value")
            };
            if pairs.len() != 1 && (pairs.len() != 2 || !pairs.iter().all(is_value)) {
                return Err("`either` takes two single operands".to_owned());
            }
            // The lengths of lists of lists have no field, and need none.
            let with_fields =
                pairs.into_iter().filter_map(|(argument, field)| Some((argument, field.as_ref()?)));
            let matched = with_fields
                .map(|(argument, field)| Ok((field.rust.clone(), self.matched(argument, field)?)));
            fields.push(matched.collect::<Result<_, Obstacle>>()?);
        }
        let (symbol, mut results) = (split_symbol(node.symbol).0, Vec::new());
        for field in &facts.results {
            let name = self.variable(&match (symbol, facts.results.len()) {
                ("", _) => field.rust.replace("r#", ""),
                (_, 1) => symbol.to_owned(),
                _ => format!("{symbol}_{}", field.rust.replace("r#", "")),
            });
            fields.push(vec![(
                field.rust.clone(),
                Left { name: Some(name.clone()), ..Left::default() },
            )]);
            results.push(Typed { rust: name, ..field.clone() });
        }
        if !symbol.is_empty() && self.symbols.insert(symbol, results.clone()).is_some() {
            return Err(format!("{} names an op and something else", code(&format!("${symbol}"))));
        }
        Ok((Left { form: Form::Op(facts.rust, fields), ..Left::default() }, results))
    }

    /// The variable for what `node` is matched against, which has the type of `field`.
    fn bind(&mut self, symbol: &'a str, field: &Typed) -> Result<Typed, Obstacle> {
        if let Some(known) = self.symbols.get(symbol) {
            let [known] = &known[..] else {
                return Err(format!("{} is not one value", code(symbol)));
            };
            self.repeated.insert(known.rust.clone());
            let differ = || {
                format!(
                    "{} stands for both {} and {}",
                    code(symbol),
                    code(&known.ty),
                    code(&field.ty)
                )
            };
            return if known.ty == field.ty { Ok(known.clone()) } else { Err(differ()) };
        }
        let rust = self.variable(if symbol.is_empty() {
            field.rust.trim_start_matches("r#")
        } else {
            symbol
        });
        let variable = Typed { rust, ..field.clone() };
        self.symbols.extend((!symbol.is_empty()).then(|| (symbol, vec![variable.clone()])));
        Ok(variable)
    }

    fn matched(&mut self, node: Node<'a>, field: &Typed) -> Result<Left, Obstacle> {
        let is_one_value = field.present_type() == "Value";
        if let Some(op) = node.operator().filter(|operator| operator.is("Op")) {
            return match is_one_value {
                true => Ok(self.matched_op(node, op)?.0),
                false => {
                    Err(format!("{} is matched against what is not one operand", code(op.name)))
                }
            };
        }
        // Only as an attribute does it show its default. A case is no attribute that we could write.
        if field.hides_default && !node.def().is_some_and(|case| case.is("EnumCase")) {
            let attribute = self.matched(node, &Typed::plain(&field.rust, "Attribute"))?;
            return Ok(Left {
                form: Form::Wrapped("attr", Box::new(attribute)),
                ..Left::default()
            });
        }
        let variable = self.bind(node.symbol, field)?;
        let mut left = Left { name: Some(variable.rust.clone()), ..Left::default() };
        match (node.operator(), node.def(), &node.arguments()[..]) {
            (Some(_), _, members) if node.is_directive("variadic") && field.ty == "Vec<Value>" => {
                let members = members
                    .iter()
                    .map(|&member| self.matched(member, &Typed::plain("member", "Value")));
                left.form = Form::List(members.collect::<Result<_, _>>()?);
            }
            (Some(_), _, &[constant])
                if node.is_directive("ConstantLikeMatcher") && is_one_value =>
            {
                left.form = Form::Wrapped(
                    "constant",
                    Box::new(self.matched(constant, &Typed::plain("constant", "Attribute"))?),
                );
            }
            (Some(call), _, outputs) if call.is("NativeCodeCall") && field.ty == "Value" => {
                self.native_matcher(call, &variable, outputs)?;
            }
            (Some(other), ..) => {
                return Err(format!("{} cannot be matched there", code(other.name)));
            }
            (None, Some(constraint), _) => self.constrain(&mut left, constraint, &variable),
            (None, None, _) => {}
        }
        Ok(left)
    }

    fn constrain(&mut self, left: &mut Left, constraint: Record<'a>, variable: &Typed) {
        let is_attribute = variable.attribute.is_some();
        if constraint.name == "IsNullAttr" && (variable.is_optional() || variable.is_of("UnitAttr"))
        {
            left.form =
                Form::Text(if variable.is_optional() { "None" } else { "false" }.to_owned());
        } else if let Some(constant) = self.constant(constraint, variable).filter(|_| is_attribute)
        {
            left.form = Form::Text(constant.as_pattern(variable));
        } else if let Some(exact) = self.exact_constraint(constraint, is_attribute) {
            left.constraint = Some(exact).filter(|exact| {
                exact != "AnyType" && (exact != "AnyAttr" || variable.is_optional())
            });
        } else {
            let guard = self.unknown_predicate(constraint, std::slice::from_ref(variable));
            self.guards.push(guard);
        }
    }

    /// C++ that looks at the op which defines `subject`, and binds `outputs`.
    fn native_matcher(
        &mut self,
        call: Record<'a>,
        subject: &Typed,
        outputs: &[Node<'a>],
    ) -> Result<(), Obstacle> {
        let (mut variables, mut checks) = (Vec::new(), Vec::new());
        for output in outputs {
            if output.operator().is_some() || self.symbols.contains_key(output.symbol) {
                return Err(format!("{} has an argument that is no new name", code(call.name)));
            }
            let is_attribute = output.def().is_some_and(|def| def.is("AttrConstraint"));
            let variable = self.bind(
                output.symbol,
                &Typed::plain("output", if is_attribute { "Attribute" } else { "Value" }),
            )?;
            checks.extend(output.def().map(|constraint| self.test_of(constraint, &variable)));
            variables.push(variable);
        }
        let tuple = |parts: Vec<&str>| {
            if let [one] = parts[..] { one.to_owned() } else { format!("({})", parts.join(", ")) }
        };
        let types = tuple(variables.iter().map(|variable| &*variable.ty).collect());
        let call =
            self.stub(call, call.text("expression"), "ir", std::slice::from_ref(subject), &types);
        self.guards.push(format!(
            "let Some({}) = {call}",
            tuple(variables.iter().map(|variable| &*variable.rust).collect())
        ));
        self.guards.extend(checks);
        Ok(())
    }
}
