//! The stable name of each rule.

macro_rules! codes {
    ($($variant:ident = $name:literal,)*) => {
        /// The name of a rule. `docs/errors.md` explains each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            /// The code as people and tools see it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Code::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    // The syntax of a format.
    UnexpectedToken = "unexpected-token",
    Unclosed = "unclosed",
    TooDeep = "too-deep",
    TooLong = "too-long",
    BadLiteral = "bad-literal",
    UnknownDirective = "unknown-directive",
    DirectiveArguments = "directive-arguments",
    GroupSyntax = "group-syntax",
    NoAnchor = "no-anchor",
    SeveralAnchors = "several-anchors",
    ClauseKeyword = "clause-keyword",

    // Binding.
    UnknownVariable = "unknown-variable",
    BoundTwice = "bound-twice",
    TypeBoundTwice = "type-bound-twice",
    Overlap = "overlap",
    NeverBound = "never-bound",
    MissingType = "missing-type",
    UntypedAttribute = "untyped-attribute",
    MissingAttrDict = "missing-attr-dict",
    BareResult = "bare-result",
    Misplaced = "misplaced",
    TypeArgument = "type-argument",
    QualifiedArgument = "qualified-argument",
    EnumArgument = "enum-argument",
    CustomArgument = "custom-argument",
    RefArgument = "ref-argument",
    RefBeforeBinding = "ref-before-binding",
    BadAnchor = "bad-anchor",
    GroupOpener = "group-opener",
    GroupMember = "group-member",
    ClauseMember = "clause-member",
    ClauseClash = "clause-clash",
    ColonClash = "colon-clash",
    BraceClash = "brace-clash",
    ArgumentOrder = "argument-order",
    RowMember = "row-member",
    RowOpener = "row-opener",
    ImpliedArgument = "implied-argument",

    // Formats that are accepted, but cannot always be read back.
    ListBeforeComma = "list-before-comma",
    OpenEnd = "open-end",
    TakesFollower = "takes-follower",
    OpenerRepeated = "opener-repeated",
    BranchesAlike = "branches-alike",
    AmbiguousBrace = "ambiguous-brace",
    ValueGoesOn = "value-goes-on",
    TokensGlued = "tokens-glued",
    LostValue = "lost-value",
    AbsentValue = "absent-value",
    Unbalanced = "unbalanced",

    // Text that we read back, and MLIR does not.
    EmptyTypeList = "empty-type-list",
    MlirMisreads = "mlir-misreads",

    // The declaration around the format.
    Declaration = "declaration",
    UnknownOption = "unknown-option",
    RepeatedOption = "repeated-option",
    ConflictingOptions = "conflicting-options",
    BadName = "bad-name",
    DuplicateName = "duplicate-name",
    FieldMarker = "field-marker",
    FieldType = "field-type",
    WrongConstraint = "wrong-constraint",
    ListNotLast = "list-not-last",
    UnknownLength = "unknown-length",
    BadTrait = "bad-trait",
    BadFlow = "bad-flow",
    BadClass = "bad-class",
    CustomNotRust = "custom-not-rust",
    WrongDialect = "wrong-dialect",
    UnlistedOp = "unlisted-op",
    UnlistedType = "unlisted-type",
    UnlistedAttr = "unlisted-attr",
    UnlistedInterface = "unlisted-interface",
    IncompleteOp = "incomplete-op",

    // Rewrite rules.
    RuleSyntax = "rule-syntax",
    UnboundName = "unbound-name",
    UnusedName = "unused-name",
    MissingField = "missing-field",
    WrongField = "wrong-field",
    ResultTypes = "result-types",
    EndlessRule = "endless-rule",
}

impl std::fmt::Display for Code {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name())
    }
}
