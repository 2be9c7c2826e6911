//! What the JDK has and the library lacks. By it, what is not supported is told from a mistake.
//!
//! `tests/support/lacking.rs` writes the lists, for Java 17 and for what came later. A line names a package and classes, or a class
//! and members. With `.*` after the package, the line and the library together have all its classes. `name/2` is an
//! overload with two parameters, `name/*` one with any number, and `new` a constructor. `implements` marks an interface
//! that the library has as a class.

use crate::{ClassId, Origin, Program};

const LISTS: &str = concat!(include_str!("../library/lacking.txt"), include_str!("../library/newer.txt"));

fn lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    LISTS.lines().filter_map(|line| line.split_once(':'))
}

/// Whether every class of the package is known by name.
pub(crate) fn is_listed(package: &str) -> bool {
    lines().any(|(owner, _)| owner.strip_suffix(".*") == Some(package))
}

impl Program {
    /// The package of a well-known class of the JDK, whether the library has it or not.
    pub fn jdk_package(&self, name: &str) -> Option<&str> {
        let own = self.library_class(name).filter(|_| !name.starts_with('$'));
        own.map(|class| &*self.class(class).package).or_else(|| {
            let mut packages = lines().filter(|(owner, _)| !owner.contains(char::is_uppercase));
            Some(packages.find(|(_, names)| names.split_whitespace().any(|it| it == name))?.0.trim_end_matches(".*"))
        })
    }

    /// Whether the class has or inherits a member of this name in the JDK that the library leaves out.
    pub(crate) fn lacks(&self, class: ClassId, member: &str) -> bool {
        let ancestors = self.class(class).ancestors.iter().chain([&ClassId::OBJECT]).map(|&id| self.class(id));
        // Constructors are not inherited.
        let owners = ancestors.take(if member.starts_with("new/") { 1 } else { usize::MAX });
        let is_above = |name: &str| owners.clone().any(|it| it.origin == Origin::Library && it.binary_name == name);
        lines().any(|(owner, names)| is_above(owner) && names.split_whitespace().any(|name| name == member))
    }

    /// The same for a call with so many arguments.
    pub(crate) fn lacks_overload(&self, class: ClassId, name: &str, count: usize) -> bool {
        [name.to_owned(), format!("{name}/{count}"), format!("{name}/*")].iter().any(|it| self.lacks(class, it))
    }
}
