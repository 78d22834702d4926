//! Reads the item under `#[derive(Enum)]`.

use heck::{ToShoutySnakeCase, ToSnakeCase};
use ods_format::diagnostic::Code;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{
    BinOp, Data, DeriveInput, Expr, ExprLit, Fields, Ident, Lit, LitInt, LitStr, Path, Token,
    Variant,
};

use super::attr_or_type::{has_marker, misdeclared};
use super::options;
use super::tokens::{Setting, attribute_settings};
use crate::Mistake;
use crate::model::{Case, Enum, Flags, Read, default_crate};

const KEYS: [&str; 6] = ["width", "rename_all", "flags", "separator", "primary_groups", "crate"];

/// `name = bits`, or `NAME("spelling") = bits`.
struct Flag {
    name: Ident,
    spelling: Option<LitStr>,
    bits: Expr,
}

impl Parse for Flag {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (name, mut spelling) = (Ident::parse_any(input)?, None);
        if input.peek(syn::token::Paren) {
            let inside;
            syn::parenthesized!(inside in input);
            spelling = Some(inside.parse()?);
        }
        input.parse::<Token![=]>()?;
        Ok(Self { name, spelling, bits: input.parse()? })
    }
}

#[derive(Default)]
struct Options {
    width: Option<u32>,
    case: Option<options::Case>,
    flags: Option<Vec<Flag>>,
    separator: Option<String>,
    primary_groups: bool,
    krate: Option<Path>,
}

impl Options {
    fn set(&mut self, setting: &Setting) -> Result<(), Mistake> {
        let refuse = |span, message: &str| Err(Mistake::new(Code::Declaration, message).on(span));
        match setting.name().as_str() {
            "crate" => setting.once(&mut self.krate, setting.value("::ods_runtime")?),
            "rename_all" => setting
                .once(&mut self.case, options::Case::named(&setting.value("\"lowercase\"")?)?),
            "flags" => {
                let (flags, mistake) = setting.items("(a = 1, b = 2)", |input, _| input.parse());
                setting.once(&mut self.flags, flags)?;
                mistake.map_or(Ok(()), Err)
            }
            "primary_groups" => setting.flag().map(|()| self.primary_groups = true),
            "width" => {
                let width: LitInt = setting.value("64")?;
                match width.base10_parse() {
                    Ok(bits @ 1..=64) => setting.once(&mut self.width, bits),
                    _ => refuse(width.span(), "an enum has from 1 to 64 bits"),
                }
            }
            "separator" => {
                let separator: LitStr = setting.value("\", \"")?;
                match separator.value().trim_matches(' ') {
                    "," | "|" => setting.once(&mut self.separator, separator.value()),
                    _ => refuse(
                        separator.span(),
                        "flags are separated by `,` or `|`, with any spaces around it",
                    ),
                }
            }
            _ => Err(setting.unknown("an enum", &KEYS)),
        }
    }
}

/// Reads the item under a `#[derive(Enum)]`.
pub fn derive_enum(input: &DeriveInput) -> Read<Enum> {
    let mut errors = Vec::new();
    Read { item: read(input, &mut errors), errors, is_incomplete: false }
}

