//! Translates the results of a pattern.

use ods_codegen::code;

use super::left::braced;
use super::{Obstacle, OpFacts, Translation, Typed, split_symbol};
use crate::import::cpp::{self, capture};
use crate::import::values::Kind;
use crate::tablegen::{Node, Record};

/// An attribute that is written in the pattern.
pub(super) enum Constant {
    /// A value of the field's own type.
    Value(String),
    /// An expression for the `Attribute`.
    Attribute(String),
}

impl Constant {
    pub(super) fn as_pattern(&self, field: &Typed) -> String {
        match self {
            Self::Attribute(code) if field.ty == "Attribute" => format!("{{ {code} }}"),
            Self::Attribute(code) => format!("attr({{ {code} }})"),
            // Bare, flags would be choices, and a struct an op.
            Self::Value(code)
                if code.ends_with(['}', ')'])
                    || (code.contains(" | ") && !code.starts_with('"')) =>
            {
                format!("{{ {code} }}")
            }
            Self::Value(code) if code.starts_with('[') && field.is_optional() => {
                format!("Some({code})")
            }
            Self::Value(code) => code.clone(),
        }
    }

    fn as_field(&self) -> String {
        match self {
            Self::Attribute(code) => format!("attr({code})"),
            Self::Value(code) if code.ends_with('}') => format!("({code})"),
            Self::Value(code) => code.clone(),
        }
    }
}

/// How many of the root's results a dag can stand for.
fn value_count(node: Node) -> usize {
    match node.operator() {
        _ if split_symbol(node.symbol).1.is_some() => 1,
        Some(op) if op.is("Op") => op.dag("results").len(),
        Some(call) if call.is("NativeCodeCall") => {
            call.int("numReturns").and_then(|count| count.try_into().ok()).unwrap_or(1)
        }
        _ => 1,
    }
}

fn list(members: &[Typed]) -> String {
    match members {
        [one] => one.rust.clone(),
        _ => format!("[{}]", Vec::from_iter(members.iter().map(|member| &*member.rust)).join(", ")),
    }
}

