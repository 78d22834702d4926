//! The flags, in LLVM's style: one dash or two, and a value after `=` or as the next argument.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::PathBuf;

use crate::{PrintOptions, wording};

#[derive(Default)]
pub(super) struct Flags {
    pub(super) input: Option<PathBuf>,
    pub(super) output: Option<PathBuf>,
    pub(super) split_marker: Option<String>,
    pub(super) allow_unregistered_dialect: bool,
    pub(super) disable_threading: bool,
    pub(super) verify_diagnostics: bool,
    pub(super) verify_roundtrip: bool,
    pub(super) show_dialects: bool,
    pub(super) help: bool,
    pub(super) version: bool,
    generic: bool,
    locations: bool,
    local_scope: bool,
    assume_verified: bool,
}

enum Kind {
    Switch(fn(&mut Flags) -> &mut bool),
    /// Needs a value, which the help calls by the given word.
    Value(&'static str, fn(&mut Flags, OsString) -> Result<(), String>),
    /// May have a value after `=`.
    OptionalValue(fn(&mut Flags, Option<&str>)),
}

const FLAGS: &[(&str, Kind, &str)] = &[
    (
        "o",
        Kind::Value("FILE", |flags, path| {
            flags.output = Some(path.into());
            Ok(())
        }),
        "Write to FILE, which is replaced only by a complete result",
    ),
    (
        "allow-unregistered-dialect",
        Kind::Switch(|flags| &mut flags.allow_unregistered_dialect),
        "Carry along ops, types and attributes of unknown dialects",
    ),
    (
        "mlir-print-op-generic",
        Kind::Switch(|flags| &mut flags.generic),
        "Print every op in generic form",
    ),
    ("mlir-print-debuginfo", Kind::Switch(|flags| &mut flags.locations), "Print locations"),
    ("mlir-print-local-scope", Kind::Switch(|flags| &mut flags.local_scope), "Print no aliases"),
    (
        "mlir-print-assume-verified",
        Kind::Switch(|flags| &mut flags.assume_verified),
        "Do not verify IR again before printing it",
    ),
    (
        "mlir-disable-threading",
        Kind::Switch(|flags| &mut flags.disable_threading),
        "Use one thread",
    ),
    (
        "split-input-file",
        Kind::OptionalValue(|flags, marker| {
            flags.split_marker = Some(marker.unwrap_or(super::SPLIT_MARKER).into())
        }),
        "Handle each part between lines of `// -----` by itself",
    ),
    (
        "verify-diagnostics",
        Kind::Switch(|flags| &mut flags.verify_diagnostics),
        "Check diagnostics against `expected-error {{…}}` comments",
    ),
    (
        "verify-roundtrip",
        Kind::Switch(|flags| &mut flags.verify_roundtrip),
        "Check that the printed input reads back the same",
    ),
    ("show-dialects", Kind::Switch(|flags| &mut flags.show_dialects), "List the dialects"),
    ("help", Kind::Switch(|flags| &mut flags.help), "Show this help"),
    ("version", Kind::Switch(|flags| &mut flags.version), "Show the version"),
];

impl Flags {
    pub(super) fn parse(arguments: Vec<OsString>) -> Result<Self, String> {
        let (mut flags, mut arguments, mut only_files) =
            (Self::default(), arguments.into_iter(), false);
        while let Some(argument) = arguments.next() {
            match argument
                .to_str()
                .filter(|text| !only_files && text.len() > 1 && text.starts_with('-'))
            {
                Some("--") => only_files = true,
                Some(text) => flags.set(text, &mut arguments)?,
                None => {
                    if let Some(first) = flags.input.replace(argument.clone().into()) {
                        return Err(format!(
                            "expected one input file, found '{}' and '{}'",
                            first.display(),
                            argument.display()
                        ));
                    }
                }
            }
        }
        Ok(flags)
    }

    fn set(
        &mut self,
        written: &str,
        rest: &mut impl Iterator<Item = OsString>,
    ) -> Result<(), String> {
        let text = written.strip_prefix("--").unwrap_or(&written[1..]);
        let (name, value) =
            text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
        let name = if name == "h" { "help" } else { name };
        match (FLAGS.iter().find(|flag| flag.0 == name).map(|flag| &flag.1), value) {
            (Some(Kind::Switch(field)), None | Some("true" | "1")) => *field(self) = true,
            (Some(Kind::Switch(field)), Some("false" | "0")) => *field(self) = false,
            (Some(Kind::Switch(_)), Some(value)) => {
                return Err(format!("'--{name}' takes `true` or `false`, not '{value}'"));
            }
            (Some(Kind::OptionalValue(set)), value) => set(self, value),
            (Some(Kind::Value(word, set)), value) => {
                set(
                    self,
                    value
                        .map(OsString::from)
                        .or_else(|| rest.next())
                        .ok_or_else(|| format!("'{written}' needs a {word}"))?,
                )?;
            }
            (None, _) => {
                let hint = wording::suggestion(name, FLAGS.iter().map(|flag| flag.0));
                return Err(format!(
                    "unknown flag '{written}'{}",
                    if hint.is_empty() { "; see --help" } else { &hint }
                ));
            }
        }
        Ok(())
    }

    pub(super) fn print_options(&self) -> PrintOptions {
        PrintOptions::new()
            .generic(self.generic)
            .locations(self.locations)
            .local_scope(self.local_scope)
            .assume_verified(self.assume_verified)
    }
}

pub(super) fn help(program: &str) -> String {
    let mut text =
        format!("Reads MLIR, verifies it and prints it.\n\nUsage: {program} [FILE] [flags]\n\n");
    text.push_str(
        "Without FILE it reads standard input. A flag takes one dash or two.\n\nFlags:\n",
    );
    for (name, kind, about) in FLAGS {
        let value = if let Kind::Value(word, _) = kind { word } else { "" };
        let _ = writeln!(
            text,
            "  {:<32}{about}",
            format!("{}{name} {value}", if name.len() == 1 { "-" } else { "--" })
        );
    }
    text
}