fn read(input: &DeriveInput, errors: &mut Vec<Mistake>) -> Enum {
    let (mut options, ident) = (Options::default(), &input.ident);
    for setting in attribute_settings(&input.attrs, "cases", errors) {
        errors.extend(options.set(&setting).err());
    }
    let mut declared = Enum {
        ident: ident.clone(),
        krate: options.krate.take().unwrap_or_else(default_crate),
        width: options.width.unwrap_or(32),
        cases: Vec::new(),
        flags: None,
        is_attribute: has_marker(input, "attr"),
    };
    match (&input.data, &options.flags) {
        (Data::Enum(data), None) if options.separator.is_none() && !options.primary_groups => {
            let cases: Result<_, _> = data.variants.iter().map(|variant| case(variant, options.case)).collect();
            declared.cases = cases.unwrap_or_else(|error| {
                errors.push(error);
                Vec::new()
            });
        }
        (Data::Struct(data), Some(flags))
            if matches!(data.fields, Fields::Unnamed(_)) && data.fields.len() == 1 =>
        {
            let separator = options.separator.take().unwrap_or_else(|| "|".into());
            for flag in flags {
                match read_flag(flag, flags, &declared, options.case, separator.trim()) {
                    Ok(case) => declared.cases.push(case),
                    Err(error) => errors.push(error),
                }
            }
            declared.flags = Some(Flags { separator, primary_groups: options.primary_groups });
        }
        _ if !errors.is_empty() => {}
        _ => errors.push(
            misdeclared(ident, format!("`{ident}` is neither a plain enum nor a set of flags"))
                .help(format!("flags are declared as `#[cases(flags(none = 0, a = 1, b = 2))] struct {ident}(u32);`")),
        ),
    }
    if errors.is_empty() && declared.cases.is_empty() {
        errors.push(misdeclared(ident, format!("`{ident}` has no cases")));
    }
    for (position, case) in declared.cases.iter().enumerate() {
        if declared.cases[..position].iter().any(|earlier| earlier.spelling == case.spelling) {
            let error = Mistake::new(
                Code::DuplicateName,
                format!("two cases are written `{}`", case.spelling),
            );
            errors.push(error.on(case.ident.span()).help("give one of them another spelling"));
        }
    }
    declared
}

fn case(variant: &Variant, case: Option<options::Case>) -> Result<Case, Mistake> {
    let ident = variant.ident.clone();
    if !matches!(variant.fields, Fields::Unit) {
        return Err(misdeclared(&ident, "a case of an enum cannot have fields")
            .help("remove them, or declare a struct with `#[derive(Attr)]` or `#[derive(Type)]`"));
    }
    let name = ident.unraw().to_string();
    let spelling = match variant.attrs.iter().find(|attr| attr.path().is_ident("case")) {
        Some(attr) => {
            let help = |error| Mistake::from(error).help("write `#[case(\"spelling\")]`");
            attr.parse_args::<LitStr>().map_err(help)?.value()
        }
        None => case.map_or_else(|| name.to_snake_case(), |case| case.apply(&name)),
    };
    Ok(Case { ident, spelling, bits: 0 })
}

fn read_flag(
    flag: &Flag,
    all: &[Flag],
    declared: &Enum,
    case: Option<options::Case>,
    separator: &str,
) -> Result<Case, Mistake> {
    let name = flag.name.unraw().to_string();
    let spelling = flag
        .spelling
        .as_ref()
        .map_or_else(|| case.map_or(name.clone(), |case| case.apply(&name)), LitStr::value);
    let earlier: Vec<_> = all.iter().take_while(|other| !std::ptr::eq(*other, flag)).collect();
    let Some(bits) =
        evaluate(&flag.bits, &earlier).filter(|bits| bits >> (declared.width - 1) <= 1)
    else {
        return Err(Mistake::new(
            Code::Declaration,
            format!("this is not a value of {} bits", declared.width),
        )
        .on(flag.bits.span())
        .help("write a number, `1 << n`, or earlier flags with `|` between them"));
    };
    if spelling.is_empty() || spelling.contains(separator) {
        return Err(Mistake::new(
            Code::BadName,
            format!("`{spelling}` cannot be the name of a flag"),
        )
        .on(flag.name.span()));
    }
    let constant =
        syn::parse_str::<Ident>(&name.to_shouty_snake_case()).unwrap_or_else(|_| flag.name.clone());
    Ok(Case { ident: Ident::new(&constant.unraw().to_string(), flag.name.span()), spelling, bits })
}

fn evaluate(bits: &Expr, earlier: &[&Flag]) -> Option<u64> {
    match bits {
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse().ok(),
        Expr::Paren(inner) => evaluate(&inner.expr, earlier),
        Expr::Group(inner) => evaluate(&inner.expr, earlier),
        Expr::Path(name) => {
            let position = earlier.iter().position(|flag| name.path.is_ident(&flag.name))?;
            evaluate(&earlier[position].bits, &earlier[..position])
        }
        Expr::Binary(both) => {
            let (left, right) = (evaluate(&both.left, earlier)?, evaluate(&both.right, earlier)?);
            match both.op {
                BinOp::BitOr(_) => Some(left | right),
                BinOp::Shl(_) => left.checked_mul(1u64.checked_shl(right.try_into().ok()?)?),
                _ => None,
            }
        }
        _ => None,
    }
}
