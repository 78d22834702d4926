//! Writes an import into a crate, and brings it up to date without touching what was written by hand.

mod hand_written;
mod lock;
pub mod manifest;
mod settings;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use self::hand_written::HandWritten;
use self::lock::{Lock, fingerprint};
pub use self::settings::{Options, Settings};
use crate::import::{GENERATED, Imported, Stub, paths};
use crate::output::{self, say};
use crate::source::Source;

const REPORT: &str = "PORTING.md";
/// The lines around the part of the root file that is generated.
const FENCE: [&str; 2] = [
    "// From here on, `ods-gen update` rewrites this file.",
    "// Up to here, `ods-gen update` rewrites this file.",
];

/// What must happen to the files of an import.
pub struct Plan {
    pub imported: Imported,
    /// The new text of each file that changes, or `None` if it goes.
    pub changes: Vec<(PathBuf, Option<String>)>,
    /// The generated files that have been edited, and would be rewritten.
    edited: Vec<PathBuf>,
    /// What only the user can see to.
    notices: Vec<String>,
    pub summary: String,
}

/// The files as they are, and as the last import left them.
struct Planner<'p> {
    folder: &'p Path,
    old: Lock,
    new: Lock,
    changes: Vec<(PathBuf, Option<String>)>,
    edited: Vec<PathBuf>,
}

/// The text of a file, if there is one.
fn text_of(path: &Path) -> Result<Option<String>> {
    path.symlink_metadata().is_ok().then(|| Ok(Source::read(path)?.text)).transpose()
}

/// The bytes of a hand-written file, to which some will be added.
fn own_text(path: &Path) -> Result<Option<String>> {
    let read =
        || std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()));
    path.symlink_metadata().is_ok().then(read).transpose()
}

impl Planner<'_> {
    /// Notes that `path`, or the generated part of it, has the text `now` and is to have `text`. Returns whether they differ.
    fn compare(&mut self, path: &Path, now: Option<&str>, text: Option<&str>) -> bool {
        let name = settings::seen_from(self.folder, path).to_string_lossy().replace('\\', "/");
        let is_formatted = ["mod.rs", "lib.rs", "main.rs"].iter().any(|root| path.ends_with(root));
        let [now, wanted] =
            [now, text].map(|text| text.map(|text| fingerprint(text, is_formatted)));
        if now.is_some() && now != wanted && now.as_ref() != self.old.files.get(&name) {
            self.edited.push(path.to_owned());
        }
        self.new.files.extend(wanted.clone().map(|wanted| (name, wanted)));
        now != wanted
    }

    fn generate(&mut self, path: PathBuf, text: Option<String>) -> Result<()> {
        let now = text_of(&path)?;
        if self.compare(&path, now.as_deref(), text.as_deref()) {
            self.changes.push((path, text));
        }
        Ok(())
    }

    /// Puts `text` between the fences of the root file.
    fn generate_root(&mut self, path: &Path, text: &str) -> Result<()> {
        let whole =
            own_text(path)?.unwrap_or_else(|| "//! Dialects imported from TableGen.\n".to_owned());
        let [open, close] = FENCE;
        let (before, now, after) = match whole.split_once(open) {
            None if whole.contains(close) => bail!("{} has lost the line `{open}`", path.display()),
            None => (whole.clone() + "\n", None, "\n"),
            Some((before, rest)) => {
                let (now, after) = rest
                    .split_once(close)
                    .with_context(|| format!("{} has lost the line `{close}`", path.display()))?;
                (before.to_owned(), Some(now), after)
            }
        };
        if self.compare(path, now, Some(text)) {
            self.changes
                .push((path.to_owned(), Some(format!("{before}{open}\n\n{text}\n{close}{after}"))));
        }
        Ok(())
    }

    /// Adds the `missing` stubs to the hand-written file at `path`.
    fn append<'s>(&mut self, path: PathBuf, missing: impl Iterator<Item = &'s Stub>) -> Result<()> {
        let (now, added) = (own_text(&path)?, missing.map(Stub::text).collect::<Result<String>>()?);
        if now.is_none() || !added.is_empty() {
            let start = now.unwrap_or_else(Imported::ported_header);
            let end = if start.ends_with('\n') { "" } else { "\n" };
            self.changes.push((path, Some(format!("{start}{end}{added}"))));
        }
        Ok(())
    }
}

