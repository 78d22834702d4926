//! `ods-gen expand`.

use anyhow::{Context, Result};
use ods_codegen::{check, expand, front};

use crate::rust::Declaration;

/// The Rust that the macros generate for each declaration, or for those that mention `only`.
pub fn rust(declarations: &[Declaration], only: Option<&str>) -> Result<String> {
    let mut pieces = Vec::new();
    for declaration in declarations {
        let expansions = match declaration {
            Declaration::Derive(name, input) if name != "Op" => {
                let tokens = match name.as_str() {
                    "Dialect" => expand::derive_dialect(input),
                    "Type" => expand::derive_type(input),
                    "Attr" => expand::derive_attr(input),
                    _ => expand::derive_enum(input),
                };
                let written = crate::doc::option(&input.attrs, "name");
                vec![(
                    input.ident.to_string(),
                    written.unwrap_or_else(|| name.to_lowercase()),
                    tokens,
                )]
            }
            Declaration::Derive(_, input) => {
                let checked = check::op(front::derive_op(input));
                vec![(
                    input.ident.to_string(),
                    checked.item.name.clone(),
                    expand::checked_op(&checked),
                )]
            }
            Declaration::DefineOps(tokens) => {
                let ops = check::family(front::define_ops(tokens.clone())).item;
                // One op is shown whole, even if a build would take some of its code from another.
                let expansions = match only {
                    Some(_) => ops.chunks(1).flat_map(expand::checked_family).collect(),
                    None => expand::checked_family(&ops),
                };
                ops.iter()
                    .zip(expansions)
                    .map(|(op, tokens)| (op.item.ident.to_string(), op.item.name.clone(), tokens))
                    .collect()
            }
        };
        for (ident, name, tokens) in expansions {
            if only.is_none_or(|only| only == ident || only == name) {
                let file = syn::parse2(tokens)
                    .with_context(|| format!("the code for `{ident}` is not valid Rust"))?;
                pieces.push(format!(
                    "// {ident} ({})\n{}",
                    name.escape_debug(),
                    prettyplease::unparse(&file)
                ));
            }
        }
    }
    if let (Some(only), true) = (only, pieces.is_empty()) {
        anyhow::bail!("the file declares nothing named `{only}`");
    }
    Ok(pieces.join("\n"))
}
