//! Reads the item under `#[derive(Type)]` or `#[derive(Attr)]`.

use ods_format::diagnostic::Code;
use ods_format::model::Family;
use ods_tokens::is_keyword;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Field, Ident, LitStr, Member, Meta, Path};

use super::options::Case;
use super::spellings;
use super::tokens::{Setting, attribute_settings, settings, split};
use crate::Mistake;
use crate::model::{Absence, AttrOrType, Parameter, Read};
use crate::rust::is_named;

const COMMON_KEYS: [&str; 11] = [
    "name",
    "format",
    "summary",
    "parse",
    "print",
    "verify",
    "alias",
    "interfaces",
    "rename_all",
    "crate",
    "allow",
];
const PARAM_KEYS: [&str; 5] = ["bracketed", "default", "optional", "rename", "self_type"];

fn own_keys(family: Family) -> [&'static str; 2] {
    match family {
        Family::Type => ["memref_element", "vector_element"],
        _ => ["memref_layout", "transparent"],
    }
}

/// The name of the helper attribute.
fn marker(family: Family) -> &'static str {
    if family == Family::Type { "ty" } else { "attr" }
}

#[derive(Default)]
struct Options {
    name: Option<LitStr>,
    case: Option<Case>,
    krate: Option<Path>,
}

/// Reads the item under a `#[derive(Type)]` or a `#[derive(Attr)]`.
pub fn derive_attr_or_type(input: &DeriveInput, family: Family) -> Read<AttrOrType> {
    let mut errors = Vec::new();
    let item = read(input, family, &mut errors);
    Read { item, is_incomplete: !errors.is_empty(), errors }
}

fn read(input: &DeriveInput, family: Family, errors: &mut Vec<Mistake>) -> AttrOrType {
    let mut def = AttrOrType::new(family, input.ident.clone());
    let mut options = Options::default();
    let (own, twin) =
        (marker(family), marker(if family == Family::Type { Family::Attr } else { Family::Type }));
    let slip = input
        .attrs
        .iter()
        .find(|attr| attr.path().is_ident(twin))
        .filter(|_| !has_marker(input, own));
    errors.extend(slip.map(|attr| {
        let message = format!("the options of {} stand in `#[{own}(...)]`", family.noun());
        Mistake::new(Code::Declaration, message)
            .on(attr.path().span())
            .help(format!("write `{own}` for `{twin}`"))
    }));
    for setting in attribute_settings(&input.attrs, if slip.is_some() { twin } else { own }, errors)
    {
        errors.extend(set(&mut def, &mut options, &setting).err());
    }
    errors.extend(def.allow.iter().filter_map(super::lower::unknown_waiver));
    def.krate = options.krate.unwrap_or(def.krate);
    def.name = options.name.as_ref().map(LitStr::value).unwrap_or_default();
    let is_enum = matches!(input.data, Data::Enum(_)) || has_marker(input, "cases");
    match &input.data {
        _ if is_enum => def.params.push(Parameter {
            name: "value".into(),
            member: None,
            ty: syn::parse_quote!(Self),
            constraint: None,
            absence: Absence::Never,
            is_self_type: false,
            is_bracketed: false,
        }),
        Data::Struct(data) => {
            for (field, member) in data.fields.iter().zip(data.fields.members()) {
                def.params.push(param(field, member, data.fields.len(), options.case, errors));
            }
        }
        _ => errors
            .push(misdeclared(&def.ident, format!("{} is declared by a struct", family.noun()))),
    }
    if is_enum && def.format.is_none() && def.parse.is_none() {
        def.format = Some("$value".into());
    }
    if !input.generics.params.is_empty() {
        errors.push(misdeclared(
            &def.ident,
            format!("{} cannot have generic parameters", family.noun()),
        ));
    }
    if errors.is_empty() {
        errors.extend(name_is_valid(&def, options.name.as_ref()));
        errors.extend(syntax_is_given_once(&def));
        errors.extend(parameters_agree(&def));
    }
    def
}

