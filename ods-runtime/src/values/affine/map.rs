//! Affine maps and integer sets.

use smallvec::SmallVec;

use super::AffineExpr;
use crate::values::uniquer::{Extent, table_id};
use crate::{Context, Error, Result};

table_id! {
    /// A uniqued function from dimensions and symbols to a list of affine expressions.
    AffineMap
}

table_id! {
    /// A uniqued set of points: those that meet a list of affine constraints.
    IntegerSet
}

/// One condition of an [`IntegerSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AffineConstraint {
    /// What is compared with zero.
    pub expr: AffineExpr,
    /// Whether the condition is `expr == 0` rather than `expr >= 0`.
    pub is_equality: bool,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Space<T> {
    dims: u32,
    symbols: u32,
    items: Box<[T]>,
}

pub(crate) type MapData = Space<AffineExpr>;
pub(crate) type SetData = Space<AffineConstraint>;

fn check_fit(
    ctx: &Context,
    dims: u32,
    symbols: u32,
    mut exprs: impl Iterator<Item = AffineExpr>,
) -> Result {
    if exprs.all(|expr| expr.fits(ctx, dims, symbols)) {
        return Ok(());
    }
    Err(Error::message("an affine expression uses a dimension or symbol that is not declared"))
}

impl<T: Copy> Space<T> {
    fn measure(&self, ctx: &Context, expr: impl Fn(T) -> AffineExpr) -> Extent {
        let sizes = self.items.iter().map(|&item| expr(item).extent(ctx).size as usize);
        Extent::leaf(sizes.sum::<usize>() + 4 * (self.dims as usize + self.symbols as usize))
    }
}

impl AffineMap {
    /// The map from `dims` dimensions and `symbols` symbols to `results`.
    ///
    /// # Errors
    /// If a result uses a dimension or symbol beyond those counts.
    pub fn new(ctx: &Context, dims: u32, symbols: u32, results: &[AffineExpr]) -> Result<Self> {
        check_fit(ctx, dims, symbols, results.iter().copied())?;
        Ok(Self::intern(ctx, dims, symbols, results))
    }

    fn intern(ctx: &Context, dims: u32, symbols: u32, results: &[AffineExpr]) -> Self {
        let key = (dims, symbols, results);
        let matches = |data: &MapData| (data.dims, data.symbols, &*data.items) == key;
        let build = || {
            let data = MapData { dims, symbols, items: results.into() };
            let extent = data.measure(ctx, |expr| expr);
            (data, extent)
        };
        Self::from_index(ctx.uniquer.maps.intern_by(key, matches, build))
    }

    /// The map that returns its `dims` dimensions in order.
    pub fn identity(ctx: &Context, dims: u32) -> Self {
        let results: SmallVec<[_; 8]> =
            (0..dims).map(|position| AffineExpr::dim(ctx, position)).collect();
        Self::intern(ctx, dims, 0, &results)
    }

    /// The number of dimensions.
    pub fn dim_count(self, ctx: &Context) -> u32 {
        ctx.uniquer.maps.get(self.index()).dims
    }

    /// The number of symbols.
    pub fn symbol_count(self, ctx: &Context) -> u32 {
        ctx.uniquer.maps.get(self.index()).symbols
    }

    /// The results.
    pub fn results(self, ctx: &Context) -> &[AffineExpr] {
        &ctx.uniquer.maps.get(self.index()).items
    }

    /// Whether the map returns its dimensions in order.
    pub fn is_identity(self, ctx: &Context) -> bool {
        let dims = (0..self.dim_count(ctx)).map(Some);
        self.results(ctx).iter().map(|result| result.as_dim(ctx)).eq(dims)
    }

    /// The dimension that each result is, if the map only reorders its dimensions.
    pub fn as_permutation(self, ctx: &Context) -> Option<Vec<u32>> {
        let order: Vec<_> =
            self.results(ctx).iter().map(|e| e.as_dim(ctx)).collect::<Option<_>>()?;
        let mut sorted = order.clone();
        sorted.sort_unstable();
        (self.symbol_count(ctx) == 0 && sorted.into_iter().eq(0..self.dim_count(ctx)))
            .then_some(order)
    }
}

impl IntegerSet {
    /// The set of the points that meet every constraint. An empty list stands for `0 == 0`.
    ///
    /// # Errors
    /// If a constraint uses a dimension or symbol beyond the counts.
    pub fn new(
        ctx: &Context,
        dims: u32,
        symbols: u32,
        constraints: &[AffineConstraint],
    ) -> Result<Self> {
        let items = match constraints {
            [] => {
                [AffineConstraint { expr: AffineExpr::constant(ctx, 0), is_equality: true }].into()
            }
            _ => constraints.into(),
        };
        let data = SetData { dims, symbols, items };
        check_fit(ctx, dims, symbols, data.items.iter().map(|item| item.expr))?;
        let index = ctx.uniquer.sets.intern(data, |data| data.measure(ctx, |item| item.expr));
        Ok(Self::from_index(index))
    }

    /// The number of dimensions.
    pub fn dim_count(self, ctx: &Context) -> u32 {
        ctx.uniquer.sets.get(self.index()).dims
    }

    /// The number of symbols.
    pub fn symbol_count(self, ctx: &Context) -> u32 {
        ctx.uniquer.sets.get(self.index()).symbols
    }

    /// The constraints.
    pub fn constraints(self, ctx: &Context) -> &[AffineConstraint] {
        &ctx.uniquer.sets.get(self.index()).items
    }
}
