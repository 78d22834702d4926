//! `ods-gen new`.

use std::path::Path;

use anyhow::{Context, Result};
use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::import::Imported;
use crate::output::say;
use crate::runtime::Dependency;

/// Makes a crate in `folder`, around an imported dialect or else a small one to start from.
pub fn run(folder: &Path, imported: Option<&Imported>, runtime: Option<&str>) -> Result<()> {
    let (names, dependency) = (Names::of(folder)?, Dependency::new(runtime)?);
    let dialect_struct = imported.map_or_else(
        || format!("{}Dialect", names.dialect.to_upper_camel_case()),
        |imported| imported.dialect.clone(),
    );
    let program = format!("{}-opt", names.stem);
    let fill = |template: &str| {
        let values = [
            ("@PACKAGE@", &names.package),
            ("@LIBRARY@", &names.package.replace('-', "_")),
            ("@PROGRAM@", &program),
            ("@DIALECT@", &names.dialect),
            ("@STRUCT@", &dialect_struct),
        ];
        values.iter().fold(template.to_owned(), |text, (key, value)| text.replace(key, value))
    };
    let mut files = vec![
        (
            "Cargo.toml",
            fill(include_str!("../templates/Cargo.toml.in")).replace("@RUNTIME@", &dependency.keys),
        ),
        ("src/main.rs", fill(&main(imported))),
        ("tests/text.rs", fill(&tests(imported))),
    ];
    match imported {
        Some(imported) => files.extend([
            ("src/lib.rs", imported.rust.clone()),
            ("sample.mlir", imported.sample.clone()),
            ("PORTING.md", imported.report.markdown()),
        ]),
        None => files.extend([
            ("src/lib.rs", fill(include_str!("../templates/starter.rs.in"))),
            ("sample.mlir", fill(include_str!("../templates/starter.mlir"))),
        ]),
    }
    let extras = [
        (".gitignore", Some("/target\n".to_owned())),
        ("Cargo.lock", dependency.lock_file(&names.package)),
    ];
    for (name, text) in extras {
        files.extend(
            text.filter(|_| folder.join(name).symlink_metadata().is_err()).map(|text| (name, text)),
        );
    }
    crate::output::create_all(folder, &files)?;

    if let Some(imported) = imported {
        say(format_args!("{} PORTING.md has the list.", imported.report.summary()));
    }
    say(format_args!("Made {}, with the ods-runtime at {}.", folder.display(), dependency.keys));
    say("In it, try `cargo run -- sample.mlir` and `cargo test`.");
    Ok(())
}

/// The template of the program, which has a pass for the rules if there are any.
fn main(imported: Option<&Imported>) -> String {
    match imported.and_then(|imported| imported.rules.as_ref()) {
        Some(set) => include_str!("../templates/main-with-rules.rs.in").replace("@RULES@", set),
        None => include_str!("../templates/main.rs.in").to_owned(),
    }
}

/// The template of the tests. A new crate must pass them, so they are strict only where that is sure to hold.
fn tests(imported: Option<&Imported>) -> String {
    let (function, if_untested) = if imported.is_none_or(|imported| imported.is_within_reach) {
        (
            "round_trip_strict",
            "It fails if it finds no valid instance of one; `testing::RoundTrip` then takes examples.",
        )
    } else {
        (
            "round_trip",
            "It names those of which it finds no valid instance; `round_trip_strict` would fail on them.",
        )
    };
    include_str!("../templates/tests.rs.in")
        .replace("@ROUND_TRIP@", function)
        .replace("@IF_UNTESTED@", if_untested)
}

/// The names that follow from the folder's.
struct Names {
    stem: String,
    package: String,
    dialect: String,
}

impl Names {
    fn of(folder: &Path) -> Result<Names> {
        let full = folder
            .canonicalize()
            .or_else(|_| std::path::absolute(folder))
            .context("the folder needs a name")?;
        let name = full.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let words: Vec<_> = name
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty())
            .collect();
        let stem = match words.join("-") {
            stem if stem.starts_with(|c: char| c.is_ascii_alphabetic()) => stem,
            stem => format!("my-{stem}").trim_end_matches('-').to_owned(),
        };
        let library = stem.replace('-', "_");
        let is_taken = [
            "std",
            "core",
            "alloc",
            "test",
            "proc_macro",
            "gen",
            "ods_runtime",
            "ods_macros",
            "ods_codegen",
            "ods_format",
            "ods_output",
            "ods_tokens",
        ]
        .contains(&library.as_str());
        let package = if is_taken || syn::parse_str::<syn::Ident>(&library).is_err() {
            format!("{stem}-dialect")
        } else {
            stem.clone()
        };
        let dialect =
            if stem == "builtin" { "my_builtin".to_owned() } else { stem.to_snake_case() };
        Ok(Names { stem, package, dialect })
    }
}
