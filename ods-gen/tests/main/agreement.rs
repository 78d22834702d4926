//! `check` says of a Rust file what rustc says of it.

use std::path::Path;

use crate::ods_gen;

/// The level, the code and the line of each message that rustc gives, as the workspace's tests have stored them.
fn rustcs(stderr: &str) -> Vec<(&str, String, String)> {
    let messages = stderr.split("\n\n").filter_map(|message| {
        let level = if message.starts_with("error") { "errors" } else { "warnings" };
        let code = message.lines().next()?.rsplit_once('[')?.1.trim_end_matches(']');
        let line = message.split_once("--> ")?.1.split(':').nth(1)?;
        Some((level, code.to_owned(), line.to_owned()))
    });
    messages.collect()
}

#[test]
fn check_finds_what_the_macros_find() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/ui");
    for stem in ["round_trip", "round_trip_parameters"] {
        let mut found = Vec::new();
        for line in ods_gen(&folder, &["check", "--json", &format!("{stem}.rs")]).out.lines() {
            let report: serde_json::Value = serde_json::from_str(line).unwrap();
            for level in ["errors", "warnings"] {
                for message in report[level].as_array().unwrap() {
                    let line = message["location"].as_str().unwrap().split(':').nth(1).unwrap();
                    found.push((
                        level,
                        message["code"].as_str().unwrap().to_owned(),
                        line.to_owned(),
                    ));
                }
            }
        }
        let stderr = std::fs::read_to_string(folder.join(format!("{stem}.stderr"))).unwrap();
        let mut expected = rustcs(&stderr);
        expected.sort();
        found.sort();
        assert!(expected.len() > 10);
        assert_eq!(found, expected, "{stem}");
    }
}
