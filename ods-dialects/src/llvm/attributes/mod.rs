//! The attributes and enums of `llvm`, and the families that they form.

mod constants;
mod debug_expressions;
mod debug_flags;
mod debug_scopes;
mod debug_types;
mod dwarf;
mod dwarf_names;
mod instructions;
mod linking;
mod loops;
mod memory;
mod module_flags;
mod target;

pub use constants::*;
pub use debug_expressions::*;
pub use debug_flags::*;
pub use debug_scopes::*;
pub use debug_types::*;
pub use dwarf::*;
pub use instructions::*;
pub use linking::*;
pub use loops::*;
pub use memory::*;
pub use module_flags::*;
use ods_runtime::prelude::*;
pub use target::*;

ods_runtime::define_constraints! {
    /// An attribute that equals no other, as [`Attribute::distinct`] makes it.
    pub attr DistinctId("a distinct attribute") = ConfinedAttr<AnyAttr, builtin::IsDistinct>;
    /// A location that is fused from others, usually with a [`DiScope`].
    pub attr FusedLocation("a fused location") = ConfinedAttr<AnyAttr, builtin::IsFused>;
    /// A node in the tree of types for alias analysis.
    pub attr TbaaNode("a TBAA root or type descriptor") = AnyAttrOf<(TbaaTypeDescriptor, TbaaRoot)>;
    /// The description of a type.
    pub attr DiType("the debug information of a type") = AnyAttrOf<(
        DiDerivedType, DiCompositeType, DiBasicType, DiSubroutineType, DiNullType, DiStringType,
    )>;
    /// The description of a function, or of a block in one.
    pub attr DiLocalScope("the debug information of a function or a block") =
        AnyAttrOf<(DiSubprogram, DiLexicalBlock, DiLexicalBlockFile)>;
    /// The description of something that can hold declarations.
    pub attr DiScope("the debug information of a scope") = AnyAttrOf<(
        DiLocalScope, DiNamespace, DiCompositeType, DiFile,
        AnyAttrOf<(DiCompileUnit, DiModule, DiCommonBlock, DiDerivedType)>,
    )>;
    /// The description of a variable.
    pub attr DiVariable("the debug information of a variable") =
        AnyAttrOf<(DiLocalVariable, DiGlobalVariable)>;
    /// Any entry of debug information.
    pub attr DiNode("an entry of debug information") = AnyAttrOf<(
        DiType, DiScope, DiVariable,
        AnyAttrOf<(DiSubrange, DiGenericSubrange, DiImportedEntity, DiLabel, DiAnnotation)>,
    )>;
}

/// Tests for kinds of builtin attribute that have no stock constraint.
mod builtin {
    use ods_runtime::LocationKind;
    use ods_runtime::prelude::*;

    #[derive(Debug)]
    pub struct IsDistinct;

    impl AttrPredicate for IsDistinct {
        fn summary() -> String {
            "that is distinct".into()
        }

        fn holds(ctx: &Context, attr: Attribute) -> bool {
            matches!(attr.kind(ctx), AttrKind::Distinct(..))
        }
    }

    #[derive(Debug)]
    pub struct IsFused;

    impl AttrPredicate for IsFused {
        fn summary() -> String {
            "that is a fused location".into()
        }

        fn holds(ctx: &Context, attr: Attribute) -> bool {
            attr.as_location(ctx)
                .is_some_and(|at| matches!(at.kind(ctx), LocationKind::Fused { .. }))
        }
    }
}
