//! Bounds how deeply syn will recurse, before it runs.
//!
//! Brackets nest, and so do runs such as `&&&&x`, `A<A<A<T>>>` and `a.b().c()`. So each token counts as a level, until
//! something ends the run.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

/// The most levels.
pub const LIMIT: usize = 4096;
/// A stack on which [`LIMIT`] levels fit, even in a debug build.
pub const STACK: usize = 256 << 20;

/// The first token that is past the limit, if `tokens` start at `depth`.
pub fn too_deep(tokens: TokenStream, depth: usize) -> Option<Span> {
    let (mut run, mut angles, mut in_pipes) = (0, 0usize, false);
    let mut previous: Option<TokenTree> = None;
    for token in tokens {
        let punct = |token: &TokenTree| match token {
            TokenTree::Punct(punct) => Some((punct.as_char(), punct.spacing())),
            _ => None,
        };
        let before = previous.as_ref().and_then(punct);
        let after_block = matches!(&previous, Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace);
        let starts_item = match &token {
            TokenTree::Ident(word) => word != "else" && word != "as",
            TokenTree::Punct(punct) => punct.as_char() == '#',
            _ => true,
        };
        if (after_block && starts_item) || matches!(before, Some((';', _))) {
            (run, angles, in_pipes) = (0, 0, false);
        }
        match (punct(&token).map(|(mark, _)| mark), &token) {
            // Attributes stand side by side, and each line of a doc comment is one.
            (Some('#'), _) => {}
            (Some('!'), _) if matches!(before, Some(('#', _))) => {}
            (_, TokenTree::Group(group))
                if group.delimiter() == Delimiter::Bracket
                    && matches!(before, Some(('#' | '!', _))) => {}
            (Some(','), _) if angles == 0 && !in_pipes => run = 0,
            (mark, _) => {
                match mark {
                    // `<<` is mostly a shift.
                    Some('<') if before == Some(('<', Spacing::Joint)) => {
                        angles = angles.saturating_sub(1)
                    }
                    Some('<') => angles += 1,
                    Some('>') if before != Some(('-', Spacing::Joint)) => {
                        angles = angles.saturating_sub(1)
                    }
                    Some('|') => in_pipes = !in_pipes,
                    _ => {}
                }
                run += 1;
            }
        }
        if depth + run >= LIMIT {
            return Some(token.span());
        }
        if let TokenTree::Group(group) = &token
            && let Some(span) = too_deep(group.stream(), depth + run.max(1))
        {
            return Some(span);
        }
        previous = Some(token);
    }
    None
}
