//! The field by which a type can contain itself.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use crate::{Error, Result};

/// The body of a named type that may contain itself.
///
/// It takes no part in comparing or hashing, so the name alone identifies the type. Intern the
/// type with the default, unset body, and then once more with a body that refers to it.
#[derive(Clone, Debug)]
pub struct RecursiveBody<T>(OnceLock<T>);

impl<T> Default for RecursiveBody<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> RecursiveBody<T> {
    /// A body that is set. Interning its owner gives the type this body.
    pub fn new(body: T) -> Self {
        Self(body.into())
    }

    /// The body, if it has been set.
    pub fn get(&self) -> Option<&T> {
        self.0.get()
    }

    pub(crate) fn get_mut(&mut self) -> Option<&mut T> {
        self.0.get_mut()
    }

    /// Sets the body.
    ///
    /// # Errors
    /// If a different body was set before.
    pub fn set(&self, body: T) -> Result
    where
        T: PartialEq,
    {
        match self.0.set(body) {
            Err(body) if self.get() != Some(&body) => {
                Err(Error::message("this type was given a different body before"))
            }
            _ => Ok(()),
        }
    }
}

impl<T> PartialEq for RecursiveBody<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for RecursiveBody<T> {}

impl<T> Hash for RecursiveBody<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
