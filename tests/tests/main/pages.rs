//! The pages are read as plain Markdown, and their examples are compiled.

use std::fs;
use std::path::Path;

/// The path from the repository's root and the text of each page.
fn pages() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut paths = vec!["README.md".to_owned()];
    for folder in ["docs", "ods-macros/docs"] {
        let names =
            fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().file_name());
        paths.extend(names.map(|name| format!("{folder}/{}", name.display())));
    }
    let read = |path: String| (path.clone(), fs::read_to_string(root.join(path)).unwrap());
    paths.into_iter().filter(|path| path.ends_with(".md")).map(read).collect()
}

/// The lines of the blocks that rustdoc compiles: those marked as Rust, and those with no language.
fn rust_lines(page: &str) -> impl Iterator<Item = &str> {
    let blocks = page.split("\n```").skip(1).step_by(2);
    blocks
        .filter(|block| block.starts_with("rust") || block.starts_with('\n'))
        .flat_map(|block| block.lines().skip(1))
}

fn hidden_lines(page: &str) -> Vec<&str> {
    rust_lines(page).filter(|line| line.split_whitespace().next() == Some("#")).collect()
}

#[test]
fn no_page_has_a_line_that_only_rustdoc_hides() {
    let sample =
        "# Title\n```sh\n# remark\n```\n# Part\n```rust,no_run\n#[test]\n  # use a;\n#\n```\n";
    assert_eq!(hidden_lines(sample), ["  # use a;", "#"]);
    for (path, text) in pages() {
        assert_eq!(hidden_lines(&text), [""; 0], "in {path}");
    }
}

#[test]
fn every_page_with_rust_in_it_is_compiled() {
    let includers =
        [include_str!("../../src/lib.rs"), include_str!("../../../ods-macros/src/lib.rs")].concat();
    for (path, text) in pages() {
        let is_included =
            includers.contains(&format!("../{}\")", path.trim_start_matches("ods-macros/")));
        assert!(is_included || rust_lines(&text).next().is_none(), "no crate includes {path}");
    }
}
