//! The mistakes in a rule that its tokens show. What needs the definition of an op is left to rustc.

use ods_format::diagnostic::{Code, closest};
use proc_macro2::{Span, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::{Expr, Ident};

use crate::Mistake;
use crate::model::Read;
use crate::model::rule::{
    Build, Choice, NewOp, OpPattern, Pattern, Rules, Sides, Statement, Wrapper,
};
use crate::rust::{mentions, spelt};

/// What expressions in a rule can name besides its own names.
const GIVEN: [&str; 2] = ["ir", "ctx"];

/// Adds the first mistake of each rule, and takes that rule's sides away.
pub(crate) fn rules(mut read: Read<Rules>) -> Read<Rules> {
    for rule in &mut read.item.rules {
        let mistake = rule.sides.as_ref().and_then(|sides| {
            names(sides)
                .or_else(|| misplaced_on_the_left(&sides.root))
                .or_else(|| misplaced_on_the_right(&sides.right, Place::Root))
                .or_else(|| endless(sides))
        });
        if let Some(mistake) = mistake {
            rule.sides = None;
            read.errors.push(mistake);
        }
    }
    read
}

fn mistake(
    code: Code,
    site: Span,
    message: impl Into<String>,
    help: impl Into<String>,
) -> Option<Mistake> {
    Some(Mistake::new(code, message).on(site).help(help))
}

fn names(sides: &Sides) -> Option<Mistake> {
    let (bound, mut used, mut made) = (sides.names(), Vec::new(), Vec::new());
    // Rust may bind names of its own in these.
    let mut statements = sides.guard.clone().unwrap_or_default();
    sides.right.walk(&mut |part| match part {
        Build::Name(name) => used.push(name),
        Build::Block(own, _) => own.iter().for_each(|statement| match statement {
            Statement::Let(name, _) => made.push(name),
            Statement::Rust(code) => statements.extend(code.clone()),
        }),
        _ => {}
    });
    let mut rust = sides.right.rust();
    rust.extend(sides.guard.clone());
    sides.root.walk(&mut |pattern| {
        if let Pattern::OneOf(choices) = pattern {
            rust.extend(
                choices.iter().map(|(Choice::Equal(code) | Choice::Range(code, _))| code.clone()),
            );
        }
    });

    if let Some(name) =
        bound.iter().chain(&made).find(|name| GIVEN.iter().any(|given| *name == given))
    {
        let message = format!("`{name}` is given to each rule, and cannot be bound again");
        return mistake(Code::RuleSyntax, name.span(), message, "choose another name");
    }
    let is_unused = |name: &&&Ident| {
        bound.iter().filter(|other| other == name).count() == 1
            && !name.to_string().starts_with('_')
            && !used.contains(name)
            && !mentions(&rust, name)
    };
    let unused = bound.iter().find(is_unused);
    if let Some(name) = used
        .iter()
        .find(|name| !bound.contains(name) && !made.contains(name) && !mentions(&statements, name))
    {
        let known: Vec<String> = bound.iter().chain(&made).map(ToString::to_string).collect();
        let meant = closest(&name.to_string(), known.iter().map(String::as_str)).map(str::to_owned);
        let help = match meant.or(unused.map(ToString::to_string)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("bind it to a field on the left side, as in `field: {name}`"),
        };
        return mistake(
            Code::UnboundName,
            name.span(),
            format!("the left side does not bind `{name}`"),
            help,
        );
    }
    let name = unused?;
    let help = "use it on the right side or in a guard; or else write `_`, or leave the field out";
    mistake(Code::UnusedName, name.span(), format!("`{name}` is bound, but never used"), help)
}

/// Finds an `attr(…)` that is not the pattern of a field.
fn misplaced_on_the_left(root: &OpPattern) -> Option<Mistake> {
    fn own_attr(pattern: &Pattern) -> &Pattern {
        match pattern {
            Pattern::Name(_, inner) | Pattern::Constrained(inner, _) => own_attr(inner),
            other => other,
        }
    }
    let (mut ops, mut all) = (vec![root], Vec::new());
    root.walk(&mut |pattern| match pattern {
        Pattern::Op(op) => ops.push(op),
        Pattern::Wrapped(Wrapper::Attr, span, _) => all.push((pattern, *span)),
        _ => {}
    });
    let fields = ops.iter().flat_map(|op| &op.fields);
    let is_placed =
        |attr: &Pattern| fields.clone().any(|field| std::ptr::eq(own_attr(&field.pattern), attr));
    let (_, site) = all.into_iter().find(|(attr, _)| !is_placed(attr))?;
    mistake(
        Code::WrongField,
        site,
        "`attr(…)` matches a whole field",
        "write it right behind the field's name",
    )
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// The whole replacement, or a member of its list.
    Root,
    Field,
    /// A `let`, or a member of a field's list.
    Elsewhere,
}

fn misplaced_on_the_right(build: &Build, place: Place) -> Option<Mistake> {
    match build {
        Build::Attribute(site, _) if place != Place::Field => mistake(
            Code::WrongField,
            *site,
            "`attr(…)` sets a whole field",
            "for a value, write `constant(…)`",
        ),
        Build::Constant(number)
            if number.sort != Wrapper::Constant
                && number.ty.is_none()
                && place == Place::Elsewhere =>
        {
            mistake(
                Code::ResultTypes,
                number.span,
                "nothing gives this number a type",
                "add `-> x.ty(ir)` behind it",
            )
        }
        Build::ByHand(site, closure) if mentions(closure, &Ident::new("ir", *site)) => {
            let help = "read the IR through the closure's builder, as in `x.ty(b)`";
            mistake(Code::RuleSyntax, *site, "`ir` cannot be read while a builder changes it", help)
        }
        Build::Rust(code) if place == Place::Root => mistake(
            Code::RuleSyntax,
            struct_in_branch(&syn::parse2(code.clone()).ok()?)?,
            "an op cannot be built inside Rust's `if`, `match` or parentheses",
            "write a rule for each case, and tell them apart by guards",
        ),
        Build::Op(op) => {
            op.fields.iter().find_map(|(_, field)| misplaced_on_the_right(field, Place::Field))
        }
        Build::List(_, members) => {
            let place = if place == Place::Root { place } else { Place::Elsewhere };
            members.iter().find_map(|member| misplaced_on_the_right(member, place))
        }
        Build::Block(statements, last) => {
            let in_let = |statement: &Statement| match statement {
                Statement::Let(_, value) => misplaced_on_the_right(value, Place::Elsewhere),
                Statement::Rust(_) => None,
            };
            let place = if place == Place::Root { place } else { Place::Elsewhere };
            statements.iter().find_map(in_let).or_else(|| misplaced_on_the_right(last, place))
        }
        _ => None,
    }
}

/// The struct literal that `value` may come to. Where values are wanted, that can only be meant as an op.
fn struct_in_branch(value: &Expr) -> Option<Span> {
    let last = |block: &syn::Block| match block.stmts.last()? {
        syn::Stmt::Expr(last, None) => struct_in_branch(last),
        _ => None,
    };
    match value {
        Expr::Struct(literal) => Some(literal.path.span()),
        Expr::Paren(inner) => struct_in_branch(&inner.expr),
        Expr::Block(inner) => last(&inner.block),
        Expr::If(choice) => {
            last(&choice.then_branch).or_else(|| struct_in_branch(&choice.else_branch.as_ref()?.1))
        }
        Expr::Match(choice) => choice.arms.iter().find_map(|arm| struct_in_branch(&arm.body)),
        _ => None,
    }
}

/// Finds a right side that the left side is sure to match again.
fn endless(sides: &Sides) -> Option<Mistake> {
    let help = "narrow the left side, or add a guard that fails for what the rule builds";
    let right = match &sides.right {
        Build::List(_, members) if members.len() == 1 => &members[0],
        Build::Block(statements, last) if statements.is_empty() => last,
        right => right,
    };
    let new = match right {
        Build::Name(name) if Some(name) == sides.name.as_ref() => {
            let help = "give other values, or build another op";
            return mistake(
                Code::EndlessRule,
                name.span(),
                "this rule replaces an op by itself",
                help,
            );
        }
        Build::Op(new) => new,
        _ => return None,
    };
    let mut again = Rematch::default();
    let (names, mut has_conditions) =
        (sides.names(), sides.guard.is_some() || has_question_mark(right.rust()));
    right.walk(&mut |part| has_conditions |= matches!(part, Build::ByHand(..)));
    // A `let` may hide a name behind another value.
    if sides.guard.as_ref().is_some_and(|guard| mentions(guard, &Ident::new("let", guard.span()))) {
        return None;
    }
    // A condition that held will hold again only if it sees the same values.
    let is_unchanged = |name: &&Ident, again: &Rematch| {
        again.bindings.iter().any(|(own, built)| {
            own == name && matches!(built, Some(Build::Name(same)) if same == *name)
        })
    };
    // It may also ask about their users, so the new op must bring nothing new.
    let adds_nothing = (new.fields.iter())
        .all(|(name, _)| sides.root.fields.iter().any(|matched| matched.field == *name));
    (again.op(&sides.root, new)
        && (!has_conditions || adds_nothing && names.iter().all(|name| is_unchanged(name, &again))))
    .then(|| {
        mistake(
            Code::EndlessRule,
            new.path.span(),
            "this rule applies again to what it builds, without end",
            help,
        )
    })?
}

fn has_question_mark(code: TokenStream) -> bool {
    code.into_iter().any(|token| match token {
        TokenTree::Punct(mark) => mark.as_char() == '?',
        TokenTree::Group(group) => has_question_mark(group.stream()),
        word => word.to_string() == "return",
    })
}

/// Matches a left side against a right side. It says no wherever it is not sure.
#[derive(Default)]
struct Rematch<'a> {
    /// What each name would stand for. It is `None` for a field that the right side leaves out.
    bindings: Vec<(&'a Ident, Option<&'a Build>)>,
}

