//! From an event block's table of objects to the objects themselves, which know the names of their values.

use rustc_hash::FxHashMap;

use crate::{
    application::{Application, Object, ObjectId, Variable, extension_handle},
    extension::Extension,
};

pub struct Entry {
    /// The object info that records use.
    pub key: u16,
    pub object_type: i16,
    pub name: String,
    pub type_name: String,
    pub subject: Subject,
}

pub enum Subject {
    Handle(i32),
    Named,
    Qualifier(u16),
}

/// The objects that a sheet can mean: those of its frame, or of every frame.
#[derive(Default)]
pub struct Scope {
    by_handle: FxHashMap<i32, ObjectId>,
    by_name: FxHashMap<String, ObjectId>,
    members: FxHashMap<(u16, i16), Vec<ObjectId>>,
    qualifiers: FxHashMap<(u16, i16), ObjectId>,
}

impl Scope {
    pub fn add(&mut self, handle: i32, id: ObjectId, object: &Object) {
        self.by_handle.insert(handle, id);
        self.by_name.entry(object.name.clone()).or_insert(id);
        for &qualifier in &object.qualifiers {
            self.members.entry((qualifier, object.object_type)).or_default().push(id);
        }
    }

    pub fn resolve(&mut self, entry: Entry, application: &mut Application) -> ObjectId {
        let Entry { object_type, name, type_name, subject, .. } = entry;
        let known = match subject {
            Subject::Handle(handle) => self.by_handle.get(&handle),
            Subject::Named => self.by_name.get(&name),
            Subject::Qualifier(number) => self.qualifiers.get(&(number, object_type)),
        };
        if let Some(&id) = known {
            return id;
        }
        let Subject::Qualifier(number) = subject else {
            // Global events outlive the extensions that they mention, and then only the entry knows which it was.
            if let Some(handle) = extension_handle(object_type) {
                application.extensions.entry(handle).or_insert_with(|| Extension::new(&type_name, type_name.clone()));
            }
            return application.add_object(Object { name, object_type, ..Object::default() });
        };
        let members = self.members.get(&(number, object_type)).into_iter().flatten();
        let members: Vec<&Object> = members.map(|&id| application.object(id)).collect();
        let id = application.add_object(Object {
            name,
            object_type,
            qualifier: Some(number),
            values: shared_names(&members, |member| &member.values),
            strings: shared_names(&members, |member| &member.strings),
            flags: shared_names(&members, |member| &member.flags),
            ..Object::default()
        });
        self.qualifiers.insert((number, object_type), id);
        id
    }
}

/// A qualifier's value has a name where all members that name it agree.
fn shared_names(members: &[&Object], list: fn(&Object) -> &[Variable]) -> Vec<Variable> {
    let mut names: Vec<Option<&str>> = Vec::new();
    for variables in members.iter().map(|member| list(member)) {
        names.resize(names.len().max(variables.len()), None);
        for (shared, variable) in names.iter_mut().zip(variables).filter(|(_, variable)| !variable.name.is_empty()) {
            *shared = Some(if shared.is_none_or(|name| name == variable.name) { &variable.name } else { "" });
        }
    }
    names.into_iter().map(|name| Variable { name: name.unwrap_or_default().into(), ..Variable::default() }).collect()
}
