//! Finds and runs `llvm-tblgen`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::source::Source;

const PROGRAM: &str = "llvm-tblgen";

/// How to read a `.td` file.
#[derive(clap::Args, Clone, Default)]
pub struct Options {
    /// A folder to search for included files; LLVM's own is added if it is beside llvm-tblgen
    #[arg(short = 'I', value_name = "DIR")]
    pub include: Vec<PathBuf>,
    /// A macro to define for #ifdef
    #[arg(short = 'D', value_name = "NAME")]
    pub define: Vec<String>,
    /// The llvm-tblgen to run [default: the newest llvm-tblgen or llvm-tblgen-N on PATH]
    #[arg(long, value_name = "PROGRAM")]
    pub tblgen: Option<PathBuf>,
}

/// The JSON dump of the records in a file and in the `extra` ones, and the files that they include.
pub(super) fn dump(
    source: &Source,
    extra: &[PathBuf],
    options: &Options,
) -> Result<(String, Vec<PathBuf>)> {
    let program = options.tblgen.as_deref().map(located).or_else(find_program).with_context(|| {
        format!(
            "reading a .td file needs `{PROGRAM}`, which is not on PATH\n\
             install LLVM and MLIR's .td files (Debian and Ubuntu: `apt install llvm-22 libmlir-22-dev`; \
             Homebrew: `brew install llvm`), or name the program with --tblgen"
        )
    })?;
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let (output, depends) = (scratch.path().join("records.json"), scratch.path().join("records.d"));
    let folder = Path::new(".").join(&source.path).parent().map(Path::to_owned);
    // TableGen reads a copy, which is plain UTF-8, and is there even if the file was a pipe.
    let copies = scratch.path().join("input");
    let input = copies.join(source.path.file_name().unwrap_or("input.td".as_ref()));
    let includes = extra.iter().filter_map(|path| std::path::absolute(path).ok());
    let text = includes.fold(source.text.clone(), |text, path| {
        format!("{text}\ninclude {:?}\n", path.to_string_lossy())
    });
    std::fs::create_dir(&copies)
        .and_then(|()| std::fs::write(&input, text))
        .context("cannot write a temporary file")?;
    let mut command = Command::new(&program);
    command.arg("--dump-json").arg(&input).arg("-o").arg(&output).arg("-d").arg(&depends);
    for folder in options.include.iter().cloned().chain(folder).chain(own_includes(&program)) {
        command.arg("-I").arg(folder);
    }
    command.args(options.define.iter().map(|name| format!("-D{name}")));
    let done = command.output().with_context(|| format!("cannot run {}", program.display()))?;
    if !done.status.success() {
        let said = String::from_utf8_lossy(&done.stderr)
            .replace(&*input.to_string_lossy(), &source.path.to_string_lossy());
        // A crash, such as on very deep nesting, is followed by pages of backtrace.
        let said = match done.status.code() {
            Some(_) => explained(&said, source),
            None => format!(
                "it was stopped ({}); the file may include itself, or be nested too deeply",
                done.status
            ),
        };
        bail!("{} could not read {}:\n{said}", program.display(), source.path.display());
    }
    let depends = std::fs::read_to_string(depends).unwrap_or_default();
    let included = paths(depends.split_once(": ").map_or("", |(_, list)| list));
    Ok((Source::read(&output)?.text, included))
}

/// What TableGen said, and its cause if that lies in how the files are found or saved.
fn explained(said: &str, root: &Source) -> String {
    let blamed =
        said.lines().find_map(|line| line.split_once(": error: ")?.0.rsplitn(3, ':').nth(2));
    let included = blamed.map(Path::new).filter(|path| *path != root.path);
    match included.map(Source::read) {
        Some(Err(error)) => format!("{error:#}"),
        Some(Ok(Source { path, oddity: Some(oddity), .. })) => format!(
            "{}\nhelp: {} {oddity}; save included files as UTF-8, without a byte order mark",
            said.lines()
                .take_while(|line| line.contains("Included from") || line.contains(": error: "))
                .collect::<Vec<_>>()
                .join("\n"),
            path.display()
        ),
        _ if said.contains("could not find include file") => {
            format!("{}\nhelp: name the folder that holds it with -I", said.trim_end())
        }
        _ => said.trim_end().to_owned(),
    }
}

/// The files in TableGen's list, which has spaces both between paths and, unescaped, in them.
fn paths(list: &str) -> Vec<PathBuf> {
    let (mut paths, mut path) = (Vec::new(), String::new());
    for word in list.trim_end().split_inclusive(' ') {
        path.push_str(word);
        if Path::new(path.trim_end()).is_file() {
            paths.push(PathBuf::from(std::mem::take(&mut path).trim_end()));
        }
    }
    paths
}

/// Where `program` is, if it is a bare name on PATH. Its include folder is found from there.
fn located(program: &Path) -> PathBuf {
    let path =
        std::env::var_os("PATH").filter(|_| program.components().count() == 1).unwrap_or_default();
    let name = [program.as_os_str(), std::env::consts::EXE_SUFFIX.as_ref()].join("".as_ref());
    let mut candidates = std::env::split_paths(&path)
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(&name));
    candidates.find(|candidate| candidate.is_file()).unwrap_or_else(|| program.to_owned())
}

/// The newest on PATH: a new TableGen reads old files, but not the other way round.
fn find_program() -> Option<PathBuf> {
    let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let entries = folders.iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    let programs = entries.filter_map(|entry| Some((version(&entry.path())?, entry.path())));
    programs
        .filter(|(_, path)| path.is_file())
        .min_by_key(|&(version, _)| std::cmp::Reverse(version))
        .map(|(_, path)| path)
}

/// The major version of a program, if it is an `llvm-tblgen`.
fn version(program: &Path) -> Option<u32> {
    let name = program.file_name()?.to_str()?.strip_suffix(std::env::consts::EXE_SUFFIX)?;
    let suffix = name.strip_prefix(PROGRAM)?;
    if !suffix.is_empty() {
        return suffix.strip_prefix('-')?.parse().ok();
    }
    let said =
        String::from_utf8(Command::new(program).arg("--version").output().ok()?.stdout).ok()?;
    Some(
        said.split_once("version ")
            .and_then(|(_, rest)| rest.split('.').next()?.parse().ok())
            .unwrap_or(0),
    )
}

/// The include folder of the LLVM that `program` belongs to.
fn own_includes(program: &Path) -> Option<PathBuf> {
    Some(program.canonicalize().ok()?.parent()?.parent()?.join("include"))
        .filter(|folder| folder.join("mlir").is_dir())
}
