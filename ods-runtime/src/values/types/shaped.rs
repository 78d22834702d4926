//! Vectors, tensors, memrefs, and the shaped types of dialects.

use super::{Type, TypeKind};
use crate::{AttrKind, Attribute, Context, Error, Result};

/// The size, stride or offset that is known only when the program runs, written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// A type of a dialect that holds elements in a shape, as a tensor does. List it under `interfaces(…)`.
///
/// [`Type::shape`] and its like then answer for it, the constraints and traits on shapes accept it, and it can be the
/// type of a `dense<…>` constant.
pub trait ShapedType {
    /// The type of its elements.
    fn element_type(&self) -> Type;

    /// Its sizes, of which some may be [`DYNAMIC`]; `None` if it is unranked.
    fn shape(&self) -> Option<&[i64]>;

    /// The same type with other elements.
    ///
    /// # Errors
    /// If it cannot hold them.
    fn with_element_type(&self, ctx: &Context, element: Type) -> Result<Type>;
}

fn check_element(ctx: &Context, container: &str, element: Type, valid: bool) -> Result {
    if valid {
        return Ok(());
    }
    Err(Error::message(format!("a {container} cannot hold `{}`", element.display(ctx))))
}

fn check_tensor_element(ctx: &Context, element: Type) -> Result {
    use TypeKind::{Complex, Dialect, Opaque, Vector};
    let valid = element.is_scalar(ctx)
        || matches!(element.kind(ctx), Complex(_) | Vector { .. } | Opaque { .. } | Dialect(_));
    check_element(ctx, "tensor", element, valid)
}

fn check_memref_element(ctx: &Context, element: Type) -> Result {
    let valid = match element.kind(ctx) {
        TypeKind::Complex(_) | TypeKind::Vector { .. } | TypeKind::Opaque { .. } => true,
        TypeKind::Dialect(value) => value.definition.memref_element,
        _ => element.is_scalar(ctx) || element.is_memref(ctx),
    };
    check_element(ctx, "memref", element, valid)
}

fn check_shape(shape: &[i64]) -> Result {
    match shape.iter().find(|&&size| size < 0 && size != DYNAMIC) {
        Some(size) => Err(Error::message(format!("a dimension cannot have the size {size}"))),
        None => Ok(()),
    }
}

/// The memory space as a type keeps it: zero is the default.
fn checked_space(ctx: &Context, space: Option<Attribute>) -> Result<Option<Attribute>> {
    let Some(given) = space else { return Ok(None) };
    match given.kind(ctx) {
        AttrKind::Integer(_, value) => Ok(space.filter(|_| !value.is_zero())),
        AttrKind::String(..)
        | AttrKind::Dictionary(_)
        | AttrKind::Dialect(_)
        | AttrKind::Opaque { .. } => Ok(space),
        _ => Err(Error::message(format!(
            "a memory space must be an integer, a string, a dictionary or an attribute of a \
             dialect, not `{}`",
            given.display(ctx)
        ))),
    }
}

/// The layout as a type keeps it: the identity map is the default.
fn checked_layout(
    ctx: &Context,
    layout: Option<Attribute>,
    rank: usize,
) -> Result<Option<Attribute>> {
    let Some(given) = layout else { return Ok(None) };
    let (dims, is_identity) = match given.kind(ctx) {
        AttrKind::AffineMap(map) => (map.dim_count(ctx) as usize, map.is_identity(ctx)),
        AttrKind::Strided { strides, .. } => (strides.len(), false),
        _ if given.is_memref_layout(ctx) || given.is_unregistered(ctx) => (rank, false),
        _ => return Err(Error::message(format!("`{}` is not a layout", given.display(ctx)))),
    };
    if dims != rank {
        return Err(Error::message(format!(
            "the layout has rank {dims}, but the memref has rank {rank}"
        )));
    }
    Ok(layout.filter(|_| !is_identity))
}

impl Type {
    /// A vector type with no scalable dimension.
    ///
    /// # Errors
    /// If a size is not positive, or a vector cannot hold `element`.
    pub fn vector(ctx: &Context, shape: &[i64], element: Self) -> Result<Self> {
        Self::scalable_vector(ctx, shape, &vec![false; shape.len()], element)
    }

    /// A vector type, with a flag for each dimension that says whether it is scalable.
    ///
    /// # Errors
    /// As for [`Type::vector`], and if the two lists differ in length.
    pub fn scalable_vector(
        ctx: &Context,
        shape: &[i64],
        scalable: &[bool],
        element: Self,
    ) -> Result<Self> {
        let declared = element.definition(ctx).is_some_and(|def| def.vector_element);
        let valid = declared || element.is_scalar(ctx) || element.is_unregistered(ctx);
        check_element(ctx, "vector", element, valid)?;
        if shape.iter().any(|&size| size <= 0) {
            return Err(Error::message("the sizes of a vector must be positive constants"));
        } else if shape.len() != scalable.len() {
            return Err(Error::message("a vector needs one scalable flag for each dimension"));
        }
        Ok(Self::unchecked_vector(ctx, shape, scalable, element))
    }

