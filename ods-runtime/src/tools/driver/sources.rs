//! The lines that diagnostics quote: those of the input, and of other files that locations name.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;

use foldhash::HashMap;

use crate::values::diagnostic::Palette;
use crate::{Context, Diagnostic, Source};

/// How many bytes of other files are read, in all. A location may name any file.
const MOST_READ: u64 = 256 << 20;

/// Reads each file, and finds its lines, when it is first quoted.
pub(super) struct Sources<'a> {
    input: Source<'a>,
    files: HashMap<String, Option<Lines<'a>>>,
    left_to_read: u64,
    palette: Palette,
}

struct Lines<'a> {
    text: Cow<'a, [u8]>,
    starts: Vec<usize>,
}

impl<'a> Sources<'a> {
    pub(super) fn new(input: Source<'a>, palette: Palette) -> Self {
        Self { input, files: HashMap::default(), left_to_read: MOST_READ, palette }
    }

    pub(super) fn render(&mut self, ctx: &Context, diagnostic: &Diagnostic) -> String {
        diagnostic.render_with(ctx, self.palette, &mut |file, line, quote| {
            self.line(file, line).into_iter().for_each(quote);
        })
    }

    fn line(&mut self, file: &str, number: u32) -> Option<&[u8]> {
        if !self.files.contains_key(file) {
            let lines =
                self.read(file).filter(|text| !super::bytecode::is_bytecode(text)).map(|text| {
                    let ends = memchr::memchr2_iter(b'\n', b'\r', &text);
                    let later =
                        ends.filter(|&at| crate::text::ends_line(&text, at)).map(|at| at + 1);
                    Lines { starts: std::iter::once(0).chain(later).collect(), text }
                });
            self.files.insert(file.into(), lines);
        }
        let (Lines { text, starts }, index) =
            (self.files.get(file)?.as_ref()?, number.checked_sub(1)? as usize);
        let line = &text[*starts.get(index)?..starts.get(index + 1).map_or(text.len(), |end| *end)];
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    }

    fn read(&mut self, file: &str) -> Option<Cow<'a, [u8]>> {
        if file == self.input.name {
            return Some(self.input.text.into());
        }
        // Opening a pipe may block, and a device may never end.
        let size = std::fs::metadata(file).ok().filter(|metadata| metadata.is_file())?.len();
        self.left_to_read = self.left_to_read.checked_sub(size).filter(|_| size > 0)?;
        let mut text = Vec::new();
        File::open(file).ok()?.take(size).read_to_end(&mut text).ok()?;
        Some(text.into())
    }
}
