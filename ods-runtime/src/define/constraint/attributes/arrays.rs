//! Constraints on arrays and dense arrays.

use super::*;
use crate::ArrayElement;

/// The items of an array whose members are all a `C`, as Rust values.
///
/// Make one from a slice, an array or a vector of values with `.into()`.
pub struct Items<'a, C: AttrConstraint>(Source<'a, C::Value>);

enum Source<'a, V> {
    Attributes(&'a Context, &'a [Attribute]),
    Values(&'a [V]),
}

impl<C: AttrConstraint> Clone for Items<'_, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: AttrConstraint> Copy for Items<'_, C> {}

impl<V> Clone for Source<'_, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Source<'_, V> {}

impl<'a, C: AttrConstraint> Items<'a, C> {
    /// The number of items.
    pub fn len(self) -> usize {
        match self.0 {
            Source::Attributes(_, items) => items.len(),
            Source::Values(items) => items.len(),
        }
    }

    /// Whether there are no items.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The item at `index`.
    pub fn get(self, index: usize) -> Option<C::View<'a>> {
        match self.0 {
            Source::Attributes(ctx, items) => C::view(ctx, *items.get(index)?),
            Source::Values(items) => items.get(index).map(C::as_view),
        }
    }

    /// Each item.
    pub fn iter(self) -> impl Iterator<Item = C::View<'a>> {
        (0..self.len()).filter_map(move |index| self.get(index))
    }

    /// Copies the items.
    pub fn to_vec(self) -> Vec<C::Value> {
        self.iter().map(C::to_value).collect()
    }
}

impl<'a, C: AttrConstraint, L: AsRef<[C::Value]> + ?Sized> From<&'a L> for Items<'a, C> {
    fn from(values: &'a L) -> Self {
        Self(Source::Values(values.as_ref()))
    }
}

impl<'a, C: AttrConstraint<View<'a>: std::fmt::Debug>> std::fmt::Debug for Items<'a, C> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

attr_constraints! {
    /// An array of any attributes.
    ArrayAttr: "an array", |ctx, attr| attr.as_array(ctx).is_some(), {
        const SYNTAX: Syntax = Syntax::ARRAY;
        const ZERO: Option<fn(&Context) -> Attribute> = Some(|_| Attribute::EMPTY_ARRAY);
        by_reference!(Vec<Attribute> => [Attribute]);

        fn view(ctx: &Context, attr: Attribute) -> Option<&[Attribute]> {
            attr.as_array(ctx)
        }

        fn build(ctx: &Context, items: &[Attribute]) -> Attribute {
            Attribute::array(ctx, items)
        }

        fn is_next(parser: &Parser) -> bool {
            matches!(parser.token(), Token::LSquare | Token::Hash)
        }
    }

    /// An array whose members are all a `C`.
    TypedArrayAttrBase[C: AttrConstraint][C] C: format!("an array whose members are each {}", C::summary()),
    |ctx, attr| attr.as_array(ctx).is_some_and(|items| items.iter().all(|&item| C::matches(ctx, item))), {
        type Value = Vec<C::Value>;
        type View<'a> = Items<'a, C>;
        const ZERO: Option<fn(&Context) -> Attribute> = ArrayAttr::ZERO;
        text_of!(ArrayAttr);

        fn view(ctx: &Context, attr: Attribute) -> Option<Items<'_, C>> {
            Some(Items(Source::Attributes(ctx, attr.as_array(ctx)?)))
        }

        fn build(ctx: &Context, items: Items<'_, C>) -> Attribute {
            match items.0 {
                Source::Attributes(_, items) => Attribute::array(ctx, items),
                Source::Values(_) => {
                    Attribute::array(ctx, &items.iter().map(|item| C::build(ctx, item)).collect::<Vec<_>>())
                }
            }
        }

        fn to_value(items: Items<'_, C>) -> Self::Value {
            items.to_vec()
        }

        fn as_view(values: &Self::Value) -> Items<'_, C> {
            values.into()
        }
    }

    /// A dense array of `T`. A format writes it as `[1, 2]`.
    DenseArrayAttrBase[T: ArrayElement][T] T: format!("a dense array of {}", T::NAME),
    |ctx, attr| attr.as_dense_array(ctx).is_some_and(|array| array.element_type() == T::TYPE), {
        const SYNTAX: Syntax = Syntax::of(Stock::DENSE_ARRAY);
        const HAS_SHORT_FORM: bool = true;
        const ZERO: Option<fn(&Context) -> Attribute> = Some(|ctx| T::array(ctx, &[]));
        by_reference!(Vec<T> => [T]);

        fn view(ctx: &Context, attr: Attribute) -> Option<&[T]> {
            T::slice(attr.as_dense_array(ctx)?)
        }

        fn build(ctx: &Context, values: &[T]) -> Attribute {
            T::array(ctx, values)
        }

        fn parse(parser: &mut Parser) -> Result<Attribute> {
            if parser.token() == Token::Hash { parser.attribute() } else { parser.bracketed_array(T::TYPE) }
        }

        fn is_next(parser: &Parser) -> bool {
            ArrayAttr::is_next(parser)
        }

        fn print(printer: &mut Printer, attr: Attribute) {
            printer.bracketed_array(attr);
        }
    }
}

macro_rules! arrays {
    ($family:ident, $what:literal: $($name:ident $member:ty;)*) => {$(
        #[doc = concat!($what, " of [`", stringify!($member), "`].")]
        pub type $name = $family<$member>;
    )*};
}

arrays! { TypedArrayAttrBase, "An array":
    LocationArrayAttr LocationAttr;
    AffineMapArrayAttr AffineMapAttr;
    BoolArrayAttr BoolAttr;
    I32ArrayAttr I32Attr;
    I64ArrayAttr I64Attr;
    I64SmallVectorArrayAttr I64Attr;
    F32ArrayAttr F32Attr;
    F64ArrayAttr F64Attr;
    StrArrayAttr StrAttr;
    TypeArrayAttr TypeAttr;
    IndexListArrayAttr I64ArrayAttr;
    DictArrayAttr DictionaryAttr;
    SymbolRefArrayAttr SymbolRefAttr;
    FlatSymbolRefArrayAttr FlatSymbolRefAttr;
}

arrays! { DenseArrayAttrBase, "A dense array":
    DenseBoolArrayAttr bool;
    DenseI8ArrayAttr i8;
    DenseI16ArrayAttr i16;
    DenseI32ArrayAttr i32;
    DenseI64ArrayAttr i64;
    DenseF32ArrayAttr f32;
    DenseF64ArrayAttr f64;
}
