//! A condition on types, as the runtime's constraints can spell it.

/// The longest tuple of constraints, and of numbers, that the runtime takes.
const LONGEST_TUPLE: usize = 16;
const LONGEST_NUMBER_LIST: usize = 12;

#[derive(Clone, PartialEq)]
pub enum Rule {
    /// A Rust type that is a constraint.
    Named(String),
    /// A constraint that takes a list of numbers, any of which will do.
    OneOf(&'static str, Vec<i64>),
    /// A kind of container, by the name that takes its element, such as `TensorOf`.
    Container(&'static str, Box<Rule>),
    All(Vec<Rule>),
    Any(Vec<Rule>),
}

/// Each kind of container, with the name for one of any element.
const CONTAINERS: [(&str, &str); 13] = [
    ("ShapedOf", "AnyShaped"),
    ("TensorOf", "AnyTensor"),
    ("RankedTensorOf", "AnyRankedTensor"),
    ("UnrankedTensorOf", "AnyUnrankedTensor"),
    ("MemRefOf", "AnyMemRef"),
    ("UnrankedMemRefOf", "AnyUnrankedMemRef"),
    ("RankedOrUnrankedMemRefOf", "AnyRankedOrUnrankedMemRef"),
    ("VectorOfAnyRankOf", "AnyVectorOfAnyRank"),
    ("VectorOfNonZeroRankOf", "AnyVectorOfNonZeroRank"),
    ("FixedVectorOfAnyRank", "AnyFixedVectorOfAnyRank"),
    ("FixedVectorOfNonZeroRankOf", "AnyFixedVectorOfNonZeroRank"),
    ("ScalableVectorOfAnyRank", "AnyScalableVectorOfAnyRank"),
    ("Complex", "AnyComplex"),
];

/// A kind of container, a further condition, and the kind that says both.
const NARROWER: [(&str, &str, &str); 6] = [
    ("VectorOfAnyRankOf", "HasRankGreaterOrEqual<1>", "VectorOfNonZeroRankOf"),
    ("FixedVectorOfAnyRank", "HasRankGreaterOrEqual<1>", "FixedVectorOfNonZeroRankOf"),
    ("VectorOfNonZeroRankOf", "AnyVectorOfNonZeroRank", "VectorOfNonZeroRankOf"),
    ("TensorOf", "HasRankGreaterOrEqual<0>", "RankedTensorOf"),
    ("RankedTensorOf", "HasRankGreaterOrEqual<0>", "RankedTensorOf"),
    ("MemRefOf", "HasRankGreaterOrEqual<0>", "MemRefOf"),
];

impl Rule {
    pub fn named(name: impl Into<String>) -> Rule {
        let name = name.into();
        CONTAINERS
            .iter()
            .find(|(_, any)| *any == name)
            .map_or(Rule::Named(name), |(kind, _)| Rule::container(kind))
    }

    pub fn anything() -> Rule {
        Rule::Named("AnyType".to_owned())
    }

    pub fn container(kind: &'static str) -> Rule {
        Rule::Container(kind, Box::new(Rule::anything()))
    }

    pub fn any(members: Vec<Rule>) -> Rule {
        let mut merged: Vec<Rule> = Vec::new();
        for member in members
            .into_iter()
            .flat_map(|member| if let Rule::Any(inner) = member { inner } else { vec![member] })
        {
            match (merged.last_mut(), member) {
                (Some(Rule::OneOf(kind, numbers)), Rule::OneOf(other, more))
                    if *kind == other && numbers.len() + more.len() <= LONGEST_NUMBER_LIST =>
                {
                    numbers.extend(more);
                }
                (_, member) => merged.extend((!merged.contains(&member)).then_some(member)),
            }
        }
        match merged.len() {
            0 => Rule::named("NotType<AnyType>"),
            1 => merged.remove(0),
            _ if merged.contains(&Rule::anything()) => Rule::anything(),
            _ => Rule::Any(merged),
        }
    }

    pub fn all(members: Vec<Rule>) -> Rule {
        let mut merged: Vec<Rule> = Vec::new();
        for member in members
            .into_iter()
            .flat_map(|member| if let Rule::All(inner) = member { inner } else { vec![member] })
        {
            let is_absorbed = merged.iter_mut().any(|earlier| earlier.absorb(&member));
            if !is_absorbed && member != Rule::anything() {
                merged.push(member);
            }
        }
        match merged.len() {
            0 => Rule::anything(),
            1 => merged.remove(0),
            _ => Rule::All(merged),
        }
    }

    /// Makes this rule say `other` too, if it can without growing.
    fn absorb(&mut self, other: &Rule) -> bool {
        match (&mut *self, other) {
            (this, _) if this == other => {}
            (Rule::Container(kind, element), Rule::Container(other_kind, other_element))
                if (kind == other_kind || (*other_kind == "ShapedOf" && *kind != "Complex"))
                    && (**element == Rule::anything() || **other_element == Rule::anything()) =>
            {
                **element = Rule::all(vec![(**element).clone(), (**other_element).clone()]);
            }
            (Rule::Container(kind, _), _) => {
                match NARROWER.iter().find(|(wide, more, _)| wide == kind && *more == other.rust())
                {
                    Some((.., narrow)) => *kind = narrow,
                    None => return false,
                }
            }
            // A rank of its own says that there is one.
            (Rule::Named(name), Rule::OneOf("HasAnyRankOf", _))
                if name == "HasRankGreaterOrEqual<0>" =>
            {
                *self = other.clone()
            }
            _ => return false,
        }
        true
    }

    pub fn rust(&self) -> String {
        match self {
            Rule::Named(name) => name.clone(),
            Rule::OneOf(kind, numbers) => format!("{kind}<{}>", number_list(numbers)),
            Rule::Container(kind, element) => {
                match CONTAINERS.iter().find(|(known, _)| known == kind) {
                    Some((_, any)) if **element == Rule::anything() => (*any).to_owned(),
                    _ => format!("{kind}<{}>", element.as_argument()),
                }
            }
            Rule::All(members) => {
                let rest = members[1..].iter().map(Rule::rust).collect();
                format!("ConfinedType<{}, {}>", members[0].rust(), nested("AllOfType", rest))
            }
            Rule::Any(members) => nested("AnyTypeOf", members.iter().map(Rule::rust).collect()),
        }
    }

    /// Where a constraint is an argument, a bare tuple means any of its members.
    fn as_argument(&self) -> String {
        match self {
            Rule::Any(members) if members.len() <= LONGEST_TUPLE => {
                tuple(&members.iter().map(Rule::rust).collect::<Vec<_>>())
            }
            _ => self.rust(),
        }
    }

    /// The constraint that this one takes its syntax and its builder from.
    pub fn head(&self) -> String {
        if let Rule::All(members) = self { members[0].rust() } else { self.rust() }
    }
}

fn tuple(members: &[String]) -> String {
    format!("({})", members.join(", "))
}

/// `Family<(a, b, …)>`, nested if there are too many for one tuple. A single member stands for itself.
pub fn nested(family: &str, members: Vec<String>) -> String {
    match members.len() {
        1 => members.concat(),
        count if count <= LONGEST_TUPLE => format!("{family}<{}>", tuple(&members)),
        _ => nested(
            family,
            members.chunks(LONGEST_TUPLE).map(|chunk| nested(family, chunk.to_vec())).collect(),
        ),
    }
}

pub fn number_list(numbers: &[i64]) -> String {
    let members: Vec<_> = numbers.iter().map(|number| format!("Num<{number}>")).collect();
    if members.len() == 1 { members.concat() } else { tuple(&members) }
}

/// Whether [`number_list`] can spell this many.
pub fn fits_number_list(numbers: &[i64]) -> bool {
    numbers.len() <= LONGEST_NUMBER_LIST
}
