//! Writes locations.

use super::Printer;
use crate::{Location, LocationKind};

impl Printer<'_> {
    /// Writes `loc(...)`, through the location's alias if it has one.
    pub fn location(&mut self, location: Location) {
        self.wrapped("loc(", ")", |p| p.deferrable(|p| p.inner_location(location)));
    }

    /// Writes `loc(...)` as after the argument of a block or function: never as a bare alias.
    pub(crate) fn argument_location(&mut self, location: Location) {
        if self.is_collecting() {
            return self.inner_location(location);
        }
        self.wrapped("loc(", ")", |printer| printer.spell_location(location));
    }

    fn inner_location(&mut self, location: Location) {
        self.aliased(location.into(), |printer| printer.spell_location(location));
    }

    fn line_and_column(&mut self, line: Option<u32>, column: u32) {
        if let Some(line) = line {
            self.unsigned(line.into());
        }
        self.text(":");
        self.unsigned(column.into());
    }

    pub(in crate::text) fn spell_location(&mut self, location: Location) {
        let ctx = self.ctx;
        match location.kind(ctx) {
            LocationKind::Unknown => self.text("unknown"),
            LocationKind::File { file, start, end } => {
                self.string(file.as_bytes(ctx));
                self.text(":");
                self.line_and_column(Some(start.0), start.1);
                if end != start {
                    self.text(" to ");
                    self.line_and_column((end.0 != start.0).then_some(end.0), end.1);
                }
            }
            LocationKind::Named { name, child } => {
                self.string(name.as_bytes(ctx));
                if child != Location::UNKNOWN {
                    self.wrapped("(", ")", |printer| printer.inner_location(child));
                }
            }
            LocationKind::CallSite { callee, caller } => {
                self.wrapped("callsite(", " at ", |printer| printer.inner_location(callee));
                self.wrapped("", ")", |printer| printer.inner_location(caller));
            }
            LocationKind::Fused { parts, metadata } => {
                self.text("fused");
                if let Some(metadata) = metadata {
                    self.wrapped("<", ">", |printer| printer.attribute(metadata));
                }
                self.wrapped("[", "]", |p| {
                    p.comma_separated(parts.iter().copied(), Self::inner_location)
                });
            }
        }
    }
}
