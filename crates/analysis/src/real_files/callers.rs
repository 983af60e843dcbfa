//! Whether a method can be called, found by working back from it towards the program's own code.
//! That parses only the classes on the way, where working forwards would parse most of them.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use cafebabe::attributes::AttributeData;
use cafebabe::bytecode::Opcode;
use cafebabe::constant_pool::{Loadable, MemberRef};
use cafebabe::{ClassFile, MethodAccessFlags, MethodInfo};
use rayon::prelude::*;

use super::reach::{Id, Reach};
use crate::{class_file, instructions};

/// Stands for a member's name and descriptor.
pub(super) type Key = u64;

/// All of a class's constructors count as one, since any of them makes an instance.
const CONSTRUCTOR: Key = 0;
const INITIALIZER: Key = 1;

pub(super) fn key(name: &str, descriptor: &str) -> Key {
    match name {
        "<clinit>" => INITIALIZER,
        _ => BuildHasherDefault::<DefaultHasher>::new().hash_one((name, descriptor)),
    }
}

pub(super) fn key_of(member: &MemberRef) -> Key {
    key(&member.name_and_type.name, &member.name_and_type.descriptor)
}

#[derive(Default)]
struct Class {
    supertypes: Vec<Id>,
    /// Whether it has a supertype in the JDK besides `Object`, whose methods are not known here.
    extends_jdk: bool,
    methods: Vec<Method>,
}

struct Method {
    key: Key,
    flags: MethodAccessFlags,
    is_constructor: bool,
    is_annotated: bool,
    uses: Vec<(Id, Key)>,
}

pub(super) struct Callers<'r> {
    reach: &'r Reach<'r, 'r>,
    classes: HashMap<Id, Class>,
    /// A search that fails leaves only methods that are never called.
    seen: HashSet<(Id, Key)>,
}

impl<'r> Callers<'r> {
    pub fn new(reach: &'r Reach) -> Self {
        Self {
            reach,
            classes: HashMap::new(),
            seen: HashSet::new(),
        }
    }

    /// Frameworks call into a program in too many ways to tell, so all of its own code counts.
    pub fn is_called(&mut self, class: Id, method: Key) -> bool {
        let mut open = VecDeque::from([(class, method)]);
        while let Some((class, method)) = open.pop_front() {
            if !self.seen.insert((class, method)) {
                continue;
            }
            if self.reach.is_own(class) || self.is_called_by_name(class, method) {
                return true;
            }
            open.extend(self.callers(class, method));
        }
        false
    }

    fn is_called_by_name(&mut self, class: Id, method: Key) -> bool {
        self.load(&[class]);
        let is_public = |it: &Method| it.flags.contains(MethodAccessFlags::PUBLIC);
        self.reach.is_named(class) && self.method(class, method).is_none_or(is_public)
    }

    fn callers(&mut self, id: Id, wanted: Key) -> Vec<(Id, Key)> {
        let mut callers = Vec::new();
        if self.is_callback(id, wanted) {
            callers.push((id, CONSTRUCTOR));
        }
        // Whatever makes an instance, by reflection too, may use this constructor.
        if self.is_constructor(id, wanted) {
            return vec![(id, CONSTRUCTOR)];
        }
        let users = self.reach.users(id);
        self.load(users);
        let is_wanted = |it: &(Id, Key)| it.0 == id && (it.1 == wanted || wanted == INITIALIZER);
        for &user in users {
            let class = &self.classes[&user];
            let methods = class.methods.iter();
            let calling = methods.filter(|it| it.uses.iter().any(is_wanted));
            callers.extend(calling.map(|it| (user, it.key)));
            let inherits = wanted == INITIALIZER || self.method(user, wanted).is_none();
            if inherits && class.supertypes.contains(&id) {
                callers.push((user, wanted));
            }
        }
        callers
    }

    fn is_constructor(&self, class: Id, method: Key) -> bool {
        self.method(class, method)
            .is_some_and(|it| it.is_constructor)
    }

