//! The functions that stand for C++ in a pattern. Each gives `None` until it is written.

use super::{Translation, Typed};
use crate::import::cpp_files::excerpt;
use crate::import::report::Gap;
use crate::import::stubs::Task;
use crate::import::writer::Item;
use crate::import::{cpp, names};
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
        let task = Task::new(
            Gap::Behaviour,
            "port the C++ of a rule, which is off while this gives `None`",
            excerpt(written),
        );
        self.keyed_stub(written, &wish, task, first, arguments, ty)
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
        self.keyed_stub(task, wish, Task::new(Gap::Behaviour, task, ""), first, arguments, ty)
    }

    fn keyed_stub(
        &mut self,
        key: &str,
        wish: &str,
        task: Task,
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
            format!(", arg{index}: {}{ty}", borrow(argument))
        });
        let receiver = if first == "ir" { "ir: &Ir" } else { "builder: &mut Builder" };
        let signature = format!("({receiver}{}) -> Option<{ty}>", parameters.collect::<String>());

        let (importer, wish) = (&mut *self.importer, names::snake(wish, "native"));
        let words = names::from_words(&cpp::telling_words(&format!("{key} {signature}")), "The");
        let longer = words.iter().map(|words| {
            format!("{}_{}", wish.replace("r#", ""), names::snake(words, "").replace("r#", ""))
        });
        let wishes = Vec::from_iter([wish.clone()].into_iter().chain(longer));
        let key = format!("rule {} {signature} {}", importer.dialect, cpp::normal(key));
        let name = importer.stub(&key, (&importer.module(), &wishes), task, |name| {
            Item::of(format!("pub fn {name}{signature} {{ None }}"))
        });
        self.stubs.extend((!self.stubs.contains(&name)).then(|| name.clone()));
        self.used.extend(arguments.iter().map(|argument| argument.rust.clone()));
        let given: String = arguments
            .iter()
            .map(|argument| format!(", {}{}", borrow(argument), argument.rust))
            .collect();
        format!("{name}({first}{given})")
    }
}
