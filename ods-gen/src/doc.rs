//! `ods-gen doc`.

use std::fmt::Write;

use ods_codegen::model::{Dialect, Op, doc_text};
use ods_codegen::{backticks, code, reference, spelt};
use syn::{Data, DeriveInput};

use crate::rust::{Declaration, Declared};

/// The reference of the declarations, in Markdown.
pub fn markdown(declarations: &[Declaration]) -> String {
    let (mut out, declared) = (String::new(), Declared::new(declarations));
    let has_all_ops = |dialect: &&Dialect| {
        declared
            .ops
            .iter()
            .all(|checked| checked.item.name.split('.').next() == Some(&dialect.name))
    };
    match declared.dialects.iter().find(has_all_ops) {
        Some(dialect) => section(
            &mut out,
            1,
            &format!("The {} dialect", code(&dialect.name)),
            &doc_text(&dialect.docs),
        ),
        None => section(&mut out, 1, "Reference", ""),
    }
    let mut ops: Vec<&Op> = declared.ops.iter().map(|checked| &checked.item).collect();
    ops.sort_by_key(|op| &op.name);
    if !ops.is_empty() {
        section(&mut out, 2, "Operations", "");
    }
    for op in ops {
        section(
            &mut out,
            3,
            &format!("{} ({})", code(&op.name), code(&op.ident.to_string())),
            &doc_text(op.docs()),
        );
        let _ = writeln!(out, "{}", reference(op));
    }
    for (derive, title, sigil) in
        [("Type", "Types", "!"), ("Attr", "Attributes", "#"), ("Enum", "Enums", "")]
    {
        let inputs = declarations.iter().filter_map(|declaration| match declaration {
            Declaration::Derive(name, input) if name == derive => Some(input),
            _ => None,
        });
        for (index, input) in inputs.enumerate() {
            if index == 0 {
                section(&mut out, 2, title, "");
            }
            definition(&mut out, input, sigil);
        }
    }
    out.truncate(out.trim_end().len());
    // Only the whole page shows what is code: a table cell cuts a description short, and links reach across sections.
    crate::markup::inert(&(out + "\n"))
}

/// A heading and a description, whose own headings go below it.
fn section(out: &mut String, level: usize, title: &str, description: &str) {
    let _ = write!(out, "{} {title}\n\n", "#".repeat(level));
    let mut fence: Option<&str> = None;
    for line in description.trim().lines() {
        let text = line.trim_start();
        let run = |mark| &text[..text.len() - text.trim_start_matches(mark).len()];
        match (fence, [run('`'), run('~')].into_iter().find(|run| run.len() >= 3)) {
            (None, opener @ Some(_)) => fence = opener,
            (Some(open), Some(close)) if close.starts_with(open) && close == text.trim_end() => {
                fence = None
            }
            (None, None)
                if line.starts_with('#') && line.trim_start_matches('#').starts_with(' ') =>
            {
                out.push_str(&"#".repeat(level.min(6usize.saturating_sub(run('#').len()))));
            }
            _ => {}
        }
        let _ = writeln!(out, "{line}");
    }
    // A block that is left open would swallow the rest of the page.
    out.extend(fence.map(|open| format!("{open}\n")));
    out.extend((!description.trim().is_empty()).then_some('\n'));
}

/// The string that a helper attribute gives for `key`.
pub fn option(attrs: &[syn::Attribute], key: &str) -> Option<String> {
    let lists = attrs.iter().filter_map(|attr| attr.meta.require_list().ok());
    let tokens: Vec<_> =
        lists.flat_map(|list| list.tokens.clone()).map(|token| token.to_string()).collect();
    let value = tokens.windows(3).find(|three| three[0] == key && three[1] == "=")?;
    syn::parse_str::<syn::LitStr>(&value[2]).ok().map(|text| text.value())
}

/// A type, an attribute or an enum.
fn definition(out: &mut String, input: &DeriveInput, sigil: &str) {
    let name = option(&input.attrs, "name")
        .filter(|_| !sigil.is_empty())
        .map(|name| format!("{sigil}{name}"));
    let ident = code(&input.ident.to_string());
    section(
        out,
        3,
        &name.as_ref().map_or_else(|| ident.clone(), |name| format!("{} ({ident})", code(name))),
        &doc_text(&input.attrs),
    );
    if let (Some(name), Some(format)) = (name, option(&input.attrs, "format")) {
        let text = format!("{name} {}", format.split_whitespace().collect::<Vec<_>>().join(" "));
        let _ = write!(out, "Syntax:\n\n{0}text\n{text}\n{0}\n\n", backticks(&text, 3));
    }
    let (heading, rows): (_, Vec<_>) = match &input.data {
        Data::Struct(data) => {
            let row = |field: &syn::Field| {
                (spelt(&field.ident), spelt(&field.ty), doc_text(&field.attrs))
            };
            (
                "Parameter | Type",
                data.fields.iter().filter(|field| field.ident.is_some()).map(row).collect(),
            )
        }
        Data::Enum(data) => {
            let row = |case: &syn::Variant| {
                let value =
                    case.discriminant.as_ref().map(|(_, value)| spelt(value)).unwrap_or_default();
                (
                    option(&case.attrs, "rename").unwrap_or_else(|| case.ident.to_string()),
                    value,
                    doc_text(&case.attrs),
                )
            };
            ("Case | Value", data.variants.iter().map(row).collect())
        }
        Data::Union(_) => return,
    };
    if !rows.is_empty() {
        let _ = writeln!(out, "| {heading} | Description |\n| --- | --- | --- |");
        for (name, detail, description) in rows {
            let cells = [
                code(&name),
                if detail.is_empty() { detail } else { code(&detail) },
                description.replace('\n', " "),
            ];
            let _ = writeln!(out, "| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
        }
        out.push('\n');
    }
}
