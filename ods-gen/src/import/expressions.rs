//! Translates the C++ that builds a type, or derives one from another.

use super::cpp::{self, capture, captures};
use super::types::float_class;
use super::{Importer, stock};

/// Rust over `ctx` and `ty` that may use `?` on an `Option`.
#[derive(Clone)]
pub struct Expression {
    code: String,
    /// Whether it is a `Vec<Type>` and not a `Type`.
    pub is_list: bool,
}

impl Expression {
    fn of_type(code: impl Into<String>) -> Option<Expression> {
        Some(Expression { code: code.into(), is_list: false })
    }

    pub fn is_identity(&self) -> bool {
        self.code == "ty"
    }

    /// The Rust for one type that is made of nothing but `ctx`, and cannot fail.
    pub fn constant(&self) -> Option<String> {
        (!self.is_list && self.type_name() == "_" && !self.code.contains('?'))
            .then(|| self.code.clone())
    }

    /// The body of a function that returns an `Option`.
    pub fn optional(&self) -> String {
        self.code.strip_suffix('?').map_or_else(|| format!("Some({})", self.code), str::to_owned)
    }

    fn name_if_used(&self, name: &'static str) -> &'static str {
        if self.code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name) {
            name
        } else {
            "_"
        }
    }

    pub fn context_name(&self) -> &'static str {
        self.name_if_used("ctx")
    }

    pub fn type_name(&self) -> &'static str {
        self.name_if_used("ty")
    }
}

const SHAPED: [&str; 6] =
    ["ShapedType", "VectorType", "TensorType", "RankedTensorType", "MemRefType", "BaseMemRefType"];

fn is_context(argument: &str) -> bool {
    argument == "$_ctxt" || argument.ends_with(".getContext()")
}

