//! The flags, in LLVM's style: one dash or two, and a value after `=` or as the next argument.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::PathBuf;

use super::expectations::Mode;
use crate::PrintOptions;
use crate::bytecode::VERSION;
use crate::support::wording;
use crate::transform::pass::{PassManager, PassRegistry};

#[derive(Default)]
pub(super) struct Flags {
    pub(super) input: Option<PathBuf>,
    pub(super) output: Option<PathBuf>,
    pub(super) split_marker: Option<String>,
    pub(super) allow_unregistered_dialect: bool,
    pub(super) disable_threading: bool,
    pub(super) verify_diagnostics: Option<Mode>,
    pub(super) update_diagnostics: bool,
    pub(super) verify_roundtrip: bool,
    pub(super) show_dialects: bool,
    pub(super) help: bool,
    pub(super) version: bool,
    pub(super) verify_each: bool,
    pub(super) timing: bool,
    pub(super) print_after_all: bool,
    pub(super) bisect: Option<usize>,
    pub(super) emit_bytecode: bool,
    pub(super) bytecode_version: Option<u64>,
    pub(super) pipeline: Option<String>,
    /// The passes that are named as flags, each with its options.
    pub(super) passes: Vec<(String, String)>,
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
    OptionalValue(fn(&mut Flags, Option<&str>) -> Result<(), String>),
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
    (
        "emit-bytecode",
        Kind::Switch(|flags| &mut flags.emit_bytecode),
        "Write bytecode, and not text",
    ),
    (
        "emit-bytecode-version",
        Kind::Value("N", |flags, version| {
            let known = version
                .to_str()
                .and_then(|version| version.parse().ok())
                .filter(|version| *version <= VERSION);
            let unknown = || {
                format!(
                    "'--emit-bytecode-version' takes a number from 0 to {VERSION}, not '{}'",
                    version.display()
                )
            };
            flags.bytecode_version = Some(known.ok_or_else(unknown)?);
            Ok(())
        }),
        "Write this version of the bytecode, and not the newest",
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
            flags.split_marker = Some(marker.unwrap_or(super::SPLIT_MARKER).into());
            Ok(())
        }),
        "Handle each part between lines of `// -----` by itself",
    ),
    (
        "verify-diagnostics",
        Kind::OptionalValue(|flags, mode| {
            flags.verify_diagnostics = match mode.unwrap_or_default() {
                "" | "all" | "true" | "1" => Some(Mode::All),
                "only-expected" => Some(Mode::OnlyExpected),
                "places" => Some(Mode::Places),
                "false" | "0" => None,
                other => {
                    return Err(format!(
                        "'--verify-diagnostics' takes `all`, `only-expected` or `places`, not '{other}'"
                    ));
                }
            };
            Ok(())
        }),
        "Check diagnostics against `expected-error {{…}}` comments; `=places` ignores their texts",
    ),
    (
        "update-diagnostics",
        Kind::Switch(|flags| &mut flags.update_diagnostics),
        "Write the input with those comments brought up to date, and not the IR",
    ),
    (
        "verify-roundtrip",
        Kind::Switch(|flags| &mut flags.verify_roundtrip),
        "Check that the printed input reads back the same",
    ),
    (
        "pass-pipeline",
        Kind::Value("PIPELINE", |flags, text| {
            flags.pipeline = Some(text.to_string_lossy().into_owned());
            Ok(())
        }),
        "Run passes, as in 'builtin.module(inline, func.func(cse))'",
    ),
    (
        "verify-each",
        Kind::Switch(|flags| &mut flags.verify_each),
        "Verify after each pass (the default)",
    ),
    ("mlir-timing", Kind::Switch(|flags| &mut flags.timing), "Show the time of each pass"),
    (
        "mlir-print-ir-after-all",
        Kind::Switch(|flags| &mut flags.print_after_all),
        "Print the IR after each pass",
    ),
    (
        "bisect",
        Kind::Value("N", |flags, count| {
            let parsed = count.to_str().and_then(|count| count.parse().ok());
            flags.bisect =
                Some(parsed.ok_or_else(|| {
                    format!("'--bisect' takes a number, not '{}'", count.display())
                })?);
            Ok(())
        }),
        "Take only the first N pass runs and rewrites, and list them",
    ),
    ("show-dialects", Kind::Switch(|flags| &mut flags.show_dialects), "List the dialects"),
    ("help", Kind::Switch(|flags| &mut flags.help), "Show this help"),
    ("version", Kind::Switch(|flags| &mut flags.version), "Show the version"),
];

impl Flags {
    pub(super) fn parse(arguments: Vec<OsString>, passes: &PassRegistry) -> Result<Self, String> {
        let (mut flags, mut arguments, mut only_files) =
            (Self { verify_each: true, ..Self::default() }, arguments.into_iter(), false);
        while let Some(argument) = arguments.next() {
            match argument
                .to_str()
                .filter(|text| !only_files && text.len() > 1 && text.starts_with('-'))
            {
                Some("--") => only_files = true,
                Some(text) => flags.set(text, &mut arguments, passes)?,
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
        if flags.bytecode_version.is_some() && !flags.emit_bytecode {
            return Err("'--emit-bytecode-version' needs '--emit-bytecode'".into());
        }
        Ok(flags)
    }

    fn set(
        &mut self,
        written: &str,
        rest: &mut impl Iterator<Item = OsString>,
        passes: &PassRegistry,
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
            (Some(Kind::OptionalValue(set)), value) => set(self, value)?,
            (Some(Kind::Value(word, set)), value) => {
                set(
                    self,
                    value
                        .map(OsString::from)
                        .or_else(|| rest.next())
                        .ok_or_else(|| format!("'{written}' needs a {word}"))?,
                )?;
            }
            (None, options) if passes.passes().any(|(pass, _)| pass == name) => {
                self.passes.push((name.into(), options.unwrap_or_default().into()))
            }
            (None, _) => {
                let hint = wording::suggestion(
                    name,
                    FLAGS.iter().map(|flag| flag.0).chain(passes.passes().map(|(pass, _)| pass)),
                );
                return Err(format!(
                    "unknown flag '{written}'{}",
                    if hint.is_empty() { "; see --help" } else { &hint }
                ));
            }
        }
        Ok(())
    }

    pub(super) fn pass_manager(&self, registry: &PassRegistry) -> crate::Result<PassManager> {
        match (&self.pipeline, self.passes.first()) {
            (Some(_), Some((name, _))) => Err(crate::Error::message(format!(
                "'--{name}' cannot be used with '--pass-pipeline'; put it into the pipeline"
            ))),
            (Some(text), None) => registry.pipeline(text),
            (None, _) => self
                .passes
                .iter()
                .try_fold(PassManager::on("builtin.module"), |pipeline, (name, options)| {
                    Ok(pipeline.pass(registry.make(name, options)?))
                }),
        }
    }

    pub(super) fn print_options(&self) -> PrintOptions {
        PrintOptions::new()
            .generic(self.generic)
            .locations(self.locations)
            .local_scope(self.local_scope)
            .assume_verified(self.assume_verified)
    }
}

pub(super) fn help(program: &str, passes: &PassRegistry) -> String {
    let mut text = format!(
        "Reads MLIR, verifies it, runs passes on it and prints it.\n\nUsage: {program} [FILE] [flags] [passes]\n\n"
    );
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
    text.push_str("\nPasses, which take options as in --canonicalize='max-iterations=3':\n");
    for (name, about) in passes.passes() {
        let _ = writeln!(text, "  --{name:<30}{about}");
    }
    text
}