    fn unchecked_vector(ctx: &Context, shape: &[i64], scalable: &[bool], element: Self) -> Self {
        let key = (shape, scalable, element);
        let matches = |kind: &TypeKind| match kind {
            TypeKind::Vector { shape, scalable, element } => {
                (&**shape, &**scalable, *element) == key
            }
            _ => false,
        };
        let build = || TypeKind::Vector { shape: shape.into(), scalable: scalable.into(), element };
        Self::intern_by(ctx, key, matches, build)
    }

    /// A ranked tensor type.
    ///
    /// # Errors
    /// If a size is negative and not [`DYNAMIC`], or a tensor cannot hold `element`.
    pub fn tensor(ctx: &Context, shape: &[i64], element: Self) -> Result<Self> {
        Self::encoded_tensor(ctx, shape, element, None)
    }

    /// A ranked tensor type with an encoding.
    ///
    /// # Errors
    /// As for [`Type::tensor`].
    pub fn encoded_tensor(
        ctx: &Context,
        shape: &[i64],
        element: Self,
        encoding: Option<Attribute>,
    ) -> Result<Self> {
        check_shape(shape)?;
        check_tensor_element(ctx, element)?;
        Ok(Self::unchecked_tensor(ctx, shape, element, encoding))
    }

    fn unchecked_tensor(
        ctx: &Context,
        shape: &[i64],
        element: Self,
        encoding: Option<Attribute>,
    ) -> Self {
        let key = (shape, element, encoding);
        let matches = |kind: &TypeKind| match kind {
            TypeKind::Tensor { shape, element, encoding } => (&**shape, *element, *encoding) == key,
            _ => false,
        };
        Self::intern_by(ctx, key, matches, || TypeKind::Tensor {
            shape: shape.into(),
            element,
            encoding,
        })
    }

    /// `tensor<*xelement>`
    ///
    /// # Errors
    /// If a tensor cannot hold `element`.
    pub fn unranked_tensor(ctx: &Context, element: Self) -> Result<Self> {
        check_tensor_element(ctx, element)?;
        Ok(Self::intern(ctx, TypeKind::UnrankedTensor(element)))
    }

    /// A ranked memref type. `None` stands for the identity layout and the default memory space.
    ///
    /// # Errors
    /// If a size, the element, the layout or the memory space is not one that a memref can have.
    pub fn memref(
        ctx: &Context,
        shape: &[i64],
        element: Self,
        layout: Option<Attribute>,
        space: Option<Attribute>,
    ) -> Result<Self> {
        check_shape(shape)?;
        check_memref_element(ctx, element)?;
        let (layout, space) =
            (checked_layout(ctx, layout, shape.len())?, checked_space(ctx, space)?);
        // The text does not tell which of the two a lone unregistered attribute is.
        if space.is_none() && layout.is_some_and(|layout| layout.is_unregistered(ctx)) {
            return Ok(Self::unchecked_memref(ctx, shape, element, None, layout));
        }
        Ok(Self::unchecked_memref(ctx, shape, element, layout, space))
    }

    fn unchecked_memref(
        ctx: &Context,
        shape: &[i64],
        element: Self,
        layout: Option<Attribute>,
        space: Option<Attribute>,
    ) -> Self {
        let key = (shape, element, layout, space);
        let matches = |kind: &TypeKind| match kind {
            TypeKind::MemRef { shape, element, layout, space } => {
                (&**shape, *element, *layout, *space) == key
            }
            _ => false,
        };
        Self::intern_by(ctx, key, matches, || TypeKind::MemRef {
            shape: shape.into(),
            element,
            layout,
            space,
        })
    }

    /// `memref<*xelement, space>`
    ///
    /// # Errors
    /// If the element or the memory space is not one that a memref can have.
    pub fn unranked_memref(ctx: &Context, element: Self, space: Option<Attribute>) -> Result<Self> {
        check_memref_element(ctx, element)?;
        Ok(Self::intern(
            ctx,
            TypeKind::UnrankedMemRef { element, space: checked_space(ctx, space)? },
        ))
    }

    /// Whether this is a vector type.
    #[inline]
    pub fn is_vector(self, ctx: &Context) -> bool {
        matches!(self.kind(ctx), TypeKind::Vector { .. })
    }

    /// Whether this is a tensor type, ranked or not.
    #[inline]
    pub fn is_tensor(self, ctx: &Context) -> bool {
        matches!(self.kind(ctx), TypeKind::Tensor { .. } | TypeKind::UnrankedTensor(_))
    }

