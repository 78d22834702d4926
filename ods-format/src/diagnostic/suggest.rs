//! Guesses at what a misspelt name was meant to be.

/// The candidate that `word` most likely misspells. Of equally close ones, the first wins.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |text: &str| text.to_lowercase().replace(['_', '-'], "");
    let word = plain(word);
    let length = word.chars().count();
    let limit = length.div_ceil(3).min(3);
    // The distance is at least the difference of the lengths, which is far quicker to find.
    let may_be_near = |(plain, _): &(String, _)| plain.chars().count().abs_diff(length) <= limit;
    let scored = candidates
        .into_iter()
        .map(|candidate| (plain(candidate), candidate))
        .filter(may_be_near)
        .map(|(plain, candidate)| (strsim::osa_distance(&word, &plain), candidate));
    // A name is no near miss of another if every letter differs.
    let near = scored.filter(|&(distance, _)| distance <= limit && distance < length);
    near.min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}

/// A help line: the closest candidate if there is one, or else all of them.
pub fn did_you_mean(word: &str, candidates: &[&str]) -> String {
    match closest(word, candidates.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("write {}", quoted_list(candidates, "or")),
    }
}

/// `` `a`, `b` or `c` ``, with the given conjunction.
pub fn quoted_list(words: &[impl AsRef<str>], conjunction: &str) -> String {
    let quoted: Vec<_> = words.iter().map(|word| format!("`{}`", word.as_ref())).collect();
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => quoted.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_misses_are_found_and_strangers_are_not() {
        assert_eq!(closest("attr_dict", ["prop-dict", "attr-dict"]), Some("attr-dict"));
        assert_eq!(closest("rsh", ["lhs", "rhs"]), Some("rhs"));
        assert_eq!(closest("x", ["a", "b"]), None);
        assert_eq!(did_you_mean("zzz", &["a", "b", "c"]), "write `a`, `b` or `c`");
    }
}