impl<'a> Rematch<'a> {
    fn op(&mut self, pattern: &'a OpPattern, new: &'a NewOp) -> bool {
        let built =
            |name: &Ident| new.fields.iter().find(|(own, _)| own == name).map(|(_, built)| built);
        spelt(&pattern.path) == spelt(&new.path)
            && pattern.result == new.result
            && pattern.fields.iter().all(|field| self.pattern(&field.pattern, built(&field.field)))
    }

    fn pattern(&mut self, pattern: &'a Pattern, built: Option<&'a Build>) -> bool {
        match (pattern, built) {
            (Pattern::Any, _) => true,
            (Pattern::Name(name, inner), _) => {
                let is_itself = matches!(built, Some(Build::Name(same)) if same == name);
                self.bind(name, built)
                    && if is_itself { self.keep(inner) } else { self.pattern(inner, built) }
            }
            (Pattern::Constrained(inner, _), Some(Build::Name(same))) => {
                matches!(&**inner, Pattern::Name(name, _) if name == same)
                    && self.pattern(inner, built)
            }
            (Pattern::Op(op), Some(Build::Op(new))) => self.op(op, new),
            (Pattern::List(_, members, None), Some(Build::List(_, new))) => {
                // Anything else may be a list itself, or an op with several results.
                let is_one = |(member, new): (&Pattern, &Build)| match (member, new) {
                    (_, Build::Name(name)) => members
                        .iter()
                        .any(|member| matches!(member, Pattern::Name(own, _) if own == name)),
                    (Pattern::OneOf(_), _) | (_, Build::Constant(_)) => true,
                    _ => false,
                };
                members.len() == new.len()
                    && members.iter().zip(new).all(is_one)
                    && members.iter().zip(new).all(|(member, new)| self.pattern(member, Some(new)))
            }
            (Pattern::OneOf(choices), Some(Build::Rust(code))) => is_among(choices, code),
            (Pattern::Wrapped(sort, _, inner), Some(Build::Constant(new))) if *sort == new.sort => {
                match &**inner {
                    Pattern::OneOf(choices) => is_among(choices, &new.value),
                    Pattern::Name(name, rest) if matches!(**rest, Pattern::Any) => {
                        self.bind(name, built)
                    }
                    other => matches!(other, Pattern::Any),
                }
            }
            _ => false,
        }
    }

    /// A value that is passed on matches as it did before, but what is inside it is not followed.
    fn keep(&mut self, inner: &Pattern) -> bool {
        let mut is_plain = true;
        inner.walk(&mut |pattern| {
            is_plain &=
                !matches!(pattern, Pattern::Name(..) | Pattern::Wrapped(Wrapper::OneUse, ..))
        });
        is_plain
    }

    fn bind(&mut self, name: &'a Ident, built: Option<&'a Build>) -> bool {
        match (self.bindings.iter().find(|(own, _)| *own == name), built) {
            (Some((_, Some(Build::Name(first)))), Some(Build::Name(again))) => first == again,
            (Some(_), _) => false,
            (None, _) => {
                self.bindings.push((name, built));
                true
            }
        }
    }
}

fn is_among(choices: &[Choice], code: &TokenStream) -> bool {
    choices.iter().any(|choice| matches!(choice, Choice::Equal(own) if spelt(own) == spelt(code)))
}