    /// Whether having an instance is enough for it to be called: through a supertype, or by a
    /// framework that reads its annotations.
    fn is_callback(&mut self, id: Id, wanted: Key) -> bool {
        let (mut is_public, hidden) = (
            false,
            MethodAccessFlags::STATIC | MethodAccessFlags::PRIVATE,
        );
        match self.method(id, wanted) {
            _ if wanted == CONSTRUCTOR || wanted == INITIALIZER => return false,
            Some(it) if it.is_constructor => return false,
            Some(it) if it.is_annotated => return true,
            Some(it) if it.flags.intersects(hidden) => return false,
            Some(it) => {
                is_public = it
                    .flags
                    .intersects(MethodAccessFlags::PUBLIC | MethodAccessFlags::PROTECTED)
            }
            None => {}
        }
        let (mut open, mut seen) = (vec![id], HashSet::new());
        while let Some(class) = open.pop() {
            if !seen.insert(class) {
                continue;
            }
            self.load(&[class]);
            let overrides = class != id && self.method(class, wanted).is_some();
            if overrides || is_public && self.classes[&class].extends_jdk {
                return true;
            }
            open.extend(&self.classes[&class].supertypes);
        }
        false
    }

    fn method(&self, class: Id, key: Key) -> Option<&Method> {
        self.classes[&class].methods.iter().find(|it| it.key == key)
    }

    fn load(&mut self, ids: &[Id]) {
        let missing = ids.par_iter().filter(|it| !self.classes.contains_key(it));
        let loaded = Vec::from_par_iter(missing.map(|&id| {
            let bytes = self.reach.bytes(id);
            let parsed = class_file::parse_with_instructions(&bytes);
            (
                id,
                parsed
                    .map(|it| Class::of(self.reach, &it))
                    .unwrap_or_default(),
            )
        }));
        self.classes.extend(loaded);
    }
}

impl Class {
    fn of(reach: &Reach, class: &ClassFile) -> Self {
        let markers = [
            "java/lang/Object",
            "java/io/Serializable",
            "java/lang/Cloneable",
        ];
        let supertypes = || class_file::supertypes(class).filter(|it| !markers.contains(it));
        let methods = class.methods.iter().map(|it| Method::of(reach, class, it));
        Self {
            supertypes: supertypes().filter_map(|it| reach.class(it)).collect(),
            extends_jdk: supertypes().any(|it| reach.class(it).is_none()),
            methods: methods.collect(),
        }
    }
}

impl Method {
    fn of(reach: &Reach, class: &ClassFile, method: &MethodInfo) -> Self {
        let mut uses = Vec::new();
        let mut add = |owner: &str, key| uses.extend(reach.class(owner).map(|it| (it, key)));
        let code = instructions::of(method).into_iter();
        for (_, opcode) in code.flat_map(|(_, it)| &it.opcodes) {
            match opcode {
                Opcode::Getstatic(it) | Opcode::Putstatic(it) => add(&it.class_name, INITIALIZER),
                // Another class's literal may be handed to something that makes an instance.
                Opcode::Ldc(Loadable::ClassInfo(it)) | Opcode::LdcW(Loadable::ClassInfo(it))
                    if **it != *class.this_class =>
                {
                    add(it, CONSTRUCTOR)
                }
                _ => {}
            }
            let handles = instructions::handles(class, opcode);
            for callee in handles.iter().chain(instructions::callee(opcode)) {
                add(&callee.class_name, key_of(callee));
                if callee.name_and_type.name == "<init>" {
                    add(&callee.class_name, CONSTRUCTOR);
                }
            }
        }
        let is_annotated = method
            .attributes
            .iter()
            .any(|it| matches!(it.data, AttributeData::RuntimeVisibleAnnotations(_)));
        Self {
            key: key(&method.name, &method.descriptor.to_string()),
            flags: method.access_flags,
            is_constructor: method.name == "<init>",
            is_annotated,
            uses,
        }
    }
}
