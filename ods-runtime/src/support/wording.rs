//! Small pieces of English for messages.

/// `1 block`, `2 blocks`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `; did you mean …?` if one of `candidates` is close to `word`, or else nothing.
pub(crate) fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let reach = word.len().div_ceil(4).min(3);
    let near = candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= reach && word.len() < 200);
    match near.map(|candidate| (strsim::osa_distance(word, candidate), candidate)).min() {
        Some((distance, candidate)) if distance <= reach => {
            format!("; did you mean '{candidate}'?")
        }
        _ => String::new(),
    }
}
