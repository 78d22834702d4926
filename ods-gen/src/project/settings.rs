//! What an import is made from: its flags, which `ods.toml` keeps for the next time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::manifest;
use crate::import::{Project, Provided, Request};
use crate::source::Source;
use crate::tablegen;

pub const FILE: &str = "ods.toml";

/// The flags of an import.
#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// A dialect to import [default: those that the files define or add to]
    #[arg(long, value_name = "NAME")]
    pub dialect: Vec<String>,
    /// A dialect of ods-dialects to register, besides `func` and those that the project depends on
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub with: Vec<String>,
    /// The folder of a crate whose dialects are to be used, and not copied
    #[arg(long = "extern", value_name = "DIR")]
    pub externs: Vec<PathBuf>,
    /// A folder with C++ for the stubs to quote, besides those of the .td files
    #[arg(long, value_name = "DIR")]
    pub cpp: Vec<PathBuf>,
    #[command(flatten)]
    pub tablegen: tablegen::Options,
}

/// In the file its paths start from the file's folder, and here from the current one.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The file of the module that holds the imported ones. There is none if all is to be one file.
    pub root: PathBuf,
    from: Vec<PathBuf>,
    include: Vec<PathBuf>,
    define: Vec<String>,
    dialects: Vec<String>,
    with: Vec<String>,
    #[serde(rename = "extern")]
    pub externs: Vec<PathBuf>,
    cpp: Vec<PathBuf>,
    /// The dialects that have no types or attributes but those that are declared.
    complete: Vec<String>,
    /// Formats in place of those in the records, by the name of an op or of a class.
    formats: BTreeMap<String, String>,
    /// Whether to do without `ods-dialects`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub standalone: bool,
    /// It is not kept, as it differs between machines.
    #[serde(skip)]
    pub tblgen: Option<PathBuf>,
}

impl Settings {
    pub fn new(from: Vec<PathBuf>, options: Options, root: PathBuf) -> Settings {
        let Options {
            dialect,
            with,
            externs,
            cpp,
            tablegen: tablegen::Options { include, define, tblgen },
        } = options;
        // A lone file needs nothing but the runtime, unless it asks for more.
        let standalone = root.as_os_str().is_empty() && with.is_empty() && externs.is_empty();
        Settings {
            root,
            from,
            include,
            define,
            dialects: dialect,
            with,
            externs,
            cpp,
            standalone,
            tblgen,
            ..Settings::default()
        }
    }

    pub fn read(folder: &Path) -> Result<Settings> {
        let source = Source::read(&folder.join(FILE))
            .context("`ods-gen update` needs the folder of an import")?;
        let mut settings: Settings = toml_edit::de::from_str(&source.text)
            .with_context(|| format!("cannot read {}", source.path.display()))?;
        anyhow::ensure!(
            settings.root.file_name().is_some(),
            "{} lacks its `root`",
            source.path.display()
        );
        settings.paths().for_each(|path| *path = folder.join(&path));
        Ok(settings)
    }

    /// The text of the file, if that is in `folder`.
    pub fn text(&self, folder: &Path) -> Result<String> {
        let mut relative = self.clone();
        relative.paths().for_each(|path| *path = seen_from(folder, path));
        let text = toml_edit::ser::to_string_pretty(&relative)?;
        Ok(format!(
            "# What `ods-gen update` imports. Most keys are flags of `ods-gen new`.\n{text}"
        ))
    }

    fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let lists = [&mut self.from, &mut self.include, &mut self.externs, &mut self.cpp];
        lists.into_iter().flatten().chain([&mut self.root])
    }

    /// Reads the files.
    pub fn load(&self) -> Result<Project> {
        let mut provided = if self.standalone { Provided::default() } else { Provided::shipped() };
        let is_single_file = self.root.as_os_str().is_empty();
        // Nearly every test is written with functions.
        let mut with = Vec::from_iter((!is_single_file).then(|| "func".to_owned()));
        for folder in &self.externs {
            let library = manifest::names(folder)?.library;
            let mut other = Provided::of_crate(folder, &library)?;
            other.exports = super::lock::Lock::read(folder)?.exports(&library);
            with.extend(other.dialects().map(|dialect| dialect.name.clone()));
            provided.add(other);
        }
        for name in &self.with {
            with.push(provided.dialect(name)?.name.clone());
        }
        let Settings { include, define, tblgen, .. } = self.clone();
        Project::read(Request {
            files: self.from.clone(),
            tablegen: tablegen::Options { include, define, tblgen },
            dialects: self.dialects.clone(),
            provided,
            with,
            cpp: self.cpp.clone(),
            formats: self.formats.clone(),
            complete: self.complete.clone(),
            is_single_file,
        })
    }
}

/// `path` from `folder`, so that both can move together. One that has nothing in common with it stays absolute.
pub fn seen_from(folder: &Path, path: &Path) -> PathBuf {
    let [folder, path] = [folder, path].map(resolved);
    let is_related = folder.components().nth(1) == path.components().nth(1);
    let relative = pathdiff::diff_paths(&path, &folder).filter(|_| is_related);
    relative.map_or(
        path,
        |relative| if relative.as_os_str().is_empty() { ".".into() } else { relative },
    )
}

/// The absolute form of a path, of which the end need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let through =
        |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(through).map_or(path.clone(), |full| full.components().collect())
}
