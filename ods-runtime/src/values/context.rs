//! The state that IR shares: dialects, uniqued types and attributes, and diagnostics.

use std::sync::{OnceLock, PoisonError, RwLock};

use foldhash::HashMap;

use crate::define::interface_table::{self, AnyCast, Cast, InterfaceImpl};
use crate::ir::action::ActionHandler;
use crate::values::diagnostic::DiagnosticEngine;
use crate::values::uniquer::Uniquer;
use crate::{Dialect, DialectDef, Name, OpDef, OpKind};

/// Holds the dialects that IR may use, and every type and attribute that it has used.
///
/// Set it up through `&mut`, then share it freely, between threads too.
pub struct Context {
    pub(crate) uniquer: Uniquer,
    pub(crate) diagnostics: DiagnosticEngine,
    pub(crate) action_handler: Option<ActionHandler>,
    dialects: Vec<Registered>,
    attached: HashMap<Subject, Vec<InterfaceImpl>>,
    kinds: boxcar::Vec<OpKind>,
    kinds_by_name: RwLock<HashMap<Name, usize>>,
    allows_unregistered_dialects: bool,
    threading: bool,
}

struct Registered {
    definition: &'static DialectDef,
    /// Filled when the dialect is loaded.
    ops: OnceLock<HashMap<&'static str, &'static OpDef>>,
}

/// What an interface is attached to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Op(&'static str),
    Dialect(&'static str),
    /// A type or attribute, by the address of its definition.
    Definition(usize),
}

impl Subject {
    pub(crate) fn of<T>(definition: &'static T) -> Self {
        Self::Definition(std::ptr::from_ref(definition).addr())
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Context")
            .field("dialects", &self.dialects().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}

impl Context {
    /// A context that knows the `builtin` dialect.
    pub fn new() -> Self {
        let mut ctx = Self {
            uniquer: Uniquer::default(),
            diagnostics: DiagnosticEngine::default(),
            action_handler: None,
            dialects: Vec::new(),
            attached: HashMap::default(),
            kinds: boxcar::Vec::new(),
            kinds_by_name: RwLock::default(),
            allows_unregistered_dialects: false,
            threading: true,
        };
        ctx.register::<crate::builtin::BuiltinDialect>();
        ctx
    }

    /// Makes a dialect, and those it depends on, available. Each is loaded when it is first used.
    ///
    /// # Panics
    /// If another dialect of the same name is registered.
    #[track_caller]
    pub fn register<D: Dialect>(&mut self) -> &mut Self {
        self.register_definition(D::DEFINITION);
        self
    }

    fn register_definition(&mut self, definition: &'static DialectDef) {
        if let Some(known) = self.registered(definition.name) {
            assert!(
                std::ptr::eq(known.definition, definition),
                "two dialects are named `{}`",
                definition.name
            );
            return;
        }
        self.forget_kinds();
        self.dialects.push(Registered { definition, ops: OnceLock::new() });
        definition.depends.iter().for_each(|dependency| self.register_definition(dependency()));
        if let Some(setup) = definition.setup {
            setup(self);
        }
    }

    /// No IR can exist while the context is borrowed mutably, so kinds can simply be made anew.
    fn forget_kinds(&mut self) {
        self.kinds.clear();
        self.kinds_by_name = RwLock::default();
    }

    /// Whether ops, types and attributes of dialects that are not registered are carried along instead of refused.
    pub fn allow_unregistered_dialects(&mut self, allow: bool) -> &mut Self {
        self.allows_unregistered_dialects = allow;
        self
    }

    /// What [`Context::allow_unregistered_dialects`] set. At first it is off.
    pub fn allows_unregistered_dialects(&self) -> bool {
        self.allows_unregistered_dialects
    }

    /// Whether large modules are verified, transformed and printed on several threads. The results are the same.
    pub fn enable_threading(&mut self, enable: bool) -> &mut Self {
        self.threading = enable;
        self
    }

    /// What [`Context::enable_threading`] set. At first it is on.
    pub fn is_threading_enabled(&self) -> bool {
        self.threading
    }

    /// The registered dialects.
    pub fn dialects(&self) -> impl Iterator<Item = &'static DialectDef> {
        self.dialects.iter().map(|dialect| dialect.definition)
    }

    /// The dialects that have been used so far, and those they depend on.
    pub fn loaded_dialects(&self) -> impl Iterator<Item = &'static DialectDef> {
        self.dialects
            .iter()
            .filter(|dialect| dialect.ops.get().is_some())
            .map(|dialect| dialect.definition)
    }

    /// Loads the registered dialect called `name`, with those it depends on.
    pub fn load_dialect(&self, name: &str) -> Option<&'static DialectDef> {
        let dialect = self.registered(name)?;
        self.load(dialect);
        Some(dialect.definition)
    }

    fn registered(&self, name: &str) -> Option<&Registered> {
        self.dialects.iter().find(|dialect| dialect.definition.name == name)
    }

    fn load<'a>(&self, dialect: &'a Registered) -> &'a HashMap<&'static str, &'static OpDef> {
        if let Some(ops) = dialect.ops.get() {
            return ops;
        }
        let ops = dialect
            .ops
            .get_or_init(|| dialect.definition.ops.iter().map(|op| (op.name, *op)).collect());
        // After the dialect counts as loaded, so that dialects may depend on each other.
        for dependency in dialect.definition.depends {
            self.load_dialect(dependency().name);
        }
        ops
    }

    /// The kind of the ops called `name`, whether or not a dialect declares them.
    pub fn op_kind(&self, name: &str) -> &OpKind {
        self.op_kind_named(Name::new(self, name))
    }

    pub(crate) fn op_kind_named(&self, name: Name) -> &OpKind {
        if let Some(&index) =
            self.kinds_by_name.read().unwrap_or_else(PoisonError::into_inner).get(&name)
        {
            return &self.kinds[index];
        }
        let text = name.as_str(self);
        let dialect = text.split_once('.').and_then(|(prefix, _)| self.registered(prefix));
        let definition = dialect.and_then(|dialect| self.load(dialect).get(text).copied());
        // Made outside the lock: default values run the user's code.
        let kind = OpKind::new(self, name, dialect.map(|dialect| dialect.definition), definition);
        let mut by_name = self.kinds_by_name.write().unwrap_or_else(PoisonError::into_inner);
        &self.kinds[*by_name.entry(name).or_insert_with(|| self.kinds.push(kind))]
    }

    pub(crate) fn attach(&mut self, subject: Subject, cast: &'static dyn AnyCast) {
        self.forget_kinds();
        // The newest comes first, and so wins.
        self.attached.entry(subject).or_default().insert(0, InterfaceImpl(cast));
    }

    pub(crate) fn attached(&self, subject: Subject) -> &[InterfaceImpl] {
        self.attached.get(&subject).map_or(&[], Vec::as_slice)
    }

    /// The implementation of `I` for `subject`: one that was attached, or else one of those it `declared`.
    pub(crate) fn find_interface<I: ?Sized + 'static>(
        &self,
        subject: Subject,
        declared: &[InterfaceImpl],
    ) -> Option<&'static Cast<I>> {
        interface_table::find(self.attached(subject)).or_else(|| interface_table::find(declared))
    }
}
