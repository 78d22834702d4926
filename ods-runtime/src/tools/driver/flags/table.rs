//! Each flag, with what it sets and what the help says of it. An error here is what follows the name of the flag.

use std::ffi::{OsStr, OsString};
use std::fmt::Write;

use super::Flags;
use crate::tools::driver::SPLIT_MARKER;
use crate::tools::driver::bytecode;
use crate::tools::driver::expectations::Mode;
use crate::transform::pass::{PassRegistry, boolean};

pub(super) enum Kind {
    Switch(fn(&mut Flags) -> &mut bool),
    /// Needs a value, which the help calls by the given word.
    Value(&'static str, fn(&mut Flags, OsString) -> Result<(), String>),
    /// May have a value after `=`.
    OptionalValue(fn(&mut Flags, Option<&str>) -> Result<(), String>),
}

pub(super) const FLAGS: &[(&str, Kind, &str)] = &[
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
            flags.bytecode_version = Some(bytecode::version(&version)?);
            Ok(())
        }),
        "Write this version of the bytecode, and not the newest",
    ),
    ("mlir-print-debuginfo", Kind::Switch(|flags| &mut flags.locations), "Print locations"),
    (
        "mlir-pretty-debuginfo",
        Kind::Switch(|flags| &mut flags.pretty_locations),
        "Print locations for people, not to be read back",
    ),
    (
        "mlir-print-skip-regions",
        Kind::Switch(|flags| &mut flags.skip_regions),
        "Print `{...}` for each region",
    ),
    (
        "mlir-elide-elementsattrs-if-larger",
        Kind::Value("N", |flags, most| number(&most).map(|most| flags.most_elements = Some(most))),
        "Leave out the constants that have more than N elements",
    ),
    (
        "no-implicit-module",
        Kind::Switch(|flags| &mut flags.no_implicit_module),
        "Put no module around the input, which must be one op",
    ),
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
            flags.split_marker = Some(marker.unwrap_or(SPLIT_MARKER).into());
            Ok(())
        }),
        "Handle each part between lines of `// -----` by itself",
    ),
    (
        "output-split-marker",
        Kind::Value("TEXT", |flags, text| {
            flags.output_marker = Some(text.to_string_lossy().into_owned());
            Ok(())
        }),
        "Write this line between the parts, and not `// -----`",
    ),
    (
        "verify-diagnostics",
        Kind::OptionalValue(|flags, mode| {
            flags.verify_diagnostics = match mode.unwrap_or_default() {
                "all" => Some(Mode::All),
                "only-expected" => Some(Mode::OnlyExpected),
                "places" => Some(Mode::Places),
                other => boolean(other)
                    .ok_or_else(|| {
                        format!("takes `all`, `only-expected` or `places`, not '{other}'")
                    })?
                    .then_some(Mode::All),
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
        "Run passes, as in 'builtin.module(inline, func.func(cse))'; also -p",
    ),
    (
        "verify-each",
        Kind::Switch(|flags| &mut flags.verify_each),
        "Verify after each pass (the default)",
    ),
    ("mlir-timing", Kind::Switch(|flags| &mut flags.timing), "Show the time of each pass"),
    (
        "mlir-pass-statistics",
        Kind::Switch(|flags| &mut flags.statistics),
        "Show what each pass has done",
    ),
    (
        "mlir-print-ir-before",
        Kind::Value("PASSES", |flags, names| {
            flags.print_before.extend(names.to_string_lossy().split(',').map(String::from));
            Ok(())
        }),
        "Print the IR before these passes, which have commas between them",
    ),
    (
        "mlir-print-ir-before-all",
        Kind::Switch(|flags| &mut flags.print_before_all),
        "Print the IR before each pass",
    ),
    (
        "mlir-print-ir-after",
        Kind::Value("PASSES", |flags, names| {
            flags.print_after.extend(names.to_string_lossy().split(',').map(String::from));
            Ok(())
        }),
        "Print the IR after these passes, which have commas between them",
    ),
    (
        "mlir-print-ir-after-all",
        Kind::Switch(|flags| &mut flags.print_after_all),
        "Print the IR after each pass",
    ),
    (
        "mlir-print-ir-after-change",
        Kind::Switch(|flags| &mut flags.print_after_change),
        "Print it only after a pass that changes it",
    ),
    (
        "mlir-print-ir-after-failure",
        Kind::Switch(|flags| &mut flags.print_after_failure),
        "Print it only after a pass that fails",
    ),
    (
        "bisect",
        Kind::Value("N", |flags, count| number(&count).map(|count| flags.bisect = Some(count))),
        "Take only the first N pass runs and rewrites, and list them",
    ),
    (
        "mlir-print-op-on-diagnostic",
        Kind::Switch(|flags| &mut flags.op_on_diagnostic),
        "Show the op that a message is about",
    ),
    (
        "color",
        Kind::OptionalValue(|flags, value| switch(value).map(|is_on| flags.color = Some(is_on))),
        "Colour the messages, as is the default on a terminal",
    ),
    ("lsp", Kind::Switch(|flags| &mut flags.lsp), "Be a language server for an editor"),
    ("show-dialects", Kind::Switch(|flags| &mut flags.show_dialects), "List the dialects"),
    ("help", Kind::Switch(|flags| &mut flags.help), "Show this help"),
    ("version", Kind::Switch(|flags| &mut flags.version), "Show the version"),
];

pub(super) fn switch(value: Option<&str>) -> Result<bool, String> {
    let value = value.unwrap_or_default();
    boolean(value).ok_or_else(|| format!("takes `true` or `false`, not '{value}'"))
}

fn number<T: std::str::FromStr>(value: &OsStr) -> Result<T, String> {
    let number = value.to_str().and_then(|text| text.parse().ok());
    number.ok_or_else(|| format!("takes a number, not '{}'", value.display()))
}

pub(in crate::tools::driver) fn help(program: &str, passes: &PassRegistry) -> String {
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
            "  {:<40}{about}",
            format!("{}{name} {value}", if name.len() == 1 { "-" } else { "--" })
        );
    }
    text.push_str("\nPasses, which take options as in --canonicalize='max-iterations=3':\n");
    for (name, about) in passes.passes() {
        let _ = writeln!(text, "  --{name:<38}{about}");
    }
    text
}