impl Plan {
    /// `folder` is that of the settings' file.
    pub fn new(folder: &Path, settings: &Settings) -> Result<Plan> {
        let (project, old) = (settings.load()?, Lock::read(folder)?);
        let source = settings.root.parent().unwrap_or(Path::new(""));
        let mut imported = project.translate(&Default::default())?;
        let old_modules =
            old.files.keys().filter_map(|file| file.strip_suffix("/mod.rs")?.rsplit('/').next());
        let modules: BTreeSet<_> =
            imported.modules().chain(old_modules).map(str::to_owned).collect();
        let hand = HandWritten::read(source, modules)?;
        if !old.files.is_empty() {
            // The first round tells which stubs are still wanted. Only those hold on to their names.
            imported = project.translate(&hand.earlier(BTreeMap::new()))?;
            let wanted: BTreeSet<_> = imported.stubs.iter().map(|stub| &stub.key).collect();
            let kept = old.named_stubs("crate").filter(|(key, _)| wanted.contains(key)).collect();
            imported = project.translate(&hand.earlier(kept))?;
        }

        let new = Lock::of(&imported);
        let mut notices = notices(&old, &new, &hand);
        // A stub that was there once may since have moved behind a glob, where an empty one would hide it.
        let mut missing =
            Vec::from_iter(imported.stubs.iter().filter(|stub| !hand.has(&stub.module, &stub.id)));
        missing.retain(|stub| {
            !(hand.may_have_more(&stub.module) && old.stubs.contains_key(&stub.entry()))
        });
        if !old.files.is_empty() {
            notices.extend(missing.iter().map(|stub| format!("`{}` is a new stub", stub.entry())));
        }
        let mut planner = Planner { folder, old, new, changes: Vec::new(), edited: Vec::new() };
        for (name, text) in imported.files()? {
            planner.generate(source.join(name), Some(text))?;
        }
        planner.generate_root(&settings.root, &imported.root())?;
        for module in imported.modules() {
            let own = missing.iter().copied().filter(|stub| stub.module == module);
            planner.append(hand_written::file_of(source, module), own)?;
        }
        let is_open = |stub: &&Stub| {
            hand.has_open(stub) || missing.iter().any(|new| std::ptr::eq(*new, *stub))
        };
        let open = Vec::from_iter(imported.stubs.iter().filter(is_open));
        let is_alone = imported.modules().count() == 1;
        let name = |stub: &Stub| {
            if is_alone { stub.id.clone() } else { format!("{}::{}", stub.module, stub.id) }
        };
        planner.generate(folder.join(REPORT), Some(imported.report.markdown(&open, name)))?;
        let stale = planner.old.files.keys().filter(|name| !planner.new.files.contains_key(*name));
        for path in Vec::from_iter(stale.map(|name| folder.join(name))) {
            if text_of(&path)?.is_some_and(|text| text.starts_with(GENERATED)) {
                planner.generate(path, None)?;
            }
        }
        let Planner { mut changes, edited, new, .. } = planner;
        let (path, text) = (folder.join(lock::FILE), new.text()?);
        changes.extend((text_of(&path)?.as_ref() != Some(&text)).then_some((path, Some(text))));
        let summary = imported.report.summary(&open);
        Ok(Plan { imported, changes, edited, notices, summary })
    }

    /// Has it add the crates that the import needs to the manifest above `settings.root`, if there is one.
    fn add_dependencies(&mut self, settings: &Settings) -> Result<()> {
        let root = std::path::absolute(&settings.root)?;
        let Some(path) =
            root.ancestors().map(|folder| folder.join("Cargo.toml")).find(|path| path.is_file())
        else {
            return Ok(());
        };
        let now = own_text(&path)?.unwrap_or_default();
        let text = manifest::with_dependencies(&now, &path, &self.imported, &settings.externs)?;
        self.changes.extend((text.lines().ne(now.lines())).then_some((path, Some(text))));
        Ok(())
    }

    fn carry_out(&self, may_overwrite: bool) -> Result<()> {
        if !self.edited.is_empty() && !may_overwrite {
            bail!(
                "nothing was written, since that would lose what was written by hand in {}\n\
                 help: move it to a `ported.rs`, and then run `ods-gen update --force`",
                listed(&self.edited)
            );
        }
        output::replace_all(&self.changes)?;
        self.notices.iter().for_each(|notice| say(format_args!("note: {notice}")));
        say(format_args!("{} {REPORT} has the list.", self.summary));
        Ok(())
    }
}