impl Importer<'_> {
    /// `code` is in normal form.
    pub(super) fn type_expression(&mut self, code: &str) -> Option<Expression> {
        if code == "$_self" {
            return Expression::of_type("ty");
        }
        if code.len() > 400 {
            return None;
        }
        self.accessor(code).or_else(|| self.helper_call(code)).or_else(|| self.constructor(code))
    }

    fn one_type(&mut self, code: &str) -> Option<String> {
        self.type_expression(code)
            .filter(|expression| !expression.is_list)
            .map(|expression| expression.code)
    }

    /// `cast<Class>(type)`, and any method of that.
    fn accessor(&mut self, code: &str) -> Option<Expression> {
        if let Some(&[_, inner]) = captures("cast<@>(@)", code).as_deref() {
            return self.type_expression(inner);
        }
        let &[class, inner, method] = &captures("cast<@>(@).@", code)?[..] else { return None };
        let inner = self.one_type(inner)?;
        let list = |code| Some(Expression { code, is_list: true });
        match (class, method) {
            ("ComplexType", "getElementType()") => {
                Expression::of_type(format!("{inner}.as_complex(ctx)?"))
            }
            ("FunctionType", "getInputs()") => {
                list(format!("{inner}.as_function(ctx)?.0.to_vec()"))
            }
            ("FunctionType", "getResults()") => {
                list(format!("{inner}.as_function(ctx)?.1.to_vec()"))
            }
            (_, "getElementType()") if SHAPED.contains(&class) => {
                Expression::of_type(format!("{inner}.element_type(ctx)?"))
            }
            _ if SHAPED.contains(&class) => {
                let element = capture("clone(@)", method)
                    .or_else(|| capture("cloneWith(std::nullopt,@)", method))?;
                Expression::of_type(format!(
                    "{inner}.with_element_type(ctx, {})",
                    self.one_type(element)?
                ))
            }
            _ => {
                let def = self.definition_of_class(class).filter(|def| def.is("TypeDef"))?;
                let def = self.definition(def);
                let field = def.field(capture("get@()", method)?)?;
                let access = format!("{inner}.get::<{}>(ctx)?.{}", def.name, field.name);
                match field.ty.as_str() {
                    "Type" => Expression::of_type(access),
                    "Vec<Type>" => list(format!("{access}.clone()")),
                    _ => None,
                }
            }
        }
    }

    /// The free functions that MLIR's dialects share.
    fn helper_call(&mut self, code: &str) -> Option<Expression> {
        if let Some(inner) = capture("getElementTypeOrSelf(@)", code) {
            return Expression::of_type(format!(
                "{}.element_type_or_self(ctx)",
                self.one_type(inner)?
            ));
        }
        if let Some(inner) = capture("getI1SameShape(@)", code) {
            return Expression::of_type(format!(
                "{}.with_element_type(ctx, Type::I1)",
                self.one_type(inner)?
            ));
        }
        let &[_, count, member] = &captures("SmallVector<@>(@,@)", code)?[..] else { return None };
        let shaped = self.one_type(captures("cast<@>(@).getNumElements()", count)?[1])?;
        // A count from the input must not be trusted with memory.
        let count = format!(
            "usize::try_from({shaped}.element_count(ctx).filter(|&count| count < 1 << 24)?).ok()?"
        );
        Some(Expression {
            code: format!("vec![{}; {count}]", self.one_type(member)?),
            is_list: true,
        })
    }

    /// `Class::get(…)`, or a method of the builder.
    fn constructor(&mut self, code: &str) -> Option<Expression> {
        let (callee, arguments) = match capture("@()", code) {
            Some(callee) => (callee, Vec::new()),
            None => captures("@(@)", code).map(|parts| (parts[0], cpp::arguments(parts[1])))?,
        };
        let arguments: Vec<_> =
            arguments.into_iter().filter(|argument| !is_context(argument)).collect();
        let class = ["$_builder.getType<@>", "$_builder.get@", "@::get"]
            .iter()
            .find_map(|pattern| capture(pattern, callee))?;
        let short = class
            .strip_suffix("Type")
            .filter(|name| stock::BUILDABLE_TYPES.contains(name))
            .or_else(|| float_class(class));
        let code = match (class, &arguments[..], short) {
            ("NoneType", [], _) => "Type::NONE".to_owned(),
            (
                _,
                [],
                Some(
                    name @ ("Index" | "I1" | "I8" | "I16" | "I32" | "I64" | "F16" | "BF16" | "F32"
                    | "F64"),
                ),
            ) => {
                format!("Type::{}", name.to_uppercase())
            }
            (_, [], Some(name)) if name.contains('F') => {
                format!("Type::float(ods_runtime::FloatFormat::{name})")
            }
            ("IntegerType", [width], _) => match cpp::integer(width) {
                Some(width) => format!("Type::integer(ctx, {})", u16::try_from(width).ok()?),
                None => {
                    format!("Type::integer(ctx, u16::try_from({}).ok()?.into())", self.size(width)?)
                }
            },
            ("ComplexType", [part], _) => {
                format!("Type::complex(ctx, {}).ok()?", self.one_type(part)?)
            }
            ("VectorType" | "RankedTensorType", [shape, element], _) => {
                let sizes = cpp::arguments(shape.trim_start_matches('{').trim_end_matches('}'));
                let sizes = sizes
                    .into_iter()
                    .map(|size| self.size(size))
                    .collect::<Option<Vec<_>>>()?
                    .join(", ");
                let function = if class == "VectorType" { "vector" } else { "tensor" };
                format!("Type::{function}(ctx, &[{sizes}], {}).ok()?", self.one_type(element)?)
            }
            _ => self.declared_type(class, &arguments)?,
        };
        Expression::of_type(code)
    }

    /// A number, or a dimension of a shape, perhaps times or over a number.
    fn size(&mut self, code: &str) -> Option<String> {
        let code = cpp::normal(code);
        if let Some(number) = cpp::integer(&code) {
            return Some(number.to_string());
        }
        for (pattern, method) in [("@*@", "checked_mul"), ("@/@", "checked_div")] {
            if let Some(&[size, factor]) = captures(pattern, &code).as_deref() {
                return Some(format!(
                    "{}.{method}({})?",
                    self.size(size).filter(|size| size.ends_with('?'))?,
                    cpp::integer(factor)?
                ));
            }
        }
        let &[_, shaped, position] = &captures("cast<@>(@).getShape()[@]", &code)?[..] else {
            return None;
        };
        let position = u8::try_from(cpp::integer(position)?).ok()?;
        let pick = if position == 0 { "first()".to_owned() } else { format!("get({position})") };
        Some(format!("{}.shape(ctx)?.{pick}.copied()?", self.one_type(shaped)?))
    }

    fn declared_type(&mut self, class: &str, arguments: &[&str]) -> Option<String> {
        let def = self.definition_of_class(class).filter(|def| def.is("TypeDef"))?;
        let def = self.definition(def);
        if def.is_text || arguments.len() > def.fields.len() {
            return None;
        }
        let mut values = Vec::new();
        for (index, field) in def.fields.iter().enumerate() {
            let value = match arguments.get(index) {
                Some(argument) if field.ty == "Type" => self.one_type(argument)?,
                Some(argument) if field.is_integer() => i8::try_from(cpp::integer(argument)?)
                    .ok()
                    .filter(|value| *value >= 0)?
                    .to_string(),
                Some(_) => return None,
                None => field.default.clone()?,
            };
            values.push(format!("{}: {value}", field.name));
        }
        let fields =
            if values.is_empty() { String::new() } else { format!(" {{ {} }}", values.join(", ")) };
        Some(format!("{}{fields}.intern(ctx).ok()?", def.name))
    }
}
