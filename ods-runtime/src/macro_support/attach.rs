//! The macro `attach_interface!`.

/// Attaches an interface to ops, types, attributes or dialects, which may belong to another crate.
///
/// `attach_interface!(ctx, Cost for op AddIHandle, MulIHandle)` takes a `&mut Context`, the Rust trait, one of the
/// words `op`, `type`, `attr` and `dialect`, and the handles or structs that implement the trait. What is attached
/// wins over what is declared.
#[macro_export]
macro_rules! attach_interface {
    ($ctx:expr, $($interface:ident)::+ for $what:tt $($subject:ty),+ $(,)?) => {{
        type Attached = dyn $($interface)::+;
        let ctx: &mut $crate::Context = $ctx;
        $($crate::attach_interface!(@$what ctx, $subject);)+
    }};
    (@op $ctx:ident, $subject:ty) => {
        $crate::__private::attach_to_op($ctx, <$subject as $crate::__private::AsHandle>::DEFINITION, const {
            &$crate::__private::Cast::<Attached>::Op {
                boxed: |op| ::std::boxed::Box::new(<$subject as $crate::__private::AsHandle>::assume(op)),
                lend: |op, visit| visit(&<$subject as $crate::__private::AsHandle>::assume(op)),
                checks: {
                    use $crate::__private::Unverified as _;
                    $crate::__private::VerifierOf::<Attached>::CHECKS
                },
            }
        })
    };
    (@type $ctx:ident, $subject:ty) => {
        $crate::__private::attach_to_type($ctx, <$subject as $crate::DialectType>::DEFINITION, const {
            &$crate::__private::Cast::<Attached>::Type(|ctx, ty| {
                ::core::option::Option::Some(ty.get::<$subject>(ctx)?)
            })
        })
    };
    (@attr $ctx:ident, $subject:ty) => {
        $crate::__private::attach_to_attr($ctx, <$subject as $crate::DialectAttr>::DEFINITION, const {
            &$crate::__private::Cast::<Attached>::Attr(|ctx, attr| {
                ::core::option::Option::Some(attr.get::<$subject>(ctx)?)
            })
        })
    };
    (@dialect $ctx:ident, $subject:ty) => {
        $crate::__private::attach_to_dialect($ctx, <$subject as $crate::Dialect>::DEFINITION, const {
            &$crate::__private::Cast::<Attached>::Dialect(|| {
                type Unit = $subject;
                &Unit {}
            })
        })
    };
}
