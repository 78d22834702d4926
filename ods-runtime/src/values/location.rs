//! Where in a program's source something came from.

use foldhash::HashSet;

use crate::values::element::measure;
use crate::values::uniquer::Extent;
use crate::{Attribute, Context, Element, Name};

/// A place in source code. A plain `file:line:column` is packed into the value itself, so making
/// one costs nothing; the other kinds are uniqued.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location(u64);

// The top two bits say what the others hold. With both clear, they are zero for the unknown
// location and otherwise one more than an index into the table.
const TAG_SHIFT: u32 = 62;

/// The bits of the file, line and column under tags 1 and 2: for many lines, and for long ones.
const PACKINGS: [[u32; 3]; 2] = [[23, 25, 14], [20, 12, 30]];

/// What a [`Location`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LocationKind<'a> {
    /// `unknown`
    Unknown,
    /// `"file":line:column`, or a range that starts there.
    File {
        /// The name of the file.
        file: Name,
        /// The first line and column.
        start: (u32, u32),
        /// The last line and column: the same as `start`, unless this is a range.
        end: (u32, u32),
    },
    /// `"name"(child)`
    Named {
        /// The name.
        name: Name,
        /// What is named, which may be unknown.
        child: Location,
    },
    /// `callsite(callee at caller)`
    CallSite {
        /// The place within what is called.
        callee: Location,
        /// The place of the call.
        caller: Location,
    },
    /// `fused<metadata>[parts]`
    Fused {
        /// The places that were merged.
        parts: &'a [Location],
        /// Anything that says why.
        metadata: Option<Attribute>,
    },
}

