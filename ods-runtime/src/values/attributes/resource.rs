//! Data that a file keeps in its `{-# ... #-}` section, apart from the ops.

use std::sync::{Arc, Mutex};

use super::bytes::Bytes;
use super::{AttrKind, Attribute};
use crate::values::uniquer::{lock, table_id};
use crate::{Context, Error, Name, Result, Type};

table_id! {
    /// A named blob, which `dense_resource` attributes refer to. Its data may come later, or never.
    Resource
}

/// The data of a [`Resource`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blob {
    pub(crate) alignment: u32,
    pub(crate) bytes: Bytes,
}

impl Blob {
    /// Bytes that a program should align to `alignment`.
    ///
    /// # Errors
    /// Unless `alignment` is a power of two.
    pub fn new(alignment: u32, bytes: Vec<u8>) -> Result<Self> {
        if !alignment.is_power_of_two() {
            return Err(Error::message(format!(
                "an alignment must be a power of two, not {alignment}"
            )));
        }
        Ok(Self { alignment, bytes: bytes.into() })
    }

    /// The power of two to which a program should align the bytes.
    pub fn alignment(&self) -> u32 {
        self.alignment
    }

    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.all()
    }
}

/// An entry of a file's `external_resources`.
#[derive(Clone)]
pub(crate) enum ResourceValue {
    Bool(bool),
    String(Name),
    Blob(Arc<Blob>),
}

#[derive(Default)]
pub(crate) struct Resources {
    blobs: boxcar::Vec<(Name, Mutex<Option<Arc<Blob>>>)>,
    /// The group, key and value of what other tools left in the files read so far.
    pub(crate) external: Mutex<Vec<(Name, Name, ResourceValue)>>,
}

impl Resources {
    /// What other tools left, by group.
    pub(crate) fn external_groups(&self) -> Vec<(Name, Vec<(Name, ResourceValue)>)> {
        let (mut groups, mut positions) = (Vec::new(), foldhash::HashMap::default());
        for (group, key, value) in lock(&self.external).iter().cloned() {
            let position = *positions.entry(group).or_insert_with(|| {
                groups.push((group, Vec::new()));
                groups.len() - 1
            });
            groups[position].1.push((key, value));
        }
        groups
    }
}

impl Resource {
    /// A new resource without data. Resources may share a key: the printer tells them apart.
    pub fn new(ctx: &Context, key: Name) -> Self {
        Self::from_index(ctx.uniquer.resources.blobs.push((key, Mutex::default())))
    }

    /// The name under which it was made.
    pub fn key(self, ctx: &Context) -> Name {
        ctx.uniquer.resources.blobs[self.index()].0
    }

    /// The data, if it has been given.
    pub fn blob(self, ctx: &Context) -> Option<Arc<Blob>> {
        lock(&ctx.uniquer.resources.blobs[self.index()].1).clone()
    }

    /// Gives or replaces the data.
    pub fn set_blob(self, ctx: &Context, blob: Blob) {
        *lock(&ctx.uniquer.resources.blobs[self.index()].1) = Some(Arc::new(blob));
    }
}

impl Attribute {
    /// `dense_resource<key> : ty`
    ///
    /// # Errors
    /// Unless `ty` is a vector, tensor or memref type.
    pub fn dense_resource(ctx: &Context, ty: Type, resource: Resource) -> Result<Self> {
        if !ty.is_shaped(ctx) {
            return Err(Error::message(format!(
                "a dense resource needs a vector, tensor or memref type, not `{}`",
                ty.display(ctx)
            )));
        }
        Ok(Self::intern(ctx, AttrKind::DenseResource(ty, resource)))
    }
}
