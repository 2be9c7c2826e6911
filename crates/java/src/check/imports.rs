//! What packages and imports bring into scope (JLS 7.5). A class that nothing brings in is found all the same.

use super::Compiler;
use super::access::Declared;
use crate::syntax::ast::{Import, Name, dotted};
use crate::{ClassId, Fallible, Origin, Visibility, fail, jdk};
use partwise_message::{Diagnostic, Span, msg};

/// What may follow `java.` in the name of a package.
const JDK_PACKAGES: &str = "applet awt beans io lang math net nio rmi security sql text time util";

/// Whether the path starts like a name of the JDK, or of JUnit, which an export is compiled with.
pub(super) fn is_provided(path: &[Name]) -> bool {
    match (&*path[0].text, path.get(1).map_or("", |name| &name.text)) {
        ("java", second) => JDK_PACKAGES.split(' ').any(|known| known == second),
        (first, second) => first == "javax" || (first, second) == ("org", "junit"),
    }
}

/// Whether the path starts as the packages of published libraries do.
fn is_published(path: &[Name]) -> bool {
    const DOMAINS: &str = "android androidx com dev edu io jakarta javafx jdk junit lombok net org sun";
    let is_country = path[0].text.len() == 2 && path.len() > 3;
    let packages = path.iter().take_while(|name| name.text.starts_with(char::is_lowercase)).count();
    is_country && packages > 2 || packages > 1 && DOMAINS.split(' ').any(|domain| domain == path[0].text)
}

impl Import {
    fn names(&self, name: &str) -> bool {
        !self.all && self.path.last().is_some_and(|last| last.text == name)
    }

    /// The class or package that it imports, or imports from.
    fn target(&self) -> &[Name] {
        &self.path[..self.path.len() - usize::from(self.is_static && !self.all && self.path.len() > 1)]
    }
}

