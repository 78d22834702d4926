//! Brings the records of MLIR 19 to 21 into the shape that they have in 22, and refuses older ones.

use anyhow::{Result, bail};
use serde_json::{Map, Value, json};

/// A field that we give to a stock constraint which admitted other types than its namesake does now.
pub const HAS_OTHER_MEANING: &str = "!hasOtherMeaning";

/// A class, and the one that has since been split from it or has replaced it.
const CLASSES: [(&str, &str); 5] = [
    ("EnumAttrInfo", "EnumInfo"),
    ("EnumAttrCaseInfo", "EnumCase"),
    ("BitEnumAttr", "BitEnumBase"),
    ("IntProperty", "IntProp"),
    ("OptionalProperty", "OptionalProp"),
];

/// These included `index`, until there was `SignlessIntegerOrIndexLike`.
const WITH_INDEX: [&str; 2] = ["SignlessIntegerLike", "SignlessIntegerOrFloatLike"];

pub(super) fn upgrade(defs: &mut Map<String, Value>) -> Result<()> {
    if defs.contains_key("AnyTensor") && !defs.contains_key("HasValueSemanticsPred") {
        bail!(
            "it includes the .td files of MLIR 18 or older; the oldest that can be read are those of MLIR 19"
        );
    }
    for (old, new) in CLASSES {
        let members = defs["!instanceof"][old].as_array().cloned().unwrap_or_default();
        for name in members.iter().filter_map(Value::as_str) {
            let classes = defs
                .get_mut(name)
                .and_then(|record| record.get_mut("!superclasses")?.as_array_mut());
            if let Some(classes) = classes.filter(|classes| !classes.contains(&json!(new))) {
                classes.insert(0, json!(new));
                let listed = &mut defs["!instanceof"][new];
                *listed =
                    listed.as_array().into_iter().flatten().cloned().chain([json!(name)]).collect();
            }
        }
    }
    let has_index_apart = defs.contains_key("SignlessIntegerOrIndexLike");
    let additions = defs.iter().map(|(name, record)| {
        let is_other = !has_index_apart && WITH_INDEX.contains(&name.as_str());
        let meaning = is_other.then(|| (HAS_OTHER_MEANING, json!(1)));
        (name.clone(), Vec::from_iter(newer_fields(defs, record).into_iter().chain(meaning)))
    });
    for (name, fields) in additions.filter(|(_, fields)| !fields.is_empty()).collect::<Vec<_>>() {
        if let Some(record) = defs.get_mut(&name).and_then(Value::as_object_mut) {
            record.extend(fields.into_iter().map(|(field, value)| (field.to_owned(), value)));
        }
    }
    Ok(())
}

/// The fields that `record` would have today, where it lacks them or has them in another spelling.
fn newer_fields(defs: &Map<String, Value>, record: &Value) -> Vec<(&'static str, Value)> {
    let is = |class: &str| {
        record["!superclasses"].as_array().is_some_and(|all| all.iter().any(|own| own == class))
    };
    let lacks = |field: &str| record.get(field).is_none();
    let mut fields = Vec::new();
    if is("TypeConstraint") && lacks("cppType") {
        fields.push(("cppType", record["cppClassName"].clone()));
    }
    if is("EnumAttrInfo") && lacks("bitwidth") {
        let integer = record["valueType"]["def"].as_str().and_then(|name| defs.get(name));
        fields.extend(integer.map(|integer| ("bitwidth", integer["bitwidth"].clone())));
    }
    if is("BitEnumAttr") && lacks("printBitEnumQuoted") {
        fields.push(("printBitEnumQuoted", json!(1)));
    }
    let test = record["predExpr"].as_str().unwrap_or_default();
    if let Some(format) =
        test.strip_prefix("$_self.isFloat").and_then(|rest| rest.strip_suffix("()"))
    {
        fields.push(("predExpr", json!(format!("::llvm::isa<::mlir::Float{format}Type>($_self)"))));
    } else if let Some(memref) =
        test.trim().strip_prefix("isStrided(").and_then(|rest| rest.strip_suffix(')'))
    {
        fields.push(("predExpr", json!(format!("{memref}.isStrided()"))));
    }
    fields
}

#[cfg(test)]
mod tests {
    use super::*;

    fn upgraded(dump: Value) -> Result<Value> {
        let Value::Object(mut defs) = dump else { unreachable!() };
        upgrade(&mut defs).map(|()| defs.into())
    }

    #[test]
    fn flags_of_mlir_19_stay_flags_of_their_width() {
        let dump = upgraded(json!({
            "!instanceof": {"EnumAttrInfo": ["Sides"], "BitEnumAttr": ["Sides"]},
            "Sides": {"!superclasses": ["EnumAttrInfo", "BitEnumAttr"], "valueType": {"def": "I8"}},
            "I8": {"!superclasses": ["TypeConstraint"], "bitwidth": 8, "cppClassName": "IntegerType"},
            "SignlessIntegerLike": {},
        }))
        .unwrap();
        assert_eq!(
            dump["Sides"]["!superclasses"],
            json!(["BitEnumBase", "EnumInfo", "EnumAttrInfo", "BitEnumAttr"])
        );
        assert_eq!([&dump["Sides"]["bitwidth"], &dump["Sides"]["printBitEnumQuoted"]], [8, 1]);
        assert_eq!(dump["!instanceof"]["EnumInfo"], json!(["Sides"]));
        assert_eq!(dump["I8"]["cppType"], "IntegerType");
        assert_eq!(dump["SignlessIntegerLike"][HAS_OTHER_MEANING], 1);
        assert_eq!(upgraded(dump.clone()).unwrap(), dump);
    }

    #[test]
    fn older_files_are_refused_by_name() {
        let error = upgraded(json!({"!instanceof": {}, "AnyTensor": {}})).unwrap_err();
        assert!(error.to_string().contains("MLIR 19"));
    }
}