impl<'a> Translation<'_, 'a> {
    /// The attribute that `record` stands for in `field`, if it is a constant that we can write.
    pub(super) fn constant(&mut self, record: Record<'a>, field: &Typed) -> Option<Constant> {
        if record.is("EnumCase") {
            let fits = matches!(field.attribute, Some((_, Kind::Enum(_))))
                || field.is_of(&format!("I{}Attr", record.int("width").unwrap_or_default()));
            return self.plain_value(field, &record.int("value")?.to_string()).filter(|_| fits);
        } else if record.is("ConstantProp") {
            return self.plain_value(field, record.text("value"));
        }
        let (constraint, written) =
            (record.def("attr").filter(|_| record.is("ConstantAttr"))?, record.text("value"));
        let constraint = self.importer.attr_constraint(constraint);
        if constraint.rust == "UnitAttr" {
            return match (written != "false", field.is_of("UnitAttr")) {
                (is_set, true) => Some(Constant::Value(is_set.to_string())),
                (is_set, false) => {
                    is_set.then(|| Constant::Attribute("Attribute::UNIT".to_owned()))
                }
            };
        }
        let own = field.attribute.as_ref().filter(|(_, kind)| {
            *kind == constraint.kind
                && (field.is_of(&constraint.rust) || matches!(kind, Kind::Enum(_)))
        });
        own.and_then(|_| self.plain_value(field, written)).or_else(|| {
            let view = self.importer.default_value(&constraint.kind, written)?;
            Some(Constant::Attribute(format!(
                "<{} as AttrConstraint>::build(ctx, {view})",
                constraint.rust
            )))
        })
    }

    /// C++ for a value of the kind that `field` holds.
    fn plain_value(&self, field: &Typed, written: &str) -> Option<Constant> {
        let (_, kind) = field
            .attribute
            .as_ref()
            .filter(|(_, kind)| !matches!(kind, Kind::Items(_) | Kind::Optional(_)))?;
        Some(Constant::Value(
            self.importer.default_value(kind, written)?.trim_start_matches('&').to_owned(),
        ))
    }

    /// The right side.
    pub(super) fn replacement(&mut self) -> Result<String, Obstacle> {
        let nodes = self.pattern.nodes("resultPatterns");
        // The last dags stand for the root's results, and those before them are only built.
        let (mut first, mut missing) = (nodes.len(), self.results.len());
        while missing > 0 {
            first = first.checked_sub(1).ok_or("it gives too few values")?;
            missing = missing
                .checked_sub(value_count(nodes[first]))
                .ok_or("only some results of an op replace its root's")?;
        }
        let supplemental = self.pattern.nodes("supplementalPatterns");
        if let ([only], [], None) = (&nodes[..], &supplemental[..], &self.statements)
            && self.results.is_empty()
            && value_count(*only) == 0
        {
            return self.values(*only, Some(0)).map(|values| list(&values));
        }
        let (mut values, mut position) = (Vec::new(), 0);
        for (index, &node) in nodes.iter().chain(&supplemental).enumerate() {
            if (first..nodes.len()).contains(&index) {
                values.extend(self.values(node, Some(position))?);
                position += value_count(node);
            } else {
                self.need_names()?;
                self.values(node, None)?;
            }
        }
        let last = list(&values);
        Ok(match self.statements.take().unwrap_or_default() {
            statements if statements.is_empty() => last,
            statements => format!("{{\n    {}\n    {last}\n}}", statements.join("\n    ")),
        })
    }

    fn need_names(&self) -> Result<(), Obstacle> {
        self.statements.as_ref().map(drop).ok_or_else(|| "its ops need names".to_owned())
    }

    /// Adds `let name = code;`, and gives the name.
    fn name(&mut self, wish: &str, code: &str) -> Result<String, Obstacle> {
        self.need_names()?;
        let name = self.variable(wish);
        self.statements
            .iter_mut()
            .for_each(|statements| statements.push(format!("let {name} = {code};")));
        Ok(name)
    }

    /// The values of a dag or a symbol. `position` is that of the first result of the root that they stand for.
    fn values(&mut self, node: Node<'a>, position: Option<usize>) -> Result<Vec<Typed>, Obstacle> {
        let values = match (node.operator(), &node.arguments()[..]) {
            (Some(op), _) if op.is("Op") => self.new_op(node, op, position)?,
            (Some(_), &[value]) if node.is_directive("replaceWithValue") => {
                self.values(value, position)?
            }
            (Some(_), members) if node.is_directive("variadic") => {
                let members = members.iter().map(|&member| self.values(member, None));
                members.collect::<Result<Vec<_>, _>>()?.concat()
            }
            (Some(call), arguments) if call.is("NativeCodeCall") => {
                self.native_values(node, call, arguments)?
            }
            (Some(other), _) => return Err(format!("{} cannot be built", code(other.name))),
            (None, _) if let Some(call) = node.def().filter(|def| def.is("NativeCodeCall")) => {
                self.native_values(node, call, &[])?
            }
            (None, _) => self.lookup(node.symbol)?,
        };
        match values.iter().find(|value| value.attribute.is_some() || value.ty == "Type") {
            Some(other) => Err(format!("{} is no value", code(&other.rust))),
            None => Ok(values),
        }
    }

    fn new_op(
        &mut self,
        node: Node<'a>,
        op: Record<'a>,
        position: Option<usize>,
    ) -> Result<Vec<Typed>, Obstacle> {
        let (facts, (symbol, chosen)) = (self.facts(op)?, split_symbol(node.symbol));
        let (directives, arguments): (Vec<Node>, Vec<Node>) = (node.arguments().into_iter())
            .partition(|argument| {
                argument.is_directive("returnType") || argument.is_directive("location")
            });
        if facts.has_regions_or_successors {
            return Err(format!("{} has regions or successors", code(op.name)));
        } else if arguments.len() != facts.arguments.len() {
            return Err(format!("{} takes {} arguments", code(op.name), facts.arguments.len()));
        }
        let (mut fields, mut operands) = (Vec::new(), Vec::new());
        for (&argument, field) in arguments.iter().zip(&facts.arguments) {
            let Some(field) = field else { continue };
            let value = match field.attribute {
                Some(_) => self.attribute(argument, field)?,
                None => {
                    let values = self.values(argument, None)?;
                    operands.extend(values.iter().cloned());
                    operand(&values, field)?
                }
            };
            fields.push(if value == field.rust {
                value
            } else {
                format!("{}: {value}", field.rust)
            });
        }
        let given = directives.iter().find(|directive| directive.is_directive("returnType"));
        let types = self.result_types(
            op,
            &facts,
            given.copied(),
            position.filter(|_| chosen.is_none()),
            &operands,
        )?;
        let built = braced(&facts.rust, &fields);
        if self.statements.is_none() && symbol.is_empty() {
            let ty = if let [only] = &facts.results[..] { &only.ty } else { "Vec<Value>" };
            return Ok(vec![Typed::plain(built + &types, ty)]);
        }

        let wish = if symbol.is_empty() { op.text("opName") } else { symbol };
        let results = if let [only] = &facts.results[..] {
            vec![Typed::plain(self.name(wish, &format!("{built}.{}{types}", only.rust))?, &only.ty)]
        } else {
            let handle = self.name(wish, &(built + &types))?;
            let result = |field: &Typed| {
                let copy = if field.ty == "Vec<Value>" { ".to_vec()" } else { "" };
                let name = self.name(
                    &format!("{wish}_{}", field.rust.replace("r#", "")),
                    &format!("{handle}.{}(ir){copy}", field.rust),
                )?;
                Ok(Typed::plain(name, &field.ty))
            };
            facts.results.iter().map(result).collect::<Result<_, Obstacle>>()?
        };
        if symbol.is_empty() {
            return Ok(results);
        }
        self.symbols.insert(symbol, results);
        self.lookup(node.symbol)
    }

    /// What follows the braces of a new op.
    fn result_types(
        &mut self,
        op: Record<'a>,
        facts: &OpFacts,
        given: Option<Node<'a>>,
        position: Option<usize>,
        operands: &[Typed],
    ) -> Result<String, Obstacle> {
        let types: Vec<String> = match (given, position) {
            (Some(given), _) => {
                given.arguments().into_iter().map(|node| self.ty(node)).collect::<Result<_, _>>()?
            }
            (None, Some(_))
                if self.statements.is_none()
                    && !matches!(facts.result_types, super::ResultTypes::InCpp) =>
            {
                return Ok(String::new());
            }
            _ if facts.infers_types() => return Ok(String::new()),
            (None, Some(position)) => {
                let own = Vec::from_iter(
                    self.results.iter().skip(position).take(facts.results.len()).cloned(),
                );
                own.iter().map(|result| self.types_of(result)).collect::<Result<_, _>>()?
            }
            (None, None) => {
                self.need_names()?;
                let ty = |result: &Typed| {
                    let what = format!("the type of {} of {}", code(&result.rust), code(op.name));
                    let (wish, ty) = (
                        format!("{}_{}_type", op.text("opName"), result.rust),
                        result.ty.replace("Value", "Type"),
                    );
                    self.described_stub(
                        &wish,
                        &format!("work out {what}, as its C++ builder does"),
                        "ir",
                        operands,
                        &ty,
                    ) + "?"
                };
                facts.results.iter().map(ty).collect()
            }
        };
        let is_one_list = matches!(&facts.results[..], [only] if only.ty == "Vec<Value>");
        match &types[..] {
            [one] if facts.results.len() == 1 => Ok(format!(" -> {one}")),
            _ if is_one_list => Ok(format!(" -> &[{}][..]", types.join(", "))),
            _ if types.len() == facts.results.len() => Ok(format!(" -> ({})", types.join(", "))),
            _ => Err(format!("it does not give one type for each result of {}", code(op.name))),
        }
    }

    fn types_of(&mut self, values: &Typed) -> Result<String, Obstacle> {
        self.used.insert(values.rust.clone());
        match values.ty.as_str() {
            "Type" => Ok(values.rust.clone()),
            "Value" => Ok(format!("{}.ty(ir)", values.rust)),
            "Option<Value>" | "Vec<Value>" => {
                Ok(format!("ir.types_of({}.as_slice())", values.rust))
            }
            _ => Err(format!("{} has no type", code(&values.rust))),
        }
    }

    /// An argument of `returnType`.
    fn ty(&mut self, node: Node<'a>) -> Result<String, Obstacle> {
        let call = node.operator().or(node.def()).filter(|call| call.is("NativeCodeCall"));
        let Some(written) = node.text().or(call.map(|call| call.text("expression"))) else {
            let values = self.lookup_one(node.symbol)?;
            return self.types_of(&values);
        };
        let arguments = self.native_arguments(&node.arguments())?;
        Ok(self.type_term(&cpp::normal(written), &arguments).unwrap_or_else(|| {
            self.stub(call.unwrap_or(self.pattern), written, "ir", &arguments, "Type") + "?"
        }))
    }

    /// What a field that is an attribute is set to.
    fn attribute(&mut self, node: Node<'a>, field: &Typed) -> Result<String, Obstacle> {
        let Some(record) = node.operator().or(node.def()) else {
            return converted(&self.lookup_one(node.symbol)?, field);
        };
        if let Some(constant) = self.constant(record, field) {
            return Ok(constant.as_field());
        } else if !["NativeCodeCall", "ConstantAttr", "ConstantProp", "EnumCase"]
            .iter()
            .any(|class| record.is(class))
        {
            return Err(format!("{} is no attribute", code(record.name)));
        }
        let written = record.raw("expression").or(record.raw("value")).unwrap_or(record.name);
        let (text, mut arguments) =
            (cpp::normal(written), self.native_arguments(&node.arguments())?);
        if let (true, [same]) = (is_identity(&text), &arguments[..]) {
            return converted(same, field);
        }
        let made = cpp::captures("$_builder.get@Attr(@)", &text).map_or(&*text, |parts| parts[1]);
        // The normal form has no spaces, which a string would lose.
        if let Some(constant) = self.plain_value(field, made).filter(|_| !made.contains('"')) {
            return Ok(constant.as_field());
        }
        // Here `$_self` is the attribute that the leaf names.
        if node.operator().is_none() && !node.symbol.is_empty() {
            arguments.push(self.lookup_one(node.symbol)?);
        }
        let call = self.stub(record, written, "ir", &arguments, field.present_type()) + "?";
        if node.operator().is_none() || node.symbol.is_empty() {
            return Ok(call);
        }
        let named = Typed {
            rust: self.name(node.symbol, &call)?,
            ty: field.present_type().to_owned(),
            ..field.clone()
        };
        self.symbols.insert(node.symbol, vec![named.clone()]);
        Ok(named.rust)
    }

    /// The variables that C++ gets. What another call in C++ gives is taken for a value if that has a builder's location.
    fn native_arguments(&mut self, nodes: &[Node<'a>]) -> Result<Vec<Typed>, Obstacle> {
        let mut arguments = Vec::new();
        for &node in nodes.iter().filter(|node| !node.is_directive("location")) {
            match node.operator().or(node.def()) {
                None => arguments.extend(self.lookup(node.symbol)?),
                Some(record) if record.is("Op") || record.text("expression").contains("$_loc") => {
                    self.need_names()?;
                    arguments.extend(self.values(node, None)?);
                }
                Some(_) => {
                    let code = self.attribute(node, &Typed::plain("attribute", "Attribute"))?;
                    let code = capture("attr(@)", &code).unwrap_or(&code).to_owned();
                    arguments.push(Typed::plain(self.name("attribute", &code)?, "Attribute"));
                }
            }
        }
        Ok(arguments)
    }

    fn native_values(
        &mut self,
        node: Node<'a>,
        call: Record<'a>,
        nodes: &[Node<'a>],
    ) -> Result<Vec<Typed>, Obstacle> {
        let (written, (symbol, _)) = (call.text("expression"), split_symbol(node.symbol));
        let (mut arguments, count) =
            (self.native_arguments(nodes)?, call.int("numReturns").unwrap_or(1).clamp(0, 64));
        let values = if is_identity(&cpp::normal(written)) && !arguments.is_empty() {
            arguments.truncate(1);
            arguments
        } else {
            let ty = if count == 1 { "Value" } else { "Vec<Value>" };
            let built = format!(
                "with_builder(|builder| {})",
                self.stub(call, written, "builder", &arguments, ty)
            );
            if self.statements.is_none() && symbol.is_empty() {
                return Ok(vec![Typed::plain(built, ty)]);
            }
            let name = self.name(if symbol.is_empty() { "built" } else { symbol }, &built)?;
            let member = |index| {
                Ok(Typed::plain(
                    self.name(&format!("{name}_{index}"), &format!("*{name}.get({index})?"))?,
                    "Value",
                ))
            };
            if count == 1 {
                vec![Typed::plain(&name, ty)]
            } else {
                (0..count).map(member).collect::<Result<_, Obstacle>>()?
            }
        };
        if symbol.is_empty() {
            return Ok(values);
        }
        self.symbols.insert(symbol, values);
        self.lookup(node.symbol)
    }
}

fn is_identity(code: &str) -> bool {
    code == "$0" || capture("cast<@>($0)", code).is_some()
}

/// `values` as what the operand `field` holds.
fn operand(values: &[Typed], field: &Typed) -> Result<String, Obstacle> {
    match (values, field.ty.as_str()) {
        ([one], ty) if one.ty == ty || (one.ty == "Value" && ty == "Option<Value>") => {
            Ok(one.rust.clone())
        }
        ([one], "Value") if one.ty == "Option<Value>" && !one.rust.contains('{') => {
            Ok(format!("{}?", one.rust))
        }
        (_, "Vec<Value>") if values.iter().all(|value| value.ty != "Vec<Vec<Value>>") => {
            Ok(format!("[{}]", Vec::from_iter(values.iter().map(|value| &*value.rust)).join(", ")))
        }
        _ => Err(format!(
            "its operand {} is given what is no {}",
            code(&field.rust),
            code(&field.ty)
        )),
    }
}

/// The variable `source` as what the attribute `field` holds.
fn converted(source: &Typed, field: &Typed) -> Result<String, Obstacle> {
    let name = &source.rust;
    let Some((constraint, _)) = &source.attribute else {
        return Err(format!("{} is no attribute", code(name)));
    };
    let build = |value: &str| {
        format!(
            "<{constraint} as AttrConstraint>::build(ctx, <{constraint} as AttrConstraint>::as_view({value}))"
        )
    };
    Ok(match (source.is_optional(), source.present_type()) {
        _ if source.ty == field.ty || source.ty == field.present_type() => name.clone(),
        (true, ty) if ty == field.ty && source.is_copied() => format!("{name}?"),
        (true, ty) if ty == field.ty => format!("{name}.clone()?"),
        (_, "Attribute") => format!("attr({name})"),
        _ if constraint == "UnitAttr" => format!("attr({name}.then_some(Attribute::UNIT))"),
        (true, _) => format!("attr({name}.as_ref().map(|value| {}))", build("value")),
        (false, _) => format!("attr({})", build(&format!("&{name}"))),
    })
}