impl Compiler<'_> {
    fn imports(&self, from: ClassId) -> impl Iterator<Item = &Import> {
        let files = if self.is_in_snippet() { self.program.files() } else { self.program.files_of(from) };
        files.iter().flat_map(|file| &file.imports)
    }

    pub(super) fn library_type(&self, name: &str) -> Option<ClassId> {
        self.program.library_class(name).filter(|_| self.is_open(name))
    }

    pub(super) fn is_open(&self, name: &str) -> bool {
        !name.starts_with('$') || self.origin == Origin::Library || self.body.is_privileged
    }

    fn class_in(&self, package: &str, name: &str) -> Option<ClassId> {
        let mut named = self.program.source_classes(name).iter().copied().chain(self.library_type(name));
        named.find(|&class| self.program.class(class).package == package).or_else(|| self.framework_in(package, name))
    }

    fn has_package(&self, package: &str) -> bool {
        self.program.files().iter().any(|file| file.package == package)
    }

    /// The top-level class in a name that starts with a package, and its position there. A package that the source
    /// lacks is skipped, since files get pasted without their first line.
    pub(super) fn packaged_class(&self, path: &[Name]) -> Option<(ClassId, usize)> {
        let exact = (1..path.len()).find_map(|at| Some((self.class_in(&dotted(&path[..at]), &path[at].text)?, at)));
        exact.or_else(|| {
            let at = path.iter().position(|name| !self.program.source_classes(&name.text).is_empty())?;
            let is_lacking = path[0].text.starts_with(char::is_lowercase) && !self.has_package(&dotted(&path[..at]));
            let class = self.program.source_classes(&path[at].text)[0];
            let domain = self.program.class(class).package.split('.').next().filter(|first| !first.is_empty());
            let is_other = is_provided(path) || is_published(path) && domain.is_some_and(|it| it != path[0].text);
            (at == 0 || is_lacking && !is_other).then_some((class, at))
        })
    }

    fn imported_class(&self, path: &[Name]) -> Option<ClassId> {
        let (top, at) = self.packaged_class(path)?;
        path[at + 1..].iter().try_fold(top, |outer, name| self.nested_class(outer, &name.text))
    }

    /// The classes that static members of this name are imported from: by name, and on demand.
    pub(super) fn static_imports(&self, from: ClassId, name: &str) -> [Vec<ClassId>; 2] {
        [false, true].map(|all| {
            let fitting = self.imports(from).filter(|it| it.is_static && if all { it.all } else { it.names(name) });
            fitting.filter_map(|import| self.imported_class(import.target())).collect()
        })
    }

    /// The classes whose static members of this name need no qualifier, beyond the enclosing ones. Each group hides
    /// the later ones.
    pub(super) fn opened_classes(&self, name: &str) -> [Vec<ClassId>; 4] {
        let [named, on_demand] = self.static_imports(self.body.scope.class, name);
        let groups = [self.program.names.bare.into_iter().collect(), named, on_demand, self.assumed_assertions()];
        if !self.is_in_snippet() {
            return groups;
        }
        let source = self.program.classes().filter(|(_, class)| class.origin == Origin::Source && !class.is_local);
        [groups.concat().into_iter().chain(source.map(|(id, _)| id)).collect(), Vec::new(), Vec::new(), Vec::new()]
    }

    /// Javac imports nothing from the unnamed package or from bare methods, so there a name needs its class.
    pub(super) fn note_opened(&mut self, class: ClassId, name: &Name) {
        self.note_assumed(class, name);
        if self.program.class(class).package.is_empty() || self.program.class(class).is_bare() {
            let start = Span { end: name.span.start, ..name.span };
            self.tolerate(Some((start, self.program.class_name(class) + ".")), None);
        }
    }

    /// The class that a simple name means in `from`, if no class around it has such a member.
    pub(super) fn global_class(&mut self, from: ClassId, name: &Name) -> Fallible<Option<ClassId>> {
        let (program, text) = (&*self.program, &*name.text);
        let (source, library) = (program.source_classes(text), self.library_type(text));
        let in_package = source.iter().copied().find(|&id| program.class(id).package == program.class(from).package);
        if self.origin == Origin::Library || self.body.is_privileged && text.starts_with('$') {
            return Ok(self.in_frameworks(from, text).or(library));
        } else if self.is_in_snippet() {
            let mut named = program.classes().filter(|(_, class)| class.origin == Origin::Source && !class.is_local);
            let unpackaged = source.iter().copied().min_by_key(|&id| !program.class(id).package.is_empty());
            let own = in_package.or(unpackaged).or_else(|| named.find(|(_, it)| it.name == text).map(|(id, _)| id));
            if let Some(class) = own.or(library) {
                return Ok(Some(class));
            }
        }
        let in_file = in_package.filter(|&class| std::ptr::eq(program.files_of(class), program.files_of(from)));
        let imported = match in_file {
            None => self.imported_by_name(from, name)?,
            found => found,
        };
        let found = match imported.or(in_package) {
            None => self.imported_on_demand(from, name)?,
            found => found,
        };
        let Some(class) = found else { return self.unimported(from, name) };
        if let Some(outer) = self.program.class(class).outer {
            self.note_opened(outer, name);
        }
        Ok(Some(class))
    }

    fn imported_by_name(&self, from: ClassId, name: &Name) -> Fallible<Option<ClassId>> {
        let mut found = Vec::new();
        for import in self.imports(from).filter(|import| import.names(&name.text)) {
            match self.imported_class(import.target()) {
                Some(owner) if import.is_static => found.extend(self.static_member_type(from, owner, name)?),
                Some(class) if !self.can_name(from, class) => {
                    self.refuse_class(class, name.span)?;
                    found.push(class);
                }
                Some(class) => found.push(class),
                None if import.is_static => {}
                None if self.has_package(&dotted(&import.path[..import.path.len() - 1])) => {
                    return fail(msg!("java.unknown-type", name = dotted(&import.path)), name.span);
                }
                None if self.library_type(&name.text).is_some() => {
                    return fail(msg!("java.unsupported-class", name = dotted(&import.path)), name.span);
                }
                None => return fail(msg!("java.unsupported-class", name = &name.text), name.span),
            }
        }
        self.only(name, found.into_iter())
    }

    fn static_member_type(&self, from: ClassId, owner: ClassId, name: &Name) -> Fallible<Option<ClassId>> {
        let usable = self.member_type(from, owner, name)?.filter(|(_, is_accessible)| *is_accessible);
        let is_static = |class: &ClassId| self.program.class(*class).outer_slot.is_none();
        Ok(usable.map(|(class, _)| class).filter(is_static).filter(|&class| self.can_import_class(from, class)))
    }

    fn imported_on_demand(&self, from: ClassId, name: &Name) -> Fallible<Option<ClassId>> {
        let mut found = Vec::from_iter(self.class_in("java.lang", &name.text));
        for import in self.imports(from).filter(|import| import.all) {
            found.extend(match self.imported_class(&import.path) {
                Some(owner) if import.is_static => self.static_member_type(from, owner, name)?,
                Some(owner) => self.nested_class(owner, &name.text),
                None => self.class_in(&dotted(&import.path), &name.text),
            });
        }
        self.only(name, found.into_iter().filter(|&class| self.can_import_class(from, class)))
    }

    fn unimported(&mut self, from: ClassId, name: &Name) -> Fallible<Option<ClassId>> {
        let (program, text) = (&*self.program, &*name.text);
        let jdk_package = program.jdk_package(text);
        let is_there = |package| package == "java.lang" || self.imports(from).any(|it| dotted(&it.path) == package);
        let has_namesake = || program.source_classes(text).is_empty() && self.may_have_namesake(from, text);
        if jdk_package.is_some_and(|package| is_there(package) || has_namesake()) {
            return Ok(None);
        }
        let usable = program.source_classes(text).iter().copied().filter(|&class| self.can_name(from, class));
        let found = self.only(name, usable)?.or(self.library_type(text)).or_else(|| self.assumed_class(from, text));
        if let (None, Some(&class)) = (found, program.source_classes(text).first()) {
            self.refuse_class(class, name.span)?;
        }
        // Only a text without any header is taken to leave its imports out on purpose.
        let is_expected = found.is_none() || program.files_of(from).iter().any(|file| file.header_end > 0);
        let package = found.map(|class| &*program.class(class).package).or(jdk_package);
        if let Some(package) = package.filter(|package| is_expected && !package.is_empty()) {
            let problem = Diagnostic::error(msg!("java.not-imported", name = text, package = package)).at(name.span);
            self.tolerate(None, Some(problem));
        }
        Ok(found)
    }

    /// Whether a dotted name that was not found may be that of a class that exists outside the source.
    pub(super) fn is_foreign(&self, path: &[Name]) -> bool {
        let is_own = (1..path.len()).any(|at| self.has_package(&dotted(&path[..at])));
        is_provided(path) || is_published(path) && !is_own
    }

    /// The packages and classes that are imported from on demand, and whose members are not known.
    fn unlisted_imports(&self, from: ClassId) -> impl Iterator<Item = &[Name]> {
        self.imports(from).filter(|import| import.all).map(|import| &import.path[..]).filter(|path| {
            let is_misspelt = path[0].text.eq_ignore_ascii_case("java") && !is_provided(path);
            let is_known = self.has_package(&dotted(path)) || jdk::is_listed(&dotted(path));
            !is_misspelt && !is_known && self.imported_class(path).is_none()
        })
    }

    /// Whether such an import may bring in another class than the well-known one of this name.
    fn may_have_namesake(&self, from: ClassId, name: &str) -> bool {
        let is_lacking = self.library_type(name).is_none();
        self.unlisted_imports(from).any(|path| match is_provided(path) {
            true => {
                is_lacking && path[0].text != "org"
                    || matches!((&*dotted(path), name), ("java.awt", "List") | ("java.sql", "Date"))
            }
            false => is_published(path),
        })
    }

    /// Whether a name that was not found may be a class that exists outside the source.
    pub(super) fn may_be_provided(&self, from: ClassId, name: &str) -> bool {
        let is_missing = self.program.jdk_package(name).is_some() && self.program.library_class(name).is_none();
        let is_member = |import: &Import| {
            let owner = self.imported_class(import.target()).filter(|_| import.all || import.names(name));
            owner.map_or(import.names(name), |owner| self.program.lacks(owner, name))
        };
        let may_be_imported = self.unlisted_imports(from).next().is_some() || self.imports(from).any(is_member);
        is_missing || name.starts_with(char::is_uppercase) && may_be_imported
    }

    /// Whether a static import may bring in a member of this name that the library lacks.
    pub(super) fn may_be_imported(&self, name: &str, is_field: bool) -> bool {
        let may_offer = |import: &Import| match self.imported_class(import.target()) {
            Some(owner) if self.program.class(owner).origin != Origin::Library => false,
            // An unknown variable is far more often a slip than a field of JUnit or of the JDK.
            _ => !is_field || !import.all || !is_provided(&import.path) || name.starts_with(char::is_uppercase),
        };
        self.imports(self.body.scope.class).any(|it| it.is_static && (it.all || it.names(name)) && may_offer(it))
    }

    /// Lombok adds members to a class, so its text alone is not what runs.
    pub(super) fn refuse_generated(&mut self, class: ClassId) {
        let found = self.imports(class).find(|import| import.path[0].text == "lombok" && self.origin == Origin::Source);
        if let Some(Import { path, span, .. }) = found {
            self.class_problem(class, Diagnostic::error(msg!("java.unsupported-class", name = dotted(path))).at(*span));
        }
    }

    /// An import stands outside all classes.
    pub(super) fn can_import(&self, from: ClassId, owner: ClassId, visibility: Visibility) -> bool {
        visibility == Visibility::Public || visibility > Visibility::Private && self.shares_package(from, owner)
    }

    fn can_import_class(&self, from: ClassId, class: ClassId) -> bool {
        self.can_import(from, class, self.program.class(class).visibility)
    }

    /// Whether a static import of this name finds anything.
    fn offers(&self, from: ClassId, site: ClassId, name: &Name) -> bool {
        let has_one = |&owner: &ClassId| {
            let class = self.program.class(owner);
            let methods = class.methods.iter().map(|&id| self.program.method(id));
            let methods = methods.filter(|it| it.name == name.text && !it.has_this()).map(|it| it.visibility);
            let field = class.field(&name.text).filter(|field| field.is_static).map(|field| field.visibility);
            let nested = self.nested_class(owner, &name.text).map(|id| self.program.class(id).visibility);
            methods.chain(field).chain(nested).any(|visibility| {
                self.can_import(from, owner, visibility)
                    && self.is_member(site, Declared { owner, visibility, is_on_object: false })
            })
        };
        let class = self.program.class(site);
        class.origin == Origin::Library || class.ancestors.iter().any(has_one)
    }

    /// An import that javac refuses is corrected or dropped, and noted as a leniency.
    pub(super) fn check_imports(&mut self, classes: &[ClassId], earlier_files: usize) {
        let files = self.program.files()[earlier_files..].to_vec();
        for file in files {
            let is_here = |&id: &ClassId| self.program.files_of(id).iter().any(|own| own.start == file.start);
            let own: Vec<_> = classes.iter().copied().filter(is_here).collect();
            for import in &file.imports {
                let (path, name) = (import.target(), &import.path[import.path.len() - 1]);
                let is_declared = !import.is_static && own.iter().any(|&id| import.names(&self.program.class(id).name));
                let (class, from) = (self.imported_class(path), own.last().copied().unwrap_or(ClassId::OBJECT));
                let problem = match class {
                    _ if is_declared && class.is_none_or(|class| !own.contains(&class)) => {
                        fail(msg!("java.duplicate-class", name = &name.text), name.span)
                    }
                    Some(class)
                        if let Some(closed) =
                            self.program.enclosing(class).find(|&id| !self.can_import_class(from, id)) =>
                    {
                        self.refuse_class(closed, name.span)
                    }
                    Some(class) if import.is_static && !import.all && !self.offers(from, class, name) => {
                        fail(msg!("java.nothing-to-import", ty = dotted(path), name = &name.text), name.span)
                    }
                    _ if is_provided(path) || import.all && self.has_package(&dotted(path)) => continue,
                    Some(class) if !self.program.class(class).package.is_empty() => {
                        let exact = self.program.class(class).binary_name.replace('$', ".");
                        if exact != dotted(path) {
                            self.tolerate(Some((path[0].span.to(path[path.len() - 1].span), exact)), None);
                        }
                        continue;
                    }
                    _ => Ok(()),
                };
                self.tolerate(Some((import.span, String::new())), problem.err().map(|problem| *problem));
            }
        }
    }
}
