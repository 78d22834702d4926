//! Builders that take expressions and closures.

use ods_runtime::prelude::*;

use super::parallel::groups_attr;
use super::*;
use crate::arith::AtomicRmwKind;

impl Apply {
    /// Builds the value of `expr`.
    #[track_caller]
    pub fn of(builder: &mut Builder, expr: Expr) -> Value {
        let (map, operands) = Expr::to_map(builder.ctx(), [&expr]);
        Self::build(builder, map, &operands).result(builder)
    }
}

impl Min {
    /// Builds the least of `exprs`.
    #[track_caller]
    pub fn of(builder: &mut Builder, exprs: &[Expr]) -> Value {
        let (map, operands) = Expr::to_map(builder.ctx(), exprs);
        Self::build(builder, map, &operands).result(builder)
    }
}

impl Max {
    /// Builds the greatest of `exprs`.
    #[track_caller]
    pub fn of(builder: &mut Builder, exprs: &[Expr]) -> Value {
        let (map, operands) = Expr::to_map(builder.ctx(), exprs);
        Self::build(builder, map, &operands).result(builder)
    }
}

impl Load {
    /// Builds a load from `memref` at `subscripts`, and gives the element.
    #[track_caller]
    pub fn at(builder: &mut Builder, memref: Value, subscripts: &[Expr]) -> Value {
        let (map, operands) = Expr::to_map(builder.ctx(), subscripts);
        Self::build(builder, memref, &operands, map).result(builder)
    }
}

impl Store {
    /// Builds a store of `value` to `memref` at `subscripts`.
    #[track_caller]
    pub fn at(
        builder: &mut Builder,
        value: Value,
        memref: Value,
        subscripts: &[Expr],
    ) -> StoreHandle {
        let (map, operands) = Expr::to_map(builder.ctx(), subscripts);
        Self::build(builder, value, memref, &operands, map)
    }
}

impl VectorLoad {
    /// Builds a load of a vector of the type `ty` from `memref` at `subscripts`, and gives the vector.
    #[track_caller]
    pub fn at(builder: &mut Builder, memref: Value, subscripts: &[Expr], ty: Type) -> Value {
        let (map, operands) = Expr::to_map(builder.ctx(), subscripts);
        Self::build(builder, memref, &operands, map, ty).result(builder)
    }
}

impl VectorStore {
    /// Builds a store of the vector `value` to `memref` at `subscripts`.
    #[track_caller]
    pub fn at(
        builder: &mut Builder,
        value: Value,
        memref: Value,
        subscripts: &[Expr],
    ) -> VectorStoreHandle {
        let (map, operands) = Expr::to_map(builder.ctx(), subscripts);
        Self::build(builder, value, memref, &operands, map)
    }
}

impl For {
    /// Builds a loop with its body. `body` gets the counter and the carried values, and returns the next ones.
    #[track_caller]
    pub fn build_with(
        builder: &mut Builder,
        lower: impl Into<Bound>,
        upper: impl Into<Bound>,
        step: i64,
        initial: &[Value],
        body: impl FnOnce(&mut Builder, Value, &[Value]) -> Vec<Value>,
    ) -> ForHandle {
        let (lower, from) = Expr::to_map(builder.ctx(), &lower.into().0);
        let (upper, to) = Expr::to_map(builder.ctx(), &upper.into().0);
        let op = Self::build(builder, &from, &to, initial, lower, upper, step);
        op.fill_region(builder, |inside, counter, carried| {
            let next = body(inside, counter, carried);
            Yield::build(inside, &next);
        })
    }

    /// Builds loops inside each other that count from 0 to each of `sizes`. `body` gets their counters, the outermost
    /// first.
    #[track_caller]
    pub fn build_nest(
        builder: &mut Builder,
        sizes: impl IntoIterator<Item: Into<Bound>>,
        body: impl FnOnce(&mut Builder, &[Value]),
    ) {
        let (mut counters, mut point) = (Vec::new(), None);
        for size in sizes {
            let build = |builder: &mut Builder| {
                Self::build_with(builder, 0, size, 1, &[], |_, _, _| Vec::new())
            };
            let op = match point {
                Some(point) => build(&mut builder.at(point)),
                None => build(builder),
            };
            counters.push(op.counter(builder));
            point = op.region(builder).ops(builder).next().map(InsertPoint::Before);
        }
        match point {
            Some(point) => body(&mut builder.at(point), &counters),
            None => body(builder, &counters),
        }
    }
}

impl Parallel {
    /// Builds a parallel loop with a lower bound, an upper bound and a step for each counter, and a result for each of
    /// `reductions`. `body` gets the counters, and returns the values to reduce.
    #[track_caller]
    pub fn build_with(
        builder: &mut Builder,
        ranges: &[(Bound, Bound, i64)],
        reductions: &[(AtomicRmwKind, Type)],
        body: impl FnOnce(&mut Builder, &[Value]) -> Vec<Value>,
    ) -> ParallelHandle {
        let ctx = builder.ctx();
        let flatten = |bounds: Vec<&Bound>| {
            let sizes: Vec<i64> = bounds.iter().map(|bound| bound.0.len() as i64).collect();
            let groups = groups_attr(ctx, &sizes).expect("there is a size for each element");
            (Expr::to_map(ctx, bounds.iter().flat_map(|bound| &bound.0)), groups)
        };
        let ((lower, from), lower_groups) = flatten(ranges.iter().map(|range| &range.0).collect());
        let ((upper, to), upper_groups) = flatten(ranges.iter().map(|range| &range.1).collect());
        let steps: Vec<i64> = ranges.iter().map(|range| range.2).collect();
        let (kinds, types): (Vec<_>, Vec<_>) = reductions.iter().copied().unzip();
        let (kinds, steps, operands) = ((&kinds).into(), (&steps).into(), [from, to].concat());
        let op = Self::build(
            builder,
            kinds,
            lower,
            lower_groups,
            upper,
            upper_groups,
            steps,
            &operands,
            &types,
        );
        builder.fill(op.region(builder), &vec![Type::INDEX; ranges.len()], |inside, counters| {
            let values = body(inside, counters);
            Yield::build(inside, &values);
        });
        op
    }
}

impl If {
    /// Builds a conditional on all of `conditions`, with both its regions. Each closure returns what its region yields.
    #[track_caller]
    pub fn build_with(
        builder: &mut Builder,
        conditions: &[Condition],
        results: &[Type],
        then: impl FnOnce(&mut Builder) -> Vec<Value>,
        otherwise: impl FnOnce(&mut Builder) -> Vec<Value>,
    ) -> IfHandle {
        let (set, operands) = Condition::to_set(builder.ctx(), conditions);
        let op = Self::build(builder, set, &operands, results);
        fill(builder, op.then_region(builder), then);
        fill(builder, op.else_region(builder), otherwise);
        op
    }

    /// Builds a conditional on all of `conditions` that has no results and no `else`.
    #[track_caller]
    pub fn build_then(
        builder: &mut Builder,
        conditions: &[Condition],
        then: impl FnOnce(&mut Builder),
    ) -> IfHandle {
        let (set, operands) = Condition::to_set(builder.ctx(), conditions);
        let op = Self::build(builder, set, &operands, &[]);
        fill(builder, op.then_region(builder), |inside| {
            then(inside);
            Vec::new()
        });
        op
    }
}

/// Adds a block to `region` that yields what `body` returns.
fn fill(builder: &mut Builder, region: Region, body: impl FnOnce(&mut Builder) -> Vec<Value>) {
    builder.fill(region, &[], |inside, _| {
        let values = body(inside);
        Yield::build(inside, &values);
    });
}