impl LocationKind<'_> {
    pub(crate) fn for_each_part(self, visit: &mut dyn FnMut(Element)) {
        match self {
            Self::Unknown | Self::File { .. } => {}
            Self::Named { child, .. } => visit(child.into()),
            Self::CallSite { callee, caller } => {
                visit(callee.into());
                visit(caller.into());
            }
            Self::Fused { parts, metadata } => {
                metadata.into_iter().for_each(|metadata| visit(metadata.into()));
                parts.iter().for_each(|&part| visit(part.into()));
            }
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum LocationData {
    File(Name, (u32, u32), (u32, u32)),
    Named(Name, Location),
    CallSite(Location, Location),
    Fused(Box<[Location]>, Option<Attribute>),
}

impl LocationData {
    fn kind(&self) -> LocationKind<'_> {
        match *self {
            Self::File(file, start, end) => LocationKind::File { file, start, end },
            Self::Named(name, child) => LocationKind::Named { name, child },
            Self::CallSite(callee, caller) => LocationKind::CallSite { callee, caller },
            Self::Fused(ref parts, metadata) => LocationKind::Fused { parts, metadata },
        }
    }

    fn measure(&self, ctx: &Context) -> Extent {
        let bytes = match self {
            Self::File(name, ..) | Self::Named(name, _) => name.as_bytes(ctx).len(),
            _ => 8,
        };
        measure(ctx, bytes, |visit| self.kind().for_each_part(visit))
    }
}

impl Location {
    /// No known place.
    pub const UNKNOWN: Self = Self(0);

    fn intern(ctx: &Context, data: LocationData) -> Self {
        Self(ctx.uniquer.locations.intern(data, |data| data.measure(ctx)) as u64 + 1)
    }

    /// A position in a file. Lines and columns count from 1.
    #[inline(always)]
    pub fn file(ctx: &Context, file: Name, line: u32, column: u32) -> Self {
        let [f, l, c] = [file.index() as u64, line.into(), column.into()];
        for (tag, [file_bits, line_bits, column_bits]) in (1u64..).zip(PACKINGS) {
            if (f >> file_bits | l >> line_bits | c >> column_bits) == 0 {
                return Self(tag << TAG_SHIFT | (f << line_bits | l) << column_bits | c);
            }
        }
        Self::intern(ctx, LocationData::File(file, (line, column), (line, column)))
    }

    /// A range in a file, between two pairs of line and column.
    pub fn range(ctx: &Context, file: Name, start: (u32, u32), end: (u32, u32)) -> Self {
        if start == end {
            return Self::file(ctx, file, start.0, start.1);
        }
        Self::intern(ctx, LocationData::File(file, start, end))
    }

    /// A name for `child`, which may be [`Location::UNKNOWN`].
    pub fn named(ctx: &Context, name: Name, child: Self) -> Self {
        Self::intern(ctx, LocationData::Named(name, child))
    }

    /// The place `callee`, as reached through a call at `caller`.
    pub fn call_site(ctx: &Context, callee: Self, caller: Self) -> Self {
        Self::intern(ctx, LocationData::CallSite(callee, caller))
    }

    /// Several places as one. Unknown and repeated places are dropped, fused ones with the same
    /// metadata are opened up, and a single place without metadata stays itself.
    pub fn fused(ctx: &Context, locations: &[Self], metadata: Option<Attribute>) -> Self {
        let mut kept = Vec::with_capacity(locations.len());
        let mut seen = HashSet::default();
        for location in locations {
            let parts = match location.kind(ctx) {
                LocationKind::Unknown => continue,
                LocationKind::Fused { parts, metadata: own } if own == metadata => parts,
                _ => std::slice::from_ref(location),
            };
            kept.extend(parts.iter().copied().filter(|&part| seen.insert(part)));
        }
        if kept.is_empty() {
            kept.push(Self::UNKNOWN);
        }
        match (&kept[..], metadata) {
            (&[only], None) => only,
            _ => Self::intern(ctx, LocationData::Fused(kept.into(), metadata)),
        }
    }

    /// If this is a position that is packed into the value, a number that mostly rises with it.
    #[cfg(feature = "bytecode")]
    pub(crate) fn packed(self) -> Option<u64> {
        (self.0 >> TAG_SHIFT != 0).then_some(self.0)
    }

    /// The file, line and column, if they are packed into the value.
    #[inline]
    pub(crate) fn packed_position(self) -> Option<(Name, u32, u32)> {
        let unpack = |[file_bits, line_bits, column_bits]: [u32; 3]| {
            let field = |shift: u32, bits: u32| (self.0 >> shift & ((1 << bits) - 1)) as u32;
            let file = Name::from_index(field(line_bits + column_bits, file_bits) as usize);
            (file, field(column_bits, line_bits), field(0, column_bits))
        };
        match self.0 >> TAG_SHIFT {
            0 => None,
            1 => Some(unpack(PACKINGS[0])),
            _ => Some(unpack(PACKINGS[1])),
        }
    }

    /// What the location is.
    pub fn kind(self, ctx: &Context) -> LocationKind<'_> {
        match self.packed_position() {
            Some((file, line, column)) => {
                LocationKind::File { file, start: (line, column), end: (line, column) }
            }
            None if self == Self::UNKNOWN => LocationKind::Unknown,
            None => ctx.uniquer.locations.get(self.0 as usize - 1).kind(),
        }
    }

    /// The file, line and column of the first position inside this location.
    pub fn position(self, ctx: &Context) -> Option<(Name, u32, u32)> {
        let of = |location: Self| match location.kind(ctx) {
            LocationKind::File { file, start, .. } => Some((file, start.0, start.1)),
            _ => None,
        };
        let mut found = None;
        Element::from(self).walk(ctx, |element| {
            if let (None, Element::Location(location)) = (found, element) {
                found = of(location);
            }
        });
        found
    }

    pub(crate) fn extent(self, ctx: &Context) -> Extent {
        match self.kind(ctx) {
            LocationKind::Unknown => Extent::leaf(4),
            LocationKind::File { file, .. } => Extent::leaf(file.as_bytes(ctx).len()),
            _ => ctx.uniquer.locations.extent(self.0 as usize - 1),
        }
    }
}
