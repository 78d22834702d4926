//! Checks the string in which LLVM describes a data layout, such as `e-p:64:64-i64:64-n8:16:32:64`.

/// The first part of `layout` that LLVM would refuse.
pub(super) fn first_fault(layout: &str) -> Option<&str> {
    layout.split('-').find(|part| !layout.is_empty() && check(part).is_none())
}

fn check(part: &str) -> Option<()> {
    if let Some(spaces) = part.strip_prefix("ni") {
        return holds(spaces.strip_prefix(':')?.split(':').all(|space| size(space).is_some()));
    }
    let (letter, rest) = part.split_at_checked(1)?;
    let fields: Vec<&str> = rest.split(':').collect();
    match (letter, &fields[..]) {
        ("e" | "E", [""]) | ("m", ["", "a" | "e" | "l" | "m" | "o" | "w" | "x"]) => Some(()),
        // LLVM no longer reads this one.
        ("s", _) => Some(()),
        ("n", widths) => holds(widths.iter().all(|width| size(width).is_some())),
        ("S", [stack]) => alignment(stack).map(drop),
        ("F", [function]) => alignment(function.strip_prefix(['i', 'n'])?).map(drop),
        ("A" | "G" | "P", [space]) => number(space).map(drop),
        ("i" | "f" | "v", [width, required, preferred @ ..]) => {
            let (width, required) = (size(width)?, alignment(required)?);
            holds(letter != "i" || width != 8 || required == 8)?;
            check_preferred(required, preferred)
        }
        ("a", [width, required, preferred @ ..]) => {
            holds(width.is_empty() || number(width)? == 0)?;
            check_preferred(
                if number(required)? == 0 { 8 } else { alignment(required)? },
                preferred,
            )
        }
        ("p", [space, width, required, rest @ ..]) => {
            let (preferred, index) = rest.split_at(rest.len().min(1));
            check_pointer_space(space)?;
            check_preferred(alignment(required)?, preferred)?;
            match (size(width)?, index) {
                (_, []) => Some(()),
                (width, [index]) => holds(size(index)? <= width),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Flags, a number and a name in parentheses, each of which may be left out.
fn check_pointer_space(space: &str) -> Option<()> {
    let unflagged = space.trim_start_matches(['e', 'u']);
    let digits = match unflagged.split_once('(') {
        Some((digits, name)) => {
            holds(!matches!(name.strip_suffix(')')?, "" | "A" | "G" | "P")).map(|()| digits)?
        }
        None => unflagged,
    };
    let is_default = digits.is_empty() || number(digits)? == 0;
    holds(!is_default || unflagged == space)
}

fn check_preferred(required: u32, preferred: &[&str]) -> Option<()> {
    match preferred {
        [] => Some(()),
        [preferred] => holds(alignment(preferred)? >= required),
        _ => None,
    }
}

fn holds(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// LLVM keeps sizes and address spaces in 24 bits.
fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&number| number < 1 << 24 && !text.starts_with('+'))
}

fn size(text: &str) -> Option<u32> {
    number(text).filter(|&bits| bits != 0)
}

fn alignment(text: &str) -> Option<u32> {
    number(text).filter(|bits| bits.is_power_of_two() && (8..1 << 16).contains(bits))
}
