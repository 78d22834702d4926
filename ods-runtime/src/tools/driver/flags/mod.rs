//! The flags, in LLVM's style: one dash or two, and a value after `=` or as the next argument.

mod table;

use std::ffi::OsString;
use std::path::PathBuf;

pub(super) use table::help;
use table::{FLAGS, Kind, switch};

use super::expectations::Mode;
use crate::PrintOptions;
use crate::support::wording;
use crate::transform::pass::{Dumps, PassManager, PassRegistry};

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
    pub(super) lsp: bool,
    pub(super) help: bool,
    pub(super) version: bool,
    pub(super) verify_each: bool,
    pub(super) timing: bool,
    pub(super) statistics: bool,
    pub(super) op_on_diagnostic: bool,
    pub(super) no_implicit_module: bool,
    pub(super) output_marker: Option<String>,
    pub(super) color: Option<bool>,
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
    skip_regions: bool,
    pretty_locations: bool,
    most_elements: Option<u64>,
    print_before: Vec<String>,
    print_after: Vec<String>,
    print_before_all: bool,
    print_after_all: bool,
    print_after_change: bool,
    print_after_failure: bool,
}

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
        if flags.emit_bytecode {
            super::bytecode::check_support()?;
        }
        if flags.bytecode_version.is_some() && !flags.emit_bytecode {
            return Err("'--emit-bytecode-version' needs '--emit-bytecode'".into());
        }
        let names = || passes.passes().map(|(name, _)| name);
        let is_unknown = |name: &&String| names().all(|known| known != *name);
        if let Some(name) = flags.print_before.iter().chain(&flags.print_after).find(is_unknown) {
            return Err(format!(
                "there is no pass '{name}' to print the IR at{}",
                wording::suggestion(name, names())
            ));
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
        let name = match name {
            "h" => "help",
            "p" => "pass-pipeline",
            name => name,
        };
        let named = |fault: String| format!("'--{name}' {fault}");
        match (FLAGS.iter().find(|flag| flag.0 == name).map(|flag| &flag.1), value) {
            (Some(Kind::Switch(field)), value) => *field(self) = switch(value).map_err(named)?,
            (Some(Kind::OptionalValue(set)), value) => set(self, value).map_err(named)?,
            (Some(Kind::Value(word, set)), value) => {
                set(
                    self,
                    value
                        .map(OsString::from)
                        .or_else(|| rest.next())
                        .ok_or_else(|| format!("'{written}' needs a {word}"))?,
                )
                .map_err(named)?;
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

    /// The pipeline, for an outermost op that is called `root`.
    pub(super) fn pass_manager(
        &self,
        registry: &PassRegistry,
        root: &str,
    ) -> crate::Result<PassManager> {
        match (&self.pipeline, self.passes.first()) {
            (Some(_), Some((name, _))) => Err(crate::Error::message(format!(
                "'--{name}' cannot be used with '--pass-pipeline'; put it into the pipeline"
            ))),
            (Some(text), None) => registry.pipeline(text),
            (None, _) => {
                self.passes.iter().try_fold(PassManager::on(root), |pipeline, (name, options)| {
                    Ok(pipeline.pass(registry.make(name, options)?))
                })
            }
        }
    }

    pub(super) fn print_options(&self) -> PrintOptions {
        let options = PrintOptions::new()
            .generic(self.generic)
            .locations(self.locations)
            .local_scope(self.local_scope)
            .assume_verified(self.assume_verified)
            .skip_regions(self.skip_regions)
            .pretty_locations(self.pretty_locations);
        self.most_elements.map_or(options, |most| options.elide_elements_over(most))
    }

    pub(super) fn dumps(&self) -> Dumps {
        let is_implied =
            self.print_after.is_empty() && (self.print_after_change || self.print_after_failure);
        let dumps = Dumps::new(self.print_options())
            .before_all(self.print_before_all)
            .after_all(self.print_after_all || is_implied)
            .only_changes(self.print_after_change)
            .only_failures(self.print_after_failure);
        let dumps = self.print_before.iter().fold(dumps, |dumps, pass| dumps.before(pass));
        self.print_after.iter().fold(dumps, |dumps, pass| dumps.after(pass))
    }
}
