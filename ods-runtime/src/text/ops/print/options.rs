//! The choices of whoever prints.

use crate::text::Abridgement;

/// How ops are printed. The default is what `mlir-opt` does without flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PrintOptions {
    pub(super) generic: bool,
    pub(super) locations: bool,
    pub(super) local_scope: bool,
    pub(super) assume_verified: bool,
    pub(super) skip_regions: bool,
    pub(super) abridgement: Abridgement,
}

impl PrintOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Prints every op in generic form.
    #[must_use]
    pub fn generic(self, generic: bool) -> Self {
        Self { generic, ..self }
    }

    /// Prints locations.
    #[must_use]
    pub fn locations(self, locations: bool) -> Self {
        Self { locations, ..self }
    }

    /// Prints no aliases, so that each op can be read by itself.
    #[must_use]
    pub fn local_scope(self, local_scope: bool) -> Self {
        Self { local_scope, ..self }
    }

    /// Skips verifying. Otherwise IR that is not valid is printed in generic form, since custom forms rely on it.
    #[must_use]
    pub fn assume_verified(self, assume_verified: bool) -> Self {
        Self { assume_verified, ..self }
    }

    /// Prints `{...}` for every region. Such text cannot be read.
    #[must_use]
    pub fn skip_regions(self, skip_regions: bool) -> Self {
        Self { skip_regions, ..self }
    }

    /// Prints `dense_resource<__elided__>` for a constant that has more elements than `most`, unless they are all equal.
    #[must_use]
    pub fn elide_elements_over(mut self, most: u64) -> Self {
        self.abridgement.most_elements = Some(most);
        self
    }

    /// Prints locations for people: `file:1:2`. Such text cannot be read.
    #[must_use]
    pub fn pretty_locations(mut self, pretty: bool) -> Self {
        self.abridgement.pretty_locations = pretty;
        self
    }
}