    /// Whether this is a memref type, ranked or not.
    #[inline]
    pub fn is_memref(self, ctx: &Context) -> bool {
        matches!(self.kind(ctx), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. })
    }

    /// Whether this is a vector, a tensor, a memref or a [`ShapedType`].
    #[inline]
    pub fn is_shaped(self, ctx: &Context) -> bool {
        self.element_type(ctx).is_some()
    }

    /// The type of the elements of a shaped type.
    #[inline]
    pub fn element_type(self, ctx: &Context) -> Option<Self> {
        if self.index() < super::FIRST_FLOAT + crate::FloatFormat::ALL.len() {
            return None;
        }
        match *self.kind(ctx) {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::UnrankedTensor(element)
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => Some(element),
            TypeKind::Dialect(_) => Some(self.declared_shaped(ctx)?.element_type()),
            _ => None,
        }
    }

    /// Kept out of line, since its callers are inlined into every verifier.
    #[inline(never)]
    fn declared_shaped(self, ctx: &Context) -> Option<&dyn ShapedType> {
        self.interface::<dyn ShapedType>(ctx).map(|shaped| shaped as _)
    }

    /// The type of the elements if this is a shaped type, and otherwise the type itself.
    #[inline]
    #[must_use]
    pub fn element_type_or_self(self, ctx: &Context) -> Self {
        self.element_type(ctx).unwrap_or(self)
    }

    /// The sizes of a shaped type that has a rank.
    #[inline]
    pub fn shape(self, ctx: &Context) -> Option<&[i64]> {
        use TypeKind::{MemRef, Tensor, Vector};
        match self.kind(ctx) {
            Vector { shape, .. } | Tensor { shape, .. } | MemRef { shape, .. } => Some(shape),
            TypeKind::Dialect(_) => self.declared_shaped(ctx)?.shape(),
            _ => None,
        }
    }

    /// The number of dimensions, if the type has a shape.
    pub fn rank(self, ctx: &Context) -> Option<usize> {
        self.shape(ctx).map(<[i64]>::len)
    }

    /// The shape, if every size in it is known.
    pub fn static_shape(self, ctx: &Context) -> Option<&[i64]> {
        self.shape(ctx).filter(|shape| !shape.contains(&DYNAMIC))
    }

    /// The product of a static shape, or `u64::MAX` if it is larger than that.
    pub fn element_count(self, ctx: &Context) -> Option<u64> {
        Some(
            self.static_shape(ctx)?
                .iter()
                .fold(1, |count, &size| count.saturating_mul(size as u64)),
        )
    }

    /// Which dimensions of a vector are scalable. Other types give an empty list.
    pub fn scalable_dims(self, ctx: &Context) -> &[bool] {
        if let TypeKind::Vector { scalable, .. } = self.kind(ctx) { scalable } else { &[] }
    }

    /// The encoding of a tensor that has one.
    pub fn encoding(self, ctx: &Context) -> Option<Attribute> {
        if let TypeKind::Tensor { encoding, .. } = self.kind(ctx) { *encoding } else { None }
    }

    /// The layout of a memref, unless it is the identity.
    pub fn layout(self, ctx: &Context) -> Option<Attribute> {
        if let TypeKind::MemRef { layout, .. } = self.kind(ctx) { *layout } else { None }
    }

    /// Whether an unregistered attribute is, or may be, the layout of a memref. One that stands alone counts as the
    /// memory space, but could be either.
    pub fn may_have_unregistered_layout(self, ctx: &Context) -> bool {
        let TypeKind::MemRef { layout, space, .. } = self.kind(ctx) else { return false };
        layout.or(*space).is_some_and(|first| first.is_unregistered(ctx))
    }

    /// The memory space of a memref, unless it is the default one.
    pub fn memory_space(self, ctx: &Context) -> Option<Attribute> {
        match self.kind(ctx) {
            TypeKind::MemRef { space, .. } | TypeKind::UnrankedMemRef { space, .. } => *space,
            _ => None,
        }
    }

    /// The same container of another element, or `element` itself if this is not a shaped type.
    /// The caller sees to it that the container can hold the element; a [`ShapedType`] that cannot stays as it is.
    #[must_use]
    pub fn with_element_type(self, ctx: &Context, element: Self) -> Self {
        match self.kind(ctx) {
            TypeKind::Vector { shape, scalable, .. } => {
                Self::unchecked_vector(ctx, shape, scalable, element)
            }
            TypeKind::Tensor { shape, encoding, .. } => {
                Self::unchecked_tensor(ctx, shape, element, *encoding)
            }
            TypeKind::MemRef { shape, layout, space, .. } => {
                Self::unchecked_memref(ctx, shape, element, *layout, *space)
            }
            TypeKind::UnrankedTensor(_) => Self::intern(ctx, TypeKind::UnrankedTensor(element)),
            &TypeKind::UnrankedMemRef { space, .. } => {
                Self::intern(ctx, TypeKind::UnrankedMemRef { element, space })
            }
            _ => self
                .declared_shaped(ctx)
                .map_or(element, |own| own.with_element_type(ctx, element).unwrap_or(self)),
        }
    }
}
