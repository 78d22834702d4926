//! The attributes of `dlti`.

use ods_runtime::prelude::*;

use super::{Entries, EntryKey};

/// A key and its value.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "dlti.dl_entry", format = "`<` $key `,` $value `>`")]
pub struct DataLayoutEntry {
    /// What it is about.
    pub key: EntryKey,
    /// What it says.
    pub value: Attribute,
}

/// The sizes and alignments of types, and other facts on how data lies in memory.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "dlti.dl_spec", format = "`` $entries", verify = |spec, ctx| spec.entries.check(ctx))]
pub struct DataLayoutSpec {
    /// The facts.
    pub entries: Entries,
}

impl DataLayoutSpec {
    /// The layout that `op` itself has, in its attribute `dlti.dl_spec`.
    pub fn of<'c>(ir: &Ir<'c>, op: OpId) -> Option<&'c Self> {
        op.attr(ir, "dlti.dl_spec")?.get(ir.ctx())
    }
}

/// Any facts about a target.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "dlti.map", format = "`` $entries", verify = |map, ctx| map.entries.check(ctx))]
pub struct Map {
    /// The facts.
    pub entries: Entries,
}

/// The properties of one device.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "dlti.target_device_spec", format = "`` $entries", verify = Self::check)]
pub struct TargetDeviceSpec {
    /// At least one property, each under a string.
    pub entries: Entries,
}

impl TargetDeviceSpec {
    fn check(&self, ctx: &Context) -> Result {
        self.entries.check_named("a device")?;
        self.entries.check(ctx)
    }
}

/// The devices of a system.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "dlti.target_system_spec", format = "`` $entries", verify = Self::check)]
pub struct TargetSystemSpec {
    /// At least one [`TargetDeviceSpec`], each under a string.
    pub entries: Entries,
}

impl TargetSystemSpec {
    fn check(&self, ctx: &Context) -> Result {
        self.entries.check_named("a system")?;
        if self.entries.0.iter().any(|entry| entry.value.get::<TargetDeviceSpec>(ctx).is_none()) {
            return Err(Error::message(
                "each entry of a system must be a `#dlti.target_device_spec`",
            ));
        }
        self.entries.check_unique(ctx)
    }
}

/// How the addresses of functions are aligned.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "dlti.function_pointer_alignment")]
#[attr(format = "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`")]
pub struct FunctionPointerAlignment {
    /// The alignment, in bits.
    pub alignment: u64,
    /// Whether an address is also aligned as its function asks.
    pub function_dependent: bool,
}
