//! Finds the C++ that a stub stands for, to show it in the stub's comment.

use std::path::{Path, PathBuf};

use super::{cpp, prose};
use crate::source::Source;

/// The most lines that a comment quotes of one function.
const LONGEST: usize = 80;

/// The C++ files of a project.
#[derive(Default)]
pub struct CppFiles(Vec<Source>);

impl CppFiles {
    /// Reads those that lie in the `folders` themselves.
    pub fn read(folders: &[PathBuf]) -> CppFiles {
        let entries =
            folders.iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
        let is_cpp = |path: &Path| {
            path.extension()
                .is_some_and(|end| ["cpp", "cc", "cxx", "h", "hpp"].iter().any(|own| end == *own))
        };
        let mut paths: Vec<_> = entries
            .filter_map(|entry| entry.path().canonicalize().ok())
            .filter(|path| is_cpp(path))
            .collect();
        paths.sort();
        paths.dedup();
        CppFiles(paths.iter().filter_map(|path| Source::read(path).ok()).collect())
    }

    /// The definitions of `functions`, and of those that they only pass their work on to.
    pub fn quote(&self, namespace: &str, functions: &[String]) -> String {
        let own = self.definitions(namespace, functions);
        let mut called =
            Vec::from_iter(own.iter().filter_map(|code| Some(cpp::forwarded_call(code)?.0)));
        called.retain(|name| !functions.contains(name));
        let all = own.into_iter().chain(self.definitions(namespace, &called));
        Vec::from_iter(all.map(excerpt)).join("\n\n")
    }

    pub fn quote_class(&self, name: &str) -> Option<String> {
        self.0.iter().find_map(|file| cpp::class_definition(&file.text, name)).map(excerpt)
    }

    /// Where several files define a function, those in the C++ `namespace` count.
    fn definitions(&self, namespace: &str, functions: &[String]) -> Vec<&str> {
        let opening = format!("namespace {} ", cpp::last_name(namespace));
        let each = functions.iter().flat_map(|name| {
            let found = self
                .0
                .iter()
                .flat_map(|file| cpp::definitions(&file.text, name).map(move |code| (file, code)));
            let (own, others): (Vec<_>, Vec<_>) =
                found.partition(|(file, _)| file.text.contains(&opening));
            let is_method = name.contains("::");
            // A class of that name in another namespace is another op.
            let others = others
                .into_iter()
                .filter(|(file, _)| !is_method || file.text.contains(cpp::last_name(namespace)));
            if own.is_empty() {
                others.take(2).collect()
            } else {
                Vec::from_iter(own.into_iter().take(2))
            }
        });
        each.map(|(_, code)| code).collect()
    }
}

/// `code` without the indentation that all its lines have, and cut short if it is long.
pub fn excerpt(code: &str) -> String {
    let code = prose::dedent(&format!("\n{}", prose::harmless(code)));
    let mut lines: Vec<_> = code.lines().take(LONGEST).collect();
    lines.extend(code.lines().nth(LONGEST).map(|_| "..."));
    lines.join("\n")
}
