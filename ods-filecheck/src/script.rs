//! Reads the `RUN` lines of a file: the little of a shell's language that tests need.

use std::iter::Peekable;
use std::str::Chars;

/// What `%s`, `%S` and `%t` stand for.
pub(crate) struct Paths {
    pub(crate) file: String,
    pub(crate) folder: String,
    pub(crate) temporary: String,
}

/// A `RUN` line, with those that continue it.
pub(crate) struct Line {
    pub(crate) number: usize,
    pub(crate) text: String,
}

pub(crate) enum Redirection {
    /// `<`.
    Input(String),
    /// `>` and `2>`, or with `appends`, `>>` and `2>>`. Stream 0 is the output, and 1 the messages.
    File { stream: usize, path: String, appends: bool },
    /// `2>&1`.
    MessagesToOutput,
}

#[derive(Default)]
pub(crate) struct Command {
    pub(crate) words: Vec<String>,
    pub(crate) redirections: Vec<Redirection>,
    /// Whether a `|` follows.
    pub(crate) is_piped: bool,
}

/// The `RUN` lines of `text`, or a line's number and its fault.
pub(crate) fn lines(text: &str) -> Result<Vec<Line>, (usize, String)> {
    let (mut lines, mut open) = (Vec::new(), None);
    for (number, line) in (1..).zip(text.lines()) {
        let Some((_, command)) = line.split_once("RUN:") else {
            let comment = line.trim_start().strip_prefix("//").unwrap_or_default().trim_start();
            if comment.trim_end() == "END." {
                break;
            } else if let Some((
                word @ ("REQUIRES" | "UNSUPPORTED" | "XFAIL" | "DEFINE" | "REDEFINE"),
                _,
            )) = comment.split_once(':')
            {
                return Err((number, format!("`{word}:` is not supported")));
            }
            continue;
        };
        let (mut whole, command) =
            (open.take().unwrap_or(Line { number, text: String::new() }), command.trim());
        whole.text += command.strip_suffix('\\').unwrap_or(command);
        match command.ends_with('\\') {
            true => open = Some(Line { text: whole.text.trim_end().to_owned() + " ", ..whole }),
            false => lines.push(whole),
        }
    }
    match open {
        Some(line) => Err((line.number, "no `RUN:` line continues this one".into())),
        None if lines.is_empty() => Err((1, "the file has no `RUN:` line".into())),
        None => Ok(lines),
    }
}

/// The commands of `line`. All of them must succeed, whether `|` or `&&` is between them.
pub(crate) fn commands(line: &Line, paths: &Paths) -> Result<Vec<Command>, String> {
    let mut reader = Reader { chars: line.text.chars().peekable(), paths };
    let (mut commands, mut command) = (Vec::new(), Command::default());
    loop {
        reader.skip_blanks();
        let redirection = if reader.eat("2>&1") {
            Redirection::MessagesToOutput
        } else if reader.eat("<") {
            Redirection::Input(reader.word()?)
        } else if let Some(stream) = [">", "1>", "2>"].into_iter().find(|it| reader.eat(it)) {
            let (stream, appends) = (usize::from(stream == "2>"), reader.eat(">"));
            Redirection::File { stream, appends, path: reader.word()? }
        } else if reader.eat("||") {
            return Err("`||` is not supported".into());
        } else {
            let is_last = reader.chars.peek().is_none();
            command.is_piped = reader.eat("|");
            if !is_last && !command.is_piped && !reader.eat("&&") {
                command.words.push(reader.word()?);
                continue;
            } else if command.words.is_empty() {
                return Err("a command is missing".into());
            }
            commands.push(std::mem::take(&mut command));
            if is_last {
                return Ok(commands);
            }
            continue;
        };
        command.redirections.push(redirection);
    }
}

struct Reader<'t> {
    chars: Peekable<Chars<'t>>,
    paths: &'t Paths,
}

impl Reader<'_> {
    fn skip_blanks(&mut self) {
        while self.chars.next_if(|c| c.is_whitespace()).is_some() {}
    }

    fn eat(&mut self, text: &str) -> bool {
        let mut rest = self.chars.clone();
        text.chars().all(|c| rest.next() == Some(c)).then(|| self.chars = rest).is_some()
    }

    /// A path is put in as it is, so it may hold blanks and quotes.
    fn word(&mut self) -> Result<String, String> {
        self.skip_blanks();
        let is_operator = |c: &char| "|&<>;".contains(*c);
        match self.chars.peek() {
            None => return Err("the name of a file is missing".into()),
            Some(c) if is_operator(c) => return Err(format!("`{c}` is not supported here")),
            Some(_) => {}
        }
        let (mut word, mut quote) = (String::new(), None);
        while let Some(c) =
            self.chars.next_if(|c| quote.is_some() || !(c.is_whitespace() || is_operator(c)))
        {
            match (c, quote) {
                ('%', _) if self.eat("%") => word.push('%'),
                ('%', _) if self.eat("s") => word += &self.paths.file,
                ('%', _) if self.eat("S") || self.eat("p") => word += &self.paths.folder,
                ('%', _) if self.eat("t") => word += &self.paths.temporary,
                ('%', _) if self.eat("T") || self.eat("{") || self.eat("(") => {
                    return Err("the only substitutions are `%s`, `%S`, `%p`, `%t` and `%%`".into());
                }
                ('\'' | '"', None) => quote = Some(c),
                _ if quote == Some(c) => quote = None,
                ('\\', None) => word.extend(self.chars.next()),
                ('\\', Some('"')) => {
                    word.push(self.chars.next_if(|c| matches!(c, '"' | '\\')).unwrap_or(c));
                }
                _ => word.push(c),
            }
        }
        quote.map_or(Ok(word), |quote| Err(format!("a `{quote}` is not closed")))
    }
}
