//! Passes by name, and pipelines from their text.

use unicode_width::UnicodeWidthStr;

use super::{
    Canonicalize, ControlFlowSink, Cse, Inline, LoopInvariantCodeMotion, Pass, PassManager,
    PassOptions, Sccp, SymbolDce,
};
use crate::support::wording;
use crate::{Error, Result};

const MAX_NESTING: usize = 64;

type Factory = Box<dyn Fn(&mut PassOptions) -> Result<Box<dyn Pass>> + Send + Sync>;

/// The passes that a pipeline's text or a driver's flags can name.
pub struct PassRegistry {
    entries: Vec<(&'static str, &'static str, Factory)>,
}

impl std::fmt::Debug for PassRegistry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.passes()).finish()
    }
}

impl Default for PassRegistry {
    fn default() -> Self {
        Self::new()
    }
}

impl PassRegistry {
    /// A registry with the passes of this module, under the names that `mlir-opt` has for them.
    pub fn new() -> Self {
        let mut registry = Self { entries: Vec::new() };
        registry.register(
            "canonicalize",
            "Fold ops, apply their patterns and remove dead code",
            Canonicalize::from_options,
        );
        registry.register(
            "control-flow-sink",
            "Move ops into the conditional regions that use them",
            |_| Ok(ControlFlowSink),
        );
        registry.register("cse", "Merge equal ops", |_| Ok(Cse));
        registry.register(
            "inline",
            "Inline calls and remove dead private functions",
            Inline::from_options,
        );
        registry.register(
            "loop-invariant-code-motion",
            "Move ops that give the same in every round out of loops",
            |_| Ok(LoopInvariantCodeMotion),
        );
        registry.register(
            "sccp",
            "Propagate constants through branches, regions and calls",
            |_| Ok(Sccp),
        );
        registry.register(
            "reconcile-unrealized-casts",
            "Remove the unrealized casts that undo each other",
            |_| Ok(super::ReconcileUnrealizedCasts),
        );
        registry.register("symbol-dce", "Remove dead private symbols", |_| Ok(SymbolDce));
        registry
    }

    /// Adds a pass, or replaces one of that name. `make` builds it from its options.
    pub fn register<P: Pass + 'static>(
        &mut self,
        name: &'static str,
        about: &'static str,
        make: impl Fn(&mut PassOptions) -> Result<P> + Send + Sync + 'static,
    ) {
        self.entries.retain(|(other, ..)| *other != name);
        self.entries.push((name, about, Box::new(move |options| Ok(Box::new(make(options)?)))));
    }

    /// The name and the description of each pass.
    pub fn passes(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.entries.iter().map(|(name, about, _)| (*name, *about))
    }

    /// Builds the pass `name` from options such as `max-iterations=3`.
    ///
    /// # Errors
    /// If there is no such pass, or it refuses the options.
    pub fn make(&self, name: &str, options: &str) -> Result<Box<dyn Pass>> {
        let Some((.., make)) = self.entries.iter().find(|(other, ..)| *other == name) else {
            return Err(Error::message(format!(
                "unknown pass '{name}'{}",
                wording::suggestion(name, self.passes().map(|(name, _)| name))
            )));
        };
        let mut options = PassOptions::parse(name, options);
        let pass = make(&mut options)?;
        options.finish().map(|()| pass)
    }

    /// Builds a pipeline such as `builtin.module(inline, func.func(canonicalize{max-iterations=3}, cse))`.
    ///
    /// # Errors
    /// If the text is malformed, or names an unknown pass or option.
    pub fn pipeline(&self, text: &str) -> Result<PassManager> {
        let mut reader = Reader { registry: self, text, rest: text };
        let anchor = reader.name();
        if anchor.is_empty() || !reader.eat('(') {
            return Err(
                reader.expected("the op that the pipeline runs on, as in `builtin.module(…)`")
            );
        }
        let pipeline = reader.pipeline(anchor, 0)?;
        if reader.rest.trim().is_empty() {
            Ok(pipeline)
        } else {
            Err(reader.expected("the end of the pipeline"))
        }
    }
}

struct Reader<'a> {
    registry: &'a PassRegistry,
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn name(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        let name;
        (name, self.rest) = rest.split_at(
            rest.find(|c: char| c.is_whitespace() || "(){},".contains(c)).unwrap_or(rest.len()),
        );
        name
    }

    fn eat(&mut self, sign: char) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn expected(&self, what: &str) -> Error {
        let before = &self.text[..self.text.len() - self.rest.trim_start().len()];
        let column = before.replace(['\n', '\t'], " ").width();
        Error::message(format!(
            "in the pipeline, expected {what}\n{}\n{:column$}^",
            self.text.replace(['\n', '\t'], " "),
            ""
        ))
    }

    /// Reads up to and including the closing parenthesis.
    fn pipeline(&mut self, anchor: &str, depth: usize) -> Result<PassManager> {
        let mut pipeline =
            if anchor == "any" { PassManager::new() } else { PassManager::on(anchor) };
        let mut more = !self.eat(')');
        while more {
            let name = self.name();
            if name.is_empty() {
                return Err(self.expected("the name of a pass or an op"));
            }
            pipeline = if !self.eat('(') {
                pipeline.pass(self.registry.make(name, self.options()?)?)
            } else if depth < MAX_NESTING {
                pipeline.nest(self.pipeline(name, depth + 1)?)
            } else {
                return Err(self.expected(&format!("at most {MAX_NESTING} levels of nesting")));
            };
            more = self.eat(',');
            if !more && !self.eat(')') {
                return Err(self.expected("`,` or `)`"));
            }
        }
        Ok(pipeline)
    }

    /// Reads `{…}` if it comes next, and returns what is inside.
    fn options(&mut self) -> Result<&'a str> {
        if !self.eat('{') {
            return Ok("");
        }
        let mut depth = 1;
        let end = self.rest.find(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        });
        let (options, rest) =
            self.rest.split_at(end.ok_or_else(|| self.expected("options that end in `}`"))?);
        self.rest = &rest[1..];
        Ok(options)
    }
}
