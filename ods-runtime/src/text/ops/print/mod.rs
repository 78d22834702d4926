//! Writes ops as text.

mod format;
mod forward;
mod generic;
mod names;
mod naming;
mod options;
mod region;
mod spellings;
mod stencil;
mod survey;

use std::io::{self, Write};
use std::sync::Mutex;

pub use format::FormatPrinter;
pub use names::Namer;
use naming::Naming;
pub use options::PrintOptions;
pub use region::RegionStyle;
pub(crate) use region::survives;
use stencil::Filling;
use survey::{Involvement, Survey};

use crate::define::op::Role;
use crate::define::traits::IsolatedFromAbove;
use crate::text::{Key, append_prefix};
use crate::values::uniquer::lock;
use crate::{AffineExpr, Attribute, Block, Ir, Location, Name, OpDef, OpId, Printer, Value};

/// How much text is gathered before it is written out: writes are few, and the whole text is never held.
const CHUNK: usize = 1 << 16;

/// Writes the parts of an op: values, regions and successors. Hand-written syntax and custom directives get one.
///
/// It dereferences to the [`Printer`] of text, types and attributes. Nothing is spaced for you.
pub struct OpPrinter<'a, 'c> {
    text: Printer<'c>,
    ir: &'a Ir<'c>,
    names: Naming<'a>,
    options: PrintOptions,
    op: OpId,
    indent: usize,
    default_dialect: &'static str,
    may_fork: bool,
    /// While aliases are collected, it tells which ops can add any.
    survey: Option<Box<Survey<'c>>>,
    stencils: stencil::TextStencils,
    sink: Option<&'a mut dyn Write>,
    failure: Option<io::Error>,
}

/// What a printer needs to go on from where another stands.
#[derive(Clone, Copy)]
struct Place<'a, 'c> {
    ir: &'a Ir<'c>,
    options: PrintOptions,
    op: OpId,
    indent: usize,
    default_dialect: &'static str,
}

/// How an op is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Generic,
    Custom,
    /// Custom, and without the name of its dialect.
    Short,
}

impl<'c> std::ops::Deref for OpPrinter<'_, 'c> {
    type Target = Printer<'c>;

    #[inline]
    fn deref(&self) -> &Printer<'c> {
        &self.text
    }
}

impl std::ops::DerefMut for OpPrinter<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.text
    }
}

impl std::fmt::Debug for OpPrinter<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OpPrinter").field("op", &self.op).finish_non_exhaustive()
    }
}

impl OpId {
    /// The op as MLIR text.
    #[track_caller]
    pub fn print(self, ir: &Ir) -> String {
        self.print_with(ir, PrintOptions::new())
    }

    /// The op as MLIR text, printed as `options` say.
    #[track_caller]
    pub fn print_with(self, ir: &Ir, options: PrintOptions) -> String {
        let mut bytes = Vec::new();
        self.write(ir, options, &mut bytes).expect("writing to a vector cannot fail");
        String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }

    /// Streams the op's text into `sink`, which needs no buffer of its own.
    ///
    /// # Errors
    /// If `sink` fails.
    #[track_caller]
    pub fn write(self, ir: &Ir, options: PrintOptions, mut sink: impl Write) -> io::Result<()> {
        // An erased op panics here, at the caller's line.
        self.kind(ir);
        self.stream(ir, options, &mut sink)
    }

    fn stream(self, ir: &Ir, mut options: PrintOptions, sink: &mut dyn Write) -> io::Result<()> {
        let outer = || std::iter::once(self).chain(self.ancestors(ir));
        let scope = outer()
            .find(|op| op.has_trait::<IsolatedFromAbove>(ir))
            .or_else(|| outer().last())
            .unwrap_or(self);
        options.generic |= !options.generic
            && !options.assume_verified
            && crate::verify::verify(scope, ir).is_err();
        let is_file = self.parent_op(ir).is_none() && !options.local_scope;
        // With locations, every op has an alias.
        let surveys = is_file && !options.locations && ir.ctx().may_need_aliases();
        let mut survey = surveys.then(|| Box::new(Survey::new(ir)));
        let (mut namer, may_be_late) =
            (Namer::new(ir, options.generic), scope == self && !options.generic);
        let names = Naming::new(&mut namer, (ir, scope), may_be_late, survey.as_deref_mut());
        let text = Printer::abridging(ir.ctx(), options.abridgement);
        let mut printer = OpPrinter::new(
            text,
            names,
            Place { ir, options, op: self, indent: 0, default_dialect: "builtin" },
        );
        (printer.may_fork, printer.survey) = (crate::ir::parallel::pays_off(ir), survey);
        printer.sink = Some(sink);
        printer.text.streams = true;
        if is_file {
            printer.file(self);
        } else {
            printer.whole(self);
        }
        printer.flush();
        printer.failure.map_or(Ok(()), Err)
    }
}

