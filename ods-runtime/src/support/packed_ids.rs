//! A few small numbers in one value, which is cheap to hash and to compare.

/// How many bits each takes.
pub(crate) const BITS: u32 = u16::BITS;

#[derive(Default)]
pub(crate) struct PackedIds {
    ids: u128,
    count: usize,
    any_bits: usize,
}

impl PackedIds {
    /// How many there is room for.
    pub(crate) const MOST: usize = (u128::BITS / BITS) as usize;

    #[inline(always)]
    pub(crate) fn push(&mut self, id: usize) {
        self.ids = self.ids << BITS | id as u128;
        (self.count, self.any_bits) = (self.count + 1, self.any_bits | id);
    }

    /// The ids, unless they are too many or one is too large. Lists of one length differ if these do.
    #[inline(always)]
    pub(crate) fn finish(self) -> Option<(u64, u64)> {
        let fits = self.count <= Self::MOST && self.any_bits >> BITS == 0;
        fits.then_some((self.ids as u64, (self.ids >> 64) as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_does_not_fit_is_refused() {
        let packed = |ids: &[usize]| {
            let mut packed = PackedIds::default();
            ids.iter().for_each(|id| packed.push(*id));
            packed.finish()
        };
        assert_eq!(packed(&[0xFFFF; 8]), Some((u64::MAX, u64::MAX)));
        assert_eq!([packed(&[1; 9]), packed(&[0x1_0000])], [None; 2]);
    }
}
