//! Reads a regular expression.

use super::Node;

const MAX_DEPTH: usize = 100;
const MAX_COUNT: usize = 255;

/// Reads `text`. Neither `.` nor `[^…]` matches the end of a line.
pub(crate) fn parse(text: &str) -> Result<Node, String> {
    let mut reader = Reader(text.as_bytes());
    (reader.choice(0))
        .and_then(|node| if reader.0.is_empty() { Ok(node) } else { Err("a `)` closes nothing") })
        .map_err(|fault| format!("in the regular expression `{text}`, {fault}"))
}

fn set(has: impl Fn(u8) -> bool) -> Node {
    Node::Set(Box::new(std::array::from_fn(|byte| has(byte as u8))))
}

type Read<T> = Result<T, &'static str>;

struct Reader<'t>(&'t [u8]);

impl Reader<'_> {
    fn next(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn eat(&mut self, text: &str) -> bool {
        self.0.strip_prefix(text.as_bytes()).map(|rest| self.0 = rest).is_some()
    }

    fn choice(&mut self, depth: usize) -> Read<Node> {
        if depth > MAX_DEPTH {
            return Err("the groups nest too deeply");
        }
        let mut choices = Vec::new();
        loop {
            let mut parts = Vec::new();
            while !matches!(self.0, [] | [b'|' | b')', ..]) {
                let atom = self.atom(depth)?;
                parts.push(self.repeated(atom)?);
            }
            if parts.is_empty() {
                return Err("an alternative is empty");
            }
            choices.push(Node::Sequence(parts));
            if !self.eat("|") {
                return Ok(Node::Choice(choices));
            }
        }
    }

    fn atom(&mut self, depth: usize) -> Read<Node> {
        if matches!(self.0, [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..]) {
            return Err("a repetition has nothing to repeat");
        }
        Ok(match self.next() {
            Some(b'(') if self.eat(")") => Node::Text(Vec::new()),
            Some(b'(') => {
                let group = self.choice(depth + 1)?;
                self.eat(")").then_some(group).ok_or("a `(` is not closed")?
            }
            Some(b'[') => self.bracket()?,
            Some(b'^') => Node::LineStart,
            Some(b'$') => Node::LineEnd,
            Some(b'.') => set(|byte| byte != b'\n'),
            Some(b'\\') => match self.next().ok_or("a `\\` has nothing to escape")? {
                b'1'..=b'9' => return Err("numbered references are not supported; use a variable"),
                byte => Node::Text(vec![byte]),
            },
            byte => Node::Text(Vec::from_iter(byte)),
        })
    }

    fn repeated(&mut self, atom: Node) -> Read<Node> {
        let (min, max) = match () {
            _ if self.eat("*") => (0, None),
            _ if self.eat("+") => (1, None),
            _ if self.eat("?") => (0, Some(1)),
            _ if matches!(self.0, [b'{', b'0'..=b'9', ..]) => {
                self.next();
                let min = self.count().unwrap_or(0);
                let max = if self.eat(",") { self.count() } else { Some(min) };
                if !self.eat("}") || !(min..=MAX_COUNT).contains(&max.unwrap_or(min)) {
                    return Err("a count must be `{n}`, `{n,}` or `{n,m}`, and at most 255");
                }
                (min, max)
            }
            _ => return Ok(atom),
        };
        match atom {
            Node::LineStart => Err("a `^` cannot be repeated"),
            _ => Ok(Node::Repeat { part: Box::new(atom), min, max }),
        }
    }

    fn count(&mut self) -> Option<usize> {
        let mut count = None::<usize>;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.0 {
            let tens = count.unwrap_or(0).min(MAX_COUNT) * 10;
            (count, self.0) = (Some(tens + usize::from(digit - b'0')), rest);
        }
        count
    }

    /// What follows a `[`. A `\` is an ordinary member here, and so is a `]` that comes first.
    fn bracket(&mut self) -> Read<Node> {
        let (is_negated, mut members, mut is_first) = (self.eat("^"), [false; 256], true);
        while is_first || !self.eat("]") {
            match *self.0 {
                [] => return Err("a `[` is not closed"),
                [b'[', b'.' | b'=', ..] => return Err("`[.` and `[=` are not supported"),
                [b'[', b':', ..] => {
                    let has = self.class()?;
                    (0..=255).for_each(|byte| members[usize::from(byte)] |= has(&byte));
                }
                [b'-', next, ..] if !is_first && next != b']' => {
                    return Err("a `-` that makes no range must come first or last");
                }
                [low, b'-', high, ..] if high != b']' && low != b']' && low != b'-' => {
                    if low > high {
                        return Err("a range runs backwards");
                    }
                    members[usize::from(low)..=usize::from(high)].fill(true);
                    self.0 = &self.0[3..];
                }
                [byte, ..] => (members[usize::from(byte)], self.0) = (true, &self.0[1..]),
            }
            is_first = false;
        }
        members[usize::from(b'\n')] |= is_negated;
        Ok(set(|byte| members[usize::from(byte)] != is_negated))
    }

    fn class(&mut self) -> Read<fn(&u8) -> bool> {
        Ok(match () {
            () if self.eat("[:alnum:]") => u8::is_ascii_alphanumeric,
            () if self.eat("[:alpha:]") => u8::is_ascii_alphabetic,
            () if self.eat("[:blank:]") => |byte| matches!(byte, b' ' | b'\t'),
            () if self.eat("[:cntrl:]") => u8::is_ascii_control,
            () if self.eat("[:digit:]") => u8::is_ascii_digit,
            () if self.eat("[:graph:]") => u8::is_ascii_graphic,
            () if self.eat("[:lower:]") => u8::is_ascii_lowercase,
            () if self.eat("[:print:]") => |byte| matches!(byte, b' '..=b'~'),
            () if self.eat("[:punct:]") => u8::is_ascii_punctuation,
            () if self.eat("[:space:]") => |byte| matches!(byte, b' ' | b'\t'..=b'\r'),
            () if self.eat("[:upper:]") => u8::is_ascii_uppercase,
            () if self.eat("[:xdigit:]") => u8::is_ascii_hexdigit,
            () => return Err("a class of characters is not supported"),
        })
    }
}