impl<'a, 'c> OpPrinter<'a, 'c> {
    /// A printer that gathers its text, on one thread.
    fn new(text: Printer<'c>, names: Naming<'a>, place: Place<'a, 'c>) -> Self {
        let Place { ir, options, op, indent, default_dialect } = place;
        Self {
            text,
            ir,
            names,
            options,
            op,
            indent,
            default_dialect,
            may_fork: false,
            survey: None,
            stencils: Default::default(),
            sink: None,
            failure: None,
        }
    }

    fn place(&self) -> Place<'a, 'c> {
        let Self { ir, options, op, indent, default_dialect, .. } = *self;
        Place { ir, options, op, indent, default_dialect }
    }

    /// The IR that is being printed.
    #[inline]
    pub fn ir(&self) -> &'a Ir<'c> {
        self.stencils.has_looked_around.set(true);
        self.ir
    }

    /// The op that is being printed.
    pub fn op(&self) -> OpId {
        self.stencils.has_looked_around.set(true);
        self.op
    }

    fn file(&mut self, op: OpId) {
        if self.options.locations || self.ctx().may_need_aliases() {
            self.begin_collecting();
            self.whole(op);
            (self.survey, self.stencils) = Default::default();
            self.end_collecting();
        }
        self.leading_aliases();
        self.whole(op);
        self.text("\n");
        self.deferred_aliases();
        self.resources();
    }

    #[inline(never)]
    fn whole(&mut self, op: OpId) {
        self.statement(op);
    }

    #[inline(never)]
    fn flush(&mut self) {
        let Some(sink) = &mut self.sink else { return };
        if self.failure.is_none() && !self.text.is_collecting() {
            self.failure = self.text.drain_into(*sink).err();
        } else {
            self.text.discard();
        }
    }

    /// Prints an op with its results and its location.
    #[inline(always)]
    fn statement(&mut self, op: OpId) {
        match self.survey.as_ref().map(|survey| survey.involvement(op)) {
            Some(Involvement::None) => return,
            Some(Involvement::Inside) if let Some(body) = survey::body_in_full(op, self.ir) => {
                return self.region(body, RegionStyle::WITHOUT_ARGUMENTS);
            }
            _ => {}
        }
        self.ir.fetch_ahead(op);
        let ir = self.ir;
        // MLIR numbers the alias of an op's location before those inside the op.
        if self.options.locations && self.is_collecting() {
            self.location(op.location(ir));
        }
        if !op.is_flat(ir) && !self.is_collecting() {
            self.names.prepare(ir, op);
        }
        self.names.print_results(&mut self.text, ir, op);
        self.custom_or_generic(op);
        if self.options.locations && !self.is_collecting() {
            self.text(" ");
            self.location(op.location(ir));
        }
        if self.text.out.len() >= CHUNK || self.text.has_gaps() {
            self.flush();
        }
    }

    /// Prints an op from a region of the current one in the middle of a line, without the names of its results and
    /// without its location. `vector.mask` shows the op that it masks in this way.
    pub fn embedded_op(&mut self, op: OpId) {
        self.stencils.recording = None;
        if self.options.locations && self.is_collecting() {
            let location = op.location(self.ir);
            self.location(location);
        }
        self.custom_or_generic(op);
    }

    #[inline(always)]
    fn custom_or_generic(&mut self, op: OpId) {
        let (ir, kind) = (self.ir, op.kind(self.ir));
        let custom = kind
            .definition()
            .filter(|definition| !self.options.generic && has_custom_form(op, ir, definition));
        let is_default = |(dialect, _): (&str, &str)| {
            Key(dialect.as_bytes()) == Key(self.default_dialect.as_bytes())
        };
        let form = match custom {
            None => Form::Generic,
            Some(_) if kind.short_name.is_some_and(is_default) => Form::Short,
            Some(_) => Form::Custom,
        };
        // A printer of the user's, and a function for the length of a subgroup, may depend on anything.
        let is_declared =
            |definition: &OpDef| definition.print_format.is_some() && !kind.has_length_hook;
        if custom.is_none_or(is_declared) {
            self.by_stencil(op, form);
        } else {
            self.in_form(op, form);
        }
    }