pub(super) fn has_marker(input: &DeriveInput, marker: &str) -> bool {
    input.attrs.iter().any(|attr| attr.path().is_ident(marker))
}

pub(super) fn misdeclared(ident: &Ident, message: impl Into<String>) -> Mistake {
    Mistake::new(Code::Declaration, message).on(ident.span())
}

fn set(def: &mut AttrOrType, options: &mut Options, setting: &Setting) -> Result<(), Mistake> {
    let function = || setting.value("path::to::function");
    match setting.name().as_str() {
        "name" => setting.once(&mut options.name, setting.value("\"dialect.name\"")?),
        "crate" => setting.once(&mut options.krate, setting.value("::ods_runtime")?),
        "rename_all" => {
            setting.once(&mut options.case, Case::named(&setting.value("\"camelCase\"")?)?)
        }
        "summary" => {
            setting.once(&mut def.summary, setting.value::<LitStr>("\"a pointer\"")?.value())
        }
        "format" => {
            let text: LitStr = setting.value("\"`<` params `>`\"")?;
            def.format_span = text.span();
            setting.once(&mut def.format, text.value())
        }
        "parse" => setting.once(&mut def.parse, function()?),
        "print" => setting.once(&mut def.print, function()?),
        "verify" => setting.once(&mut def.verify, function()?),
        "alias" => setting.once(&mut def.alias, function()?),
        "interfaces" => setting.list().map(|list| def.interfaces.extend(list)),
        "allow" => setting.waivers().map(|list| def.allow.extend(list)),
        key if !own_keys(def.family).contains(&key) => {
            Err(setting
                .unknown(def.family.noun(), &[&COMMON_KEYS[..], &own_keys(def.family)].concat()))
        }
        "transparent" => setting.flag().map(|()| def.transparent = true),
        _ => setting.flag().map(|()| def.roles.push(setting.key.clone())),
    }
}

fn param(
    field: &Field,
    member: Member,
    count: usize,
    case: Option<Case>,
    errors: &mut Vec<Mistake>,
) -> Parameter {
    let name = match &member {
        Member::Named(ident) => {
            let name = ident.unraw().to_string();
            case.map_or(name.clone(), |case| case.apply(&name))
        }
        Member::Unnamed(_) if count == 1 => "value".into(),
        Member::Unnamed(index) => format!("value{}", index.index),
    };
    let absence = match &field.ty {
        ty if is_named(ty, "Option") => Absence::AtDefault(None),
        ty if is_named(ty, "RecursiveBody") => Absence::InRecursion,
        _ => Absence::Never,
    };
    let mut param = Parameter {
        name,
        member: Some(member),
        ty: field.ty.clone(),
        constraint: None,
        absence,
        is_self_type: false,
        is_bracketed: false,
    };
    for attr in field.attrs.iter().filter(|attr| attr.path().is_ident("param")) {
        let Meta::List(list) = &attr.meta else { continue };
        let mut tokens = list.tokens.clone();
        // A constraint comes first, and unlike an option it does not start in lower case.
        let first = split(tokens.clone(), ',').into_iter().next().unwrap_or_default();
        let is_option = syn::parse2::<Meta>(first.clone()).is_ok_and(|meta| {
            meta.path()
                .get_ident()
                .is_some_and(|key| key.to_string().starts_with(char::is_lowercase))
        });
        if let Some(mistake) = spellings::list_in_brackets(&first) {
            errors.push(mistake);
            continue;
        }
        if let (false, Ok(constraint)) = (is_option, syn::parse2(first.clone())) {
            param.constraint = Some(constraint);
            tokens = tokens.into_iter().skip(first.into_iter().count() + 1).collect();
        }
        for setting in settings(tokens, ',', errors) {
            errors.extend(set_param(&mut param, &setting).err());
        }
    }
    param
}

