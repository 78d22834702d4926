//! Brings each `define_ops!` the classes that it uses, as rustc would, if they are in the files at hand.

use std::collections::{HashMap, HashSet};

use ods_codegen::front::{Items, Use, parcel};
use proc_macro2::TokenStream;

use super::scopes::{Scope, Scopes, Target};
use super::{Declaration, RustFile};

/// How many macros a class may pass through.
const MAX_DEPTH: usize = 256;

/// Puts the parcels of its classes before the input of each `define_ops!`.
pub fn deliver(files: &mut [RustFile], scopes: &Scopes) {
    let declarations = files.iter_mut().flat_map(|file| &mut file.declarations);
    let inputs: Vec<_> = declarations
        .filter_map(
            |found| if let Declaration::DefineOps(input) = found { Some(input) } else { None },
        )
        .collect();
    let mut post =
        Post { scopes, inputs, complete: HashSet::new(), offers: HashMap::new(), open: Vec::new() };
    (0..post.inputs.len()).for_each(|index| post.complete(index));
}

/// Macros are numbered in the order of the files, as [`Scopes`] numbers them.
struct Post<'a> {
    scopes: &'a Scopes,
    inputs: Vec<&'a mut TokenStream>,
    /// The macros that have all their parcels.
    complete: HashSet<usize>,
    /// The classes of those that were asked for one.
    offers: HashMap<usize, Vec<parcel::SharedClass>>,
    /// The macros that are waiting for a class.
    open: Vec<usize>,
}

impl Post<'_> {
    fn complete(&mut self, index: usize) {
        if !self.complete.insert(index) {
            return;
        }
        let (scope, uses) = self.scopes.of_macro(index);
        self.open.push(index);
        let parcels: Vec<_> = uses.iter().map(|class| self.fetch(scope, class)).collect();
        self.open.pop();
        let input = &mut *self.inputs[index];
        for parcel in &parcels {
            *input = parcel::deliver(parcel, input);
        }
    }

    fn fetch(&mut self, scope: Scope, class: &Use) -> TokenStream {
        let name = &class.class;
        let (problem, help) = match self.scopes.find_class(scope, class) {
            Target::Class(index, _) if self.open.contains(&index) => (
                "its macro needs a class of this one".to_owned(),
                "move what both need into a third `define_ops!`".to_owned(),
            ),
            Target::Class(..) if self.open.len() == MAX_DEPTH => {
                (format!("it comes through more than {MAX_DEPTH} macros"), "use fewer".to_owned())
            }
            Target::Class(index, own_name) => {
                self.complete(index);
                let read = || Items::read(self.inputs[index].clone()).resolve().shared;
                let mut offers = self.offers.entry(index).or_insert_with(read).iter();
                match offers.find(|offer| offer.name == own_name) {
                    Some(offer) => return offer.parcel(),
                    None => ("its macro has two of that name".to_owned(), "rename one".to_owned()),
                }
            }
            Target::Outside(start) => (
                format!("`{start}` is another crate, or a module outside these files"),
                "`ods-gen` reads one file and its modules: give it the root of the crate; \
                 only rustc can follow a class into another crate"
                    .to_owned(),
            ),
            Target::Private => (
                "it is private to its macro".to_owned(),
                format!("declare it as `pub(crate) class {name}`"),
            ),
            Target::Ambiguous => (
                "there are several of that name in its module".to_owned(),
                "rename all but one".to_owned(),
            ),
            Target::Missing => (
                "no `define_ops!` in that module declares it".to_owned(),
                "check the path; a class that another macro writes can only be followed by rustc"
                    .to_owned(),
            ),
        };
        parcel::missing(&format!("cannot follow class `{name}`: {problem}"), &help)
    }
}
