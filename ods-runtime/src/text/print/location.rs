//! Writes locations.

use super::Printer;
use crate::{Location, LocationKind};

impl Printer<'_> {
    /// Writes `loc(...)`, through the location's alias if it has one.
    pub fn location(&mut self, location: Location) {
        if self.abridgement.pretty_locations && !self.is_collecting() {
            return self.spell_location(location);
        }
        self.wrapped("loc(", ")", |p| p.deferrable(|p| p.inner_location(location)));
    }

    /// Writes `loc(...)` as after the argument of a block or function: never as a bare alias.
    pub(crate) fn argument_location(&mut self, location: Location) {
        if self.is_collecting() {
            return self.inner_location(location);
        }
        self.whole_location(location);
    }

    /// Writes `loc(...)` with the location itself inside, and not its alias.
    pub(super) fn whole_location(&mut self, location: Location) {
        let (open, close) =
            if self.abridgement.pretty_locations { ("", "") } else { ("loc(", ")") };
        self.wrapped(open, close, |printer| printer.spell_location(location));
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
        let (ctx, is_pretty) = (self.ctx, self.abridgement.pretty_locations);
        match location.kind(ctx) {
            LocationKind::Unknown => self.text(if is_pretty { "[unknown]" } else { "unknown" }),
            LocationKind::File { file, start, end } => {
                match is_pretty {
                    true => self.out.extend_from_slice(file.as_bytes(ctx)),
                    false => self.string(file.as_bytes(ctx)),
                }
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
            LocationKind::CallSite { callee, caller } if is_pretty => {
                let is_one_line = matches!(callee.kind(ctx), LocationKind::Named { .. })
                    && matches!(caller.kind(ctx), LocationKind::File { start, end, .. } if start == end);
                self.inner_location(callee);
                self.text(if is_one_line { " at " } else { "\n at " });
                self.inner_location(caller);
            }
            LocationKind::CallSite { callee, caller } => {
                self.wrapped("callsite(", " at ", |printer| printer.inner_location(callee));
                self.wrapped("", ")", |printer| printer.inner_location(caller));
            }
            LocationKind::Fused { parts, metadata } => {
                self.text(if is_pretty { "" } else { "fused" });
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