fn set_param(param: &mut Parameter, setting: &Setting) -> Result<(), Mistake> {
    let absence = match setting.name().as_str() {
        "rename" => {
            return setting.value::<LitStr>("\"name\"").map(|name| param.name = name.value());
        }
        "self_type" => return setting.flag().map(|()| param.is_self_type = true),
        "bracketed" if !param.holds_list() => {
            let error = Mistake::new(
                Code::FieldType,
                format!("`{}` is not a list, so it cannot be `bracketed`", param.name),
            );
            return Err(error
                .on(setting.key.span())
                .help("make it a `Vec`, or put `[` and `]` in the format"));
        }
        "bracketed" => return setting.flag().map(|()| param.is_bracketed = true),
        "default" => Absence::AtDefault(Some(setting.value("0")?)),
        "optional" => setting.flag().map(|()| Absence::AtDefault(None))?,
        _ => return Err(setting.unknown("a parameter", &PARAM_KEYS)),
    };
    if param.is_optional() {
        let error =
            Mistake::new(Code::ConflictingOptions, format!("`{}` is optional already", param.name));
        return Err(error.on(setting.key.span()).help(format!("remove `{}`", setting.key)));
    }
    param.absence = absence;
    Ok(())
}

fn name_is_valid(def: &AttrOrType, written: Option<&LitStr>) -> Option<Mistake> {
    let example = format!("dialect.{}", def.ident.to_string().to_lowercase());
    let Some(written) = written else {
        let error = Mistake::new(Code::BadName, format!("`{}` has no name", def.ident));
        return Some(
            error
                .on(def.ident.span())
                .help(format!("add `#[{}(name = \"{example}\")]`", marker(def.family))),
        );
    };
    let valid = def
        .name
        .split_once('.')
        .is_some_and(|(dialect, rest)| is_keyword(dialect) && is_keyword(rest));
    (!valid).then(|| {
        Mistake::new(
            Code::BadName,
            format!("`{}` cannot be the name of {}", def.name, def.family.noun()),
        )
        .on(written.span())
        .help(format!("write the dialect, a `.` and a keyword, as in `{example}`"))
    })
}

fn syntax_is_given_once(def: &AttrOrType) -> Option<Mistake> {
    let conflict =
        |message: &str| Mistake::new(Code::ConflictingOptions, message).on(def.ident.span());
    match (&def.format, &def.parse, &def.print) {
        (None, Some(_), Some(_)) | (Some(_), None, None) => None,
        (Some(_), ..) => Some(
            conflict("`format` cannot go with `parse` or `print`").help("remove one or the other"),
        ),
        (None, None, None) => def.params.iter().any(|param| !param.is_self_type).then(|| {
            misdeclared(
                &def.ident,
                format!("`{}` has parameters, but no syntax for them", def.ident),
            )
            .help("add `format = \"`<` params `>`\"`, or `parse` and `print`")
        }),
        (None, ..) => {
            Some(conflict("`parse` and `print` must be given together").help("add the other"))
        }
    }
}

fn parameters_agree(def: &AttrOrType) -> Vec<Mistake> {
    let mut errors = Vec::new();
    for (position, param) in def.params.iter().enumerate() {
        let earlier = &def.params[..position];
        let mut refuse =
            |code, message: String| errors.push(Mistake::new(code, message).on(param.ty.span()));
        if earlier.iter().any(|other| other.name == param.name) {
            refuse(Code::DuplicateName, format!("two parameters are named `{}`", param.name));
        } else if !is_keyword(&param.name) {
            refuse(Code::BadName, format!("`{}` cannot be the name of a parameter", param.name));
        } else if param.is_self_type && def.family == Family::Type {
            refuse(Code::FieldMarker, "only an attribute has a `self_type`".into());
        } else if param.is_self_type && earlier.iter().any(|other| other.is_self_type) {
            refuse(Code::FieldMarker, "an attribute has only one `self_type`".into());
        } else if param.is_self_type && crate::rust::unwrap(&param.ty, "Option").is_some() {
            refuse(
                Code::FieldType,
                "a `self_type` is a `Type`, which is `none` if it is left out".into(),
            );
        }
    }
    if def.transparent && def.params.len() != 1 {
        errors.push(misdeclared(&def.ident, "a `transparent` attribute has exactly one parameter"));
    }
    errors
}
