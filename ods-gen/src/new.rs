//! `ods-gen new`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::import::{Imported, paths};
use crate::output::say;
use crate::project::{self, Options, Plan, Settings, manifest};
use crate::runtime::Dependency;

/// Makes a crate in `folder`, around the dialects of the files `from`, or else a small one to start from.
pub fn run(
    folder: &Path,
    from: Vec<PathBuf>,
    options: Options,
    runtime: Option<&str>,
) -> Result<()> {
    let (names, dependency) = (Names::of(folder)?, Dependency::new(runtime)?);
    let dialect_struct = format!("{}Dialect", names.dialect.to_upper_camel_case());
    let fill = |template: &str| {
        let values = [
            ("@PACKAGE@", &names.package),
            ("@LIBRARY@", &names.package.replace('-', "_")),
            ("@PROGRAM@", &format!("{}-opt", names.stem)),
            ("@DIALECT@", &names.dialect),
            ("@STRUCT@", &dialect_struct),
        ];
        values.iter().fold(template.to_owned(), |text, (key, value)| text.replace(key, value))
    };
    let filecheck = dependency.keys_of("ods-filecheck").filter(|_| from.is_empty());
    let file_tests = (filecheck.as_ref())
        .map(|keys| include_str!("../templates/file_tests.toml.in").replace("@FILECHECK@", keys));
    let mut manifest = fill(include_str!("../templates/Cargo.toml.in"))
        .replace("@FILE_TESTS@\n", &file_tests.unwrap_or_default())
        .replace("@RUNTIME@", &dependency.keys);
    let (mut files, mut summary) = (Vec::new(), None);
    let mut own = match from.is_empty() {
        true if !options.dialect.is_empty() => {
            bail!(
                "--dialect chooses among the dialects of --from; a new one is named after its folder"
            )
        }
        true if !options.with.is_empty()
            || !options.externs.is_empty()
            || !options.cpp.is_empty() =>
        {
            bail!("--with, --extern and --cpp serve an import; name its files with --from")
        }
        true => vec![
            ("src/lib.rs", fill(include_str!("../templates/starter.rs.in"))),
            ("tests/text.rs", fill(&tests(std::slice::from_ref(&dialect_struct), true))),
            ("sample.mlir", fill(include_str!("../templates/starter.mlir"))),
        ],
        false if folder.join("src/lib.rs").exists() => {
            bail!(
                "{} already has src/lib.rs; to add dialects to it, use `ods-gen import --into`",
                folder.display()
            )
        }
        false => {
            let mut settings = Settings::new(from, options, folder.join("src/lib.rs"));
            settings.standalone = !dependency.has_dialects;
            let Plan { imported, mut changes, summary: counts, .. } = Plan::new(folder, &settings)?;
            manifest = manifest::with_dependencies(
                &manifest,
                &folder.join("Cargo.toml"),
                &imported,
                &settings.externs,
            )?;
            changes.push(project::settings_file(folder, &settings)?);
            files.extend(changes.into_iter().filter_map(|(path, text)| Some((path, text?))));
            summary = Some(counts);
            vec![("tests/text.rs", fill(&tests_of(&imported))), ("sample.mlir", imported.sample)]
        }
    };
    own.push(("src/main.rs", fill(include_str!("../templates/main.rs.in"))));
    if filecheck.is_some() {
        own.push(("tests/files.rs", fill(include_str!("../templates/files.rs.in"))));
        own.push(("tests/files/simplify.mlir", fill(include_str!("../templates/simplify.mlir"))));
    }
    let extras = [
        (".gitignore", Some("/target\n".to_owned())),
        ("Cargo.lock", dependency.lock_file(&names.package, &manifest)),
    ];
    for (name, text) in extras {
        own.extend(
            text.filter(|_| folder.join(name).symlink_metadata().is_err()).map(|text| (name, text)),
        );
    }
    let own = [("Cargo.toml", manifest)].into_iter().chain(own);
    files.splice(..0, own.map(|(name, text)| (folder.join(name), text)));
    crate::output::create_all(folder, &files)?;

    summary.inspect(|summary| say(format_args!("{summary} PORTING.md has the list.")));
    say(format_args!("Made {}, with the ods-runtime at {}.", folder.display(), dependency.keys));
    say("In it, try `cargo run -- sample.mlir` and `cargo test`.");
    Ok(())
}

fn tests_of(imported: &Imported) -> String {
    let relative = |path: &String| paths::respelt(path, |module, name| format!("{module}::{name}"));
    tests(&Vec::from_iter(imported.dialects.iter().map(relative)), imported.is_within_reach)
}

/// The template of the tests of `dialects`. A new crate must pass them, so they are strict only where that is sure to hold.
fn tests(dialects: &[String], is_strict: bool) -> String {
    let (function, if_untested) = match is_strict {
        true => (
            "round_trip_strict",
            "It fails if it finds no valid instance of one; `testing::RoundTrip` then takes examples.",
        ),
        false => (
            "round_trip",
            "It names those of which it finds no valid instance; `round_trip_strict` would fail on them.",
        ),
    };
    let calls = dialects.iter().map(|dialect| {
        format!("    ods_runtime::testing::{function}::<@LIBRARY@::{dialect}>();\n")
    });
    include_str!("../templates/tests.rs.in")
        .replace("@ROUND_TRIPS@\n", &String::from_iter(calls))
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
            "ods_dialects",
            "ods_filecheck",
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
