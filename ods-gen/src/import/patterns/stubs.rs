//! The functions that stand for C++ in a pattern. Each gives `None` until it is written.

use ods_codegen::code;

use super::{Translation, Typed};
use crate::import::report::Gap;
use crate::import::writer::Item;
use crate::import::{cpp, names, prose};
use crate::tablegen::Record;

impl Translation<'_, '_> {
    /// A call of the stub for the C++ `written`, which `record` holds. `first` is `ir` or `builder`.
    pub(super) fn stub(
        &mut self,
        record: Record,
        written: &str,
        first: &str,
        arguments: &[Typed],
        ty: &str,
    ) -> String {
        let called = cpp::normal(written);
        let called = cpp::last_name(called.split(['(', '<']).next().unwrap_or_default());
        let wish = match called.rsplit('.').next() {
            _ if !record.is_anonymous() && !record.is("Pattern") => record.name,
            Some(called) if !called.contains('$') && called.len() < 40 => called,
            _ => "",
        };
        let wish = if wish.is_empty() { format!("native_{ty}") } else { wish.to_owned() };
        let task = format!("port the C++ {}", code(&cpp::shortened(&prose::one_line(written))));
        // Two snippets may be alike as far as they are shown.
        let key = format!("{written}{}", if written.ends_with("...") { record.name } else { "" });
        self.keyed_stub(&key, &wish, &task, first, arguments, ty)
    }

    /// The same for work that `task` describes.
    pub(super) fn described_stub(
        &mut self,
        wish: &str,
        task: &str,
        first: &str,
        arguments: &[Typed],
        ty: &str,
    ) -> String {
        self.keyed_stub(task, wish, task, first, arguments, ty)
    }

    fn keyed_stub(
        &mut self,
        key: &str,
        wish: &str,
        task: &str,
        first: &str,
        arguments: &[Typed],
        ty: &str,
    ) -> String {
        let borrow = |argument: &Typed| if argument.is_copied() { "" } else { "&" };
        let parameters = arguments.iter().enumerate().map(|(index, argument)| {
            let ty = match argument
                .ty
                .strip_prefix("Vec<")
                .and_then(|member| member.strip_suffix('>'))
            {
                Some(member) => format!("[{member}]"),
                None if argument.ty == "String" => "str".to_owned(),
                None => argument.ty.clone(),
            };
            format!(", _arg{index}: {}{ty}", borrow(argument))
        });
        let receiver = if first == "ir" { "_ir: &Ir" } else { "_builder: &mut Builder" };
        let signature = format!("({receiver}{}) -> Option<{ty}>", parameters.collect::<String>());

        let (importer, key) = (&mut *self.importer, format!("{signature}{key}"));
        if !importer.helpers.contains_key(&key) {
            let (name, mut item) =
                (importer.scope.claim(&[names::snake(wish, "native")]), Item::default());
            importer.leave(&mut item, Gap::Behaviour, &name, task);
            item.code(format!("pub fn {name}{signature} {{ None }}"));
            importer.functions.push(item);
            importer.helpers.insert(key.clone(), name);
        }
        let name = importer.helpers[&key].clone();
        self.stubs.extend((!self.stubs.contains(&name)).then(|| name.clone()));
        self.used.extend(arguments.iter().map(|argument| argument.rust.clone()));
        let given: String = arguments
            .iter()
            .map(|argument| format!(", {}{}", borrow(argument), argument.rust))
            .collect();
        // The path keeps a variable of the same name from hiding it, and the macro from taking it for one of its words.
        format!("self::{name}({first}{given})")
    }
}