fn listed<'p>(paths: impl IntoIterator<Item = &'p PathBuf>) -> String {
    Vec::from_iter(
        paths.into_iter().map(|path| path.strip_prefix(".").unwrap_or(path).display().to_string()),
    )
    .join(", ")
}

/// What has become of the stubs that are written already.
fn notices(old: &Lock, new: &Lock, hand: &HandWritten) -> Vec<String> {
    let of_stub = |(path, key): (&String, &String)| {
        let (module, id) = (path.split("::").next().unwrap_or(path), paths::bare(path));
        match new.stubs.get(path).filter(|_| hand.has(module, id)) {
            Some(now) if now != key => Some(format!(
                "the C++ or the types of `{path}` have changed; see that it still fits"
            )),
            None if hand.has(module, id)
                && (hand.declares(module, id) || !hand.uses(module, id)) =>
            {
                Some(format!("the .td files no longer call for `{path}`"))
            }
            _ => None,
        }
    };
    let of_declaration = |(name, key): (&String, &String)| match new.overridden.get(name) {
        Some(now) if now != key => Some(format!(
            "the record of `{name}` has changed; see that your declaration still fits"
        )),
        None if hand.declared.contains_key(name) => {
            Some(format!("the .td files no longer have `{name}`, which you declare"))
        }
        _ => None,
    };
    old.stubs
        .iter()
        .filter_map(of_stub)
        .chain(old.overridden.iter().filter_map(of_declaration))
        .collect()
}

/// `ods-gen import --into`: writes the modules into `folder`, which is in a crate that exists.
pub fn import_into(folder: &Path, from: Vec<PathBuf>, options: Options) -> Result<()> {
    if folder.join(settings::FILE).exists() {
        bail!(
            "{} holds an import already; edit its {}, and run `ods-gen update`",
            folder.display(),
            settings::FILE
        );
    }
    let root =
        ["lib.rs", "main.rs"].map(|name| folder.join(name)).into_iter().find(|root| root.exists());
    let settings = Settings::new(from, options, root.unwrap_or_else(|| folder.join("mod.rs")));
    let mut plan = Plan::new(folder, &settings)?;
    if !plan.edited.is_empty() {
        bail!(
            "nothing was written, since there is already {}; choose another folder",
            listed(&plan.edited)
        );
    }
    plan.add_dependencies(&settings)?;
    plan.changes.push(settings_file(folder, &settings)?);
    plan.carry_out(false)
}

/// The path and the text of the file that keeps `settings`.
pub fn settings_file(folder: &Path, settings: &Settings) -> Result<(PathBuf, Option<String>)> {
    Ok((folder.join(settings::FILE), Some(settings.text(folder)?)))
}

/// What `ods-gen update` is to do.
#[derive(clap::Args)]
pub struct Update {
    /// The folder that holds ods.toml
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Write nothing, and fail if the Rust is not current
    #[arg(long)]
    check: bool,
    /// Rewrite generated files even if they have been edited
    #[arg(long, conflicts_with = "check")]
    force: bool,
    /// The llvm-tblgen to run [default: the newest llvm-tblgen or llvm-tblgen-N on PATH]
    #[arg(long, value_name = "PROGRAM")]
    tblgen: Option<PathBuf>,
}

impl Update {
    pub fn run(self) -> Result<()> {
        let mut settings = Settings::read(&self.dir)?;
        settings.tblgen = self.tblgen;
        let mut plan = Plan::new(&self.dir, &settings)?;
        plan.add_dependencies(&settings)?;
        if !self.check {
            return plan.carry_out(self.force);
        }
        // The report changes with each stub that is written, and the lock with the report.
        let changed = plan.changes.iter().map(|(path, _)| path);
        let stale = Vec::from_iter(
            changed.filter(|path| !path.ends_with(REPORT) && !path.ends_with(lock::FILE)),
        );
        match (&stale[..], &plan.notices[..]) {
            ([], []) => Ok(()),
            ([], notices) => bail!("{}\nhelp: run `ods-gen update`", notices.join("\n")),
            _ => bail!("not current: {}\nhelp: run `ods-gen update`", listed(stale)),
        }
    }
}
