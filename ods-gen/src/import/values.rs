//! The Rust values of attributes and parameters, and their defaults.

use super::{Importer, cpp};

/// What kind of Rust value a field holds.
#[derive(Clone, PartialEq)]
pub enum Kind {
    Bool,
    Integer(&'static str),
    Float(&'static str),
    Text,
    /// An imported enum, by its Rust name.
    Enum(String),
    /// A list that is viewed as a slice.
    Slice(&'static str),
    /// A list that is viewed as `Items`.
    Items(Box<Kind>),
    Optional(Box<Kind>),
    /// An imported attribute.
    Struct(String),
    Other(&'static str),
}

impl Kind {
    pub fn rust(&self) -> String {
        match self {
            Kind::Bool => "bool".to_owned(),
            Kind::Text => "String".to_owned(),
            Kind::Integer(name) | Kind::Float(name) | Kind::Other(name) => (*name).to_owned(),
            Kind::Enum(name) | Kind::Struct(name) => name.clone(),
            Kind::Slice(member) => format!("Vec<{member}>"),
            Kind::Items(member) => format!("Vec<{}>", member.rust()),
            Kind::Optional(member) => format!("Option<{}>", member.rust()),
        }
    }

    /// The kind of one of C++'s integer types.
    pub fn of_integer(cpp_type: &str) -> Option<Kind> {
        Some(Kind::Integer(match cpp_type.trim_start_matches("std::") {
            "int8_t" => "i8",
            "int16_t" | "short" => "i16",
            "int32_t" | "int" => "i32",
            "int64_t" | "long" | "long long" => "i64",
            "uint8_t" => "u8",
            "uint16_t" => "u16",
            "uint32_t" | "unsigned" | "unsigned int" => "u32",
            "uint64_t" | "size_t" | "unsigned long" | "unsigned long long" => "u64",
            _ => return None,
        }))
    }
}

impl Importer<'_> {
    /// A C++ default as the constraint's view of it, if it is a plain value.
    pub(super) fn default_value(&self, kind: &Kind, written: &str) -> Option<String> {
        let code = cpp::normal(written);
        match kind {
            Kind::Bool => match code.as_str() {
                "true" | "1" => Some("true".to_owned()),
                "false" | "0" | "{}" => Some("false".to_owned()),
                _ => None,
            },
            Kind::Integer(name) => integer(name, &code),
            Kind::Float(_) => code
                .trim_end_matches('f')
                .parse::<f32>()
                .ok()
                .filter(|value| value.is_finite())
                .and_then(|_| {
                    code.trim_end_matches('f').parse::<f64>().ok().map(|value| format!("{value:?}"))
                }),
            Kind::Text if code == "{}" => Some("\"\"".to_owned()),
            // Rust reads the common escapes as C++ does, and refuses the others.
            Kind::Text => syn::parse_str::<syn::LitStr>(written.trim())
                .ok()
                .map(|text| format!("{:?}", text.value())),
            Kind::Enum(name) => self.enum_value(name, &code),
            Kind::Struct(name) => {
                let [only] = &self.definitions.values().find(|def| def.name == *name)?.fields[..]
                else {
                    return None;
                };
                Some(format!("&{name} {{ {}: {} }}", only.name, self.enum_value(&only.ty, &code)?))
            }
            Kind::Slice("Attribute") => (code == "{}").then(|| "&[]".to_owned()),
            Kind::Slice(member) => {
                let member = match *member {
                    "bool" => Kind::Bool,
                    "f32" | "f64" => Kind::Float(member),
                    _ => Kind::Integer(member),
                };
                Some(format!("&[{}]", self.members(&member, &code)?))
            }
            Kind::Items(member) if code == "{}" => {
                Some(format!("(&[] as &[{}]).into()", member.rust()))
            }
            Kind::Items(member)
                if matches!(**member, Kind::Integer(_) | Kind::Bool | Kind::Float(_)) =>
            {
                Some(format!("(&[{}]).into()", self.members(member, &code)?))
            }
            Kind::Optional(_) => {
                matches!(code.as_str(), "std::nullopt" | "{}").then(|| "None".to_owned())
            }
            _ => None,
        }
    }

    pub(super) fn members(&self, kind: &Kind, code: &str) -> Option<String> {
        let list = code.strip_prefix('{')?.strip_suffix('}')?;
        let members =
            cpp::arguments(list).into_iter().map(|member| self.default_value(kind, member));
        Some(members.collect::<Option<Vec<_>>>()?.join(", "))
    }

    /// One case, or several flags with `|` between them.
    fn enum_value(&self, name: &str, code: &str) -> Option<String> {
        let imported = self.enums.values().find(|imported| imported.name == name)?;
        let case = |written: &str| {
            let value = if written == "{}" { Some(0) } else { cpp::integer(written) };
            let case = imported
                .cases
                .iter()
                .find(|case| case.symbol == cpp::last_name(written) || value == Some(case.value))?;
            Some(format!("{name}::{}", case.name))
        };
        if imported.is_flags && code == "{}" {
            return case(code).or_else(|| {
                Some(format!("<{name} as Enum>::from_bits(0).expect(\"no flags are valid flags\")"))
            });
        }
        let cases = code.split('|').map(case).collect::<Option<Vec<_>>>()?;
        (cases.len() == 1 || imported.is_flags).then(|| cases.join(" | "))
    }
}

/// A literal that fits the Rust type `name`, with the bits that C++ would give it.
fn integer(name: &str, code: &str) -> Option<String> {
    let value = match code {
        "{}" => 0,
        "ShapedType::kDynamic" if name == "i64" => return Some("DYNAMIC".to_owned()),
        _ => cpp::integer(cpp::captures("static_cast<@>(@)", code).map_or(code, |parts| parts[1]))?,
    };
    let spare = 64 - name[1..].parse::<u32>().ok()?;
    Some(if name.starts_with('u') {
        (value.cast_unsigned() << spare >> spare).to_string()
    } else {
        (value << spare >> spare).to_string()
    })
}