    /// Prints `op` in `form` if it fits that, and returns whether it has used a custom one.
    #[inline(never)]
    fn in_form(&mut self, op: OpId, form: Form) -> bool {
        let kind = op.kind(self.ir);
        let outer = (std::mem::replace(&mut self.op, op), self.default_dialect);
        let fits =
            |definition: &&OpDef| definition.format_fits.is_none_or(|fits| fits(op, self.ir));
        let custom = kind.definition().filter(|_| form != Form::Generic).filter(fits);
        match custom {
            Some(definition) => {
                let short = kind.short_name.filter(|_| form == Form::Short);
                self.text(short.map_or(definition.name, |(_, short)| short));
                self.default_dialect = definition.default_dialect;
                match (definition.print_format, definition.print) {
                    (Some(print), _) => print(&mut FormatPrinter::new(self, op, definition)),
                    (None, print) => print.into_iter().for_each(|print| print(op, self)),
                }
            }
            None => {
                self.default_dialect = "";
                self.generic(op);
            }
        }
        (self.op, self.default_dialect) = outer;
        custom.is_some()
    }

    /// Starts a new line, indented like the op.
    #[inline]
    pub fn newline(&mut self) {
        self.text.out.push(b'\n');
        self.indentation();
    }

    #[inline]
    fn indentation(&mut self) {
        match self.indent {
            indent @ ..=32 => append_prefix(&mut self.text.out, &[b' '; 32], indent),
            indent => self.text.out.extend(std::iter::repeat_n(b' ', indent)),
        }
    }

    /// Runs `body` with new lines indented one level more.
    pub fn indented(&mut self, body: impl FnOnce(&mut Self)) {
        self.indent += 2;
        body(self);
        self.indent -= 2;
    }

