//! Finds brackets that do not pair up in the format of a type or an attribute, whose end is found by them alone.

use crate::checked::{Element, ElementKind, Format};
use crate::diagnostic::{Code, Diagnostic};

const PAIRS: [(&str, &str); 4] = [("<", ">"), ("(", ")"), ("[", "]"), ("{", "}")];

pub(super) fn find(format: &Format) -> Option<Diagnostic> {
    // A custom directive may print the other half.
    let mut has_custom = false;
    format.walk(|element| has_custom |= matches!(element.kind, ElementKind::Custom(_)));
    if has_custom {
        return None;
    }
    let mut open = Vec::new();
    let odd = pair_up(&format.elements, &mut open).err().or(open.pop())?;
    let message = format!("this `{}` does not always have its partner", odd.literal()?);
    let diagnostic = Diagnostic::new(Code::Unbalanced, message)
        .at(odd.span)
        .note("a parser finds the end of a type or an attribute by pairing its brackets");
    Some(diagnostic.help("close each bracket with one of its own kind, in the same branch"))
}

/// Fails with the first bracket that has no partner.
fn pair_up<'a>(elements: &'a [Element], open: &mut Vec<&'a Element>) -> Result<(), &'a Element> {
    for element in elements {
        let literal = element.literal().unwrap_or_default();
        if let ElementKind::Group(group) = &element.kind {
            let mut other = open.clone();
            pair_up(&group.then, open)?;
            pair_up(&group.otherwise, &mut other)?;
            let same =
                open.iter().zip(&other).take_while(|(a, b)| a.literal() == b.literal()).count();
            open.get(same).or(other.get(same)).map_or(Ok(()), |&odd| Err(odd))?;
        } else if PAIRS.iter().any(|pair| pair.0 == literal) {
            open.push(element);
        } else if let Some(&(opener, _)) = PAIRS.iter().find(|pair| pair.1 == literal) {
            open.pop_if(|last| last.literal() == Some(opener)).ok_or(element)?;
        }
    }
    Ok(())
}