    /// Prints each item, with `, ` between them.
    #[inline]
    pub fn comma_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
    }

    /// Prints the name of a value.
    #[inline]
    pub fn value(&mut self, value: Value) {
        let start = self.text.out.len();
        self.names.print_value(&mut self.text, value);
        self.note_hole(start, Filling::Value(value));
    }

    #[inline]
    fn note_hole(&mut self, start: usize, filling: Filling) {
        if let Some(recording) = &mut self.stencils.recording {
            recording.add_hole(&self.text, start, filling);
        }
    }

    /// Prints `%a, %b, …`.
    #[inline]
    pub fn values(&mut self, values: &[Value]) {
        self.comma_separated(values, |printer, value| printer.value(*value));
    }

    /// Prints an affine expression with values for its dimensions and symbols: `%i + symbol(%n)`.
    ///
    /// # Panics
    /// If it uses one for which there is no value.
    pub fn affine_expr_of_values(&mut self, expr: AffineExpr, dims: &[Value], symbols: &[Value]) {
        let (names, recording) = (&*self.names, self.stencils.recording.as_mut().map(Mutex::new));
        self.text.affine_expr_with(expr, &|printer, is_symbol, position| {
            let (values, open, close) =
                if is_symbol { (symbols, "symbol(", ")") } else { (dims, "", "") };
            printer.text(open);
            let (start, value) = (printer.out.len(), values[position as usize]);
            names.print_value(printer, value);
            if let Some(recording) = &recording {
                lock(recording).add_hole(printer, start, Filling::Value(value));
            }
            printer.text(close);
        });
    }

    /// Prints the types of `values`, with `, ` between them.
    #[inline]
    pub fn types_of(&mut self, values: &[Value]) {
        self.comma_separated(values, |printer, value| printer.text.ty(value.ty(printer.ir)));
    }

    /// Prints `(types of inputs) -> types of results`.
    #[inline]
    pub fn signature_of(&mut self, inputs: &[Value], results: &[Value]) {
        let ir = self.ir;
        self.text.signature(
            inputs.iter().map(|value| value.ty(ir)),
            results.iter().map(|value| value.ty(ir)),
        );
    }

    /// Prints the label of a block.
    pub fn successor(&mut self, block: Block) {
        let start = self.text.out.len();
        self.names.print_block(&mut self.text, block);
        self.note_hole(start, Filling::Successor(block));
    }

    /// Prints `^label(%a, %b : type, type)`, without the parentheses if there are no operands.
    pub fn successor_with_operands(&mut self, block: Block, operands: &[Value]) {
        self.successor(block);
        if !operands.is_empty() {
            self.text("(");
            self.values(operands);
            self.text(" : ");
            self.types_of(operands);
            self.text(")");
        }
    }

    /// Prints `%name: type {attrs}` for an argument of a region, with its location if those are shown.
    pub fn typed_argument(&mut self, argument: Value, attrs: Attribute) {
        self.value(argument);
        self.text(": ");
        self.text.ty(argument.ty(self.ir));
        // MLIR makes no aliases for these attributes.
        if !self.is_collecting() {
            self.optional_dictionary(attrs);
        }
        self.argument_location(argument.location(self.ir));
    }

    /// Prints `%name` for an argument of a region, with its location if those are shown.
    pub fn argument(&mut self, argument: Value) {
        self.value(argument);
        self.argument_location(argument.location(self.ir));
    }

    fn argument_location(&mut self, location: Location) {
        if self.options.locations {
            self.stencils.has_looked_around.set(true);
            self.text(" ");
            self.text.argument_location(location);
        }
    }

    /// Prints a space and a dictionary attribute, unless it is empty.
    pub fn optional_dictionary(&mut self, dictionary: Attribute) {
        if dictionary != Attribute::EMPTY_DICTIONARY {
            let entries = dictionary.as_dictionary(self.ir.ctx()).unwrap_or_default();
            self.entries(" {", entries.iter().copied(), "}");
        }
    }

    /// Prints ` {…}` with the op's attributes, without those that are `elided` and its segment sizes.
    pub fn attr_dict(&mut self, elided: &[&str]) {
        self.dictionary_without(" {", elided);
    }

    /// Like [`OpPrinter::attr_dict`], after the keyword `attributes`.
    pub fn attr_dict_with_keyword(&mut self, elided: &[&str]) {
        self.dictionary_without(" attributes {", elided);
    }

    #[inline]
    fn dictionary_without(&mut self, open: &str, elided: &[&str]) {
        let (ir, op) = (self.ir, self.op);
        let attrs = op.definition(ir).map_or(&[][..], |definition| definition.attrs);
        let is_sizes =
            |name| name == Role::Operand.sizes_name() || name == Role::Result.sizes_name();
        let shown = |slot: usize| {
            !attrs[slot].is_property
                && !is_sizes(attrs[slot].name)
                && !elided
                    .iter()
                    .any(|name| Key(name.as_bytes()) == Key(attrs[slot].name.as_bytes()))
        };
        let discardable = op
            .discardable_attrs(ir)
            .iter()
            .filter(|(name, _)| !elided.contains(&name.as_str(ir.ctx())));
        self.entries(open, merged(ir, op, shown, discardable.copied()), "}");
    }

    #[inline]
    fn entries(
        &mut self,
        open: &str,
        entries: impl Iterator<Item = (Name, Attribute)>,
        close: &str,
    ) {
        let mut any = false;
        for (name, value) in entries {
            if std::mem::replace(&mut any, true) {
                self.text(", ")
            } else {
                self.text(open)
            }
            self.named_attribute(name, value);
        }
        if any {
            self.text(close);
        }
    }
}

#[inline]
fn has_custom_form(op: OpId, ir: &Ir, definition: &OpDef) -> bool {
    (definition.print_format.is_some() || definition.print.is_some())
        && definition.unwritten.is_none()
        && definition.can_print.is_none_or(|fits| fits(op, ir))
}

/// The slots of `op` that are `shown` together with `discardable`, sorted by name.
#[inline]
fn merged<'i>(
    ir: &'i Ir,
    op: OpId,
    shown: impl Fn(usize) -> bool + 'i,
    discardable: impl Iterator<Item = (Name, Attribute)> + 'i,
) -> impl Iterator<Item = (Name, Attribute)> + 'i {
    let (ctx, kind, slots) = (ir.ctx(), op.kind(ir), op.slots(ir));
    let inherent = kind.slots_by_name.iter().filter_map(move |&slot| {
        Some((kind.slots[slot].name, slots[slot].filter(|_| shown(slot))?))
    });
    let (mut inherent, mut discardable) = (inherent.peekable(), discardable.peekable());
    std::iter::from_fn(move || match (inherent.peek(), discardable.peek()) {
        (Some((a, _)), Some((b, _))) if b.as_bytes(ctx) < a.as_bytes(ctx) => discardable.next(),
        (Some(_), _) => inherent.next(),
        (None, _) => discardable.next(),
    })
}
