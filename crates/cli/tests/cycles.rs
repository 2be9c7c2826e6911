//! No modules import each other in a ring, so that each can be read after those that it uses.
//!
//! Modules are compared with their siblings, and a folder counts as one module. A `mod.rs` and the files that it
//! declares may use each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use syn::visit::{self, Visit};
use syn::{ItemMod, UseTree};

/// A module or an item, by the names that lead to it from the root of its crate.
type Name = Vec<String>;

/// The paths that one file uses, as they are written.
#[derive(Default)]
struct Paths {
    imported: Vec<Name>,
    in_code: Vec<Name>,
    prefix: Name,
}

impl Visit<'_> for Paths {
    fn visit_use_tree(&mut self, tree: &UseTree) {
        let length = self.prefix.len();
        match tree {
            UseTree::Path(path) => self.prefix.push(path.ident.to_string()),
            UseTree::Name(name) => self.imported.push([&self.prefix[..], &[name.ident.to_string()]].concat()),
            UseTree::Rename(name) => self.imported.push([&self.prefix[..], &[name.ident.to_string()]].concat()),
            UseTree::Glob(_) => self.in_code.push(self.prefix.clone()),
            UseTree::Group(_) => {}
        }
        visit::visit_use_tree(self, tree);
        self.prefix.truncate(length);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.in_code.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    /// A module inside a file holds its tests, which may use anything.
    fn visit_item_mod(&mut self, _: &ItemMod) {}
}

struct Crate(BTreeMap<Name, Paths>);

impl Crate {
    fn of<'a>(files: impl IntoIterator<Item = (&'a Path, &'a str)>) -> Self {
        let module = |(file, text): (&Path, &str)| {
            let mut paths = Paths::default();
            paths.visit_file(&syn::parse_file(text).unwrap());
            let parts = file.with_extension("").iter().map(|part| part.to_string_lossy().into()).collect::<Name>();
            (parts.into_iter().filter(|part| !["mod", "lib", "main"].contains(&part.as_str())).collect(), paths)
        };
        Self(files.into_iter().map(module).collect())
    }

    /// The module that defines what `path` means in the module `from`. That is `from` for another crate's item.
    fn owner(&self, from: &[String], path: &[String]) -> Name {
        let Some((first, rest)) = path.split_first() else { return from.to_vec() };
        let child = [from, std::slice::from_ref(first)].concat();
        let import = self.0[from].imported.iter().find(|path| path.len() > 1 && path.last() == Some(first));
        match (first.as_str(), import) {
            ("crate", _) => self.owner(&[], rest),
            ("super", _) => self.owner(&from[..from.len() - 1], rest),
            _ if self.0.contains_key(&child) => self.owner(&child, rest),
            (_, Some(import)) if import[0] != *first => self.owner(from, &[import, rest].concat()),
            _ => from.to_vec(),
        }
    }

    /// Each import, as `a -> b`, that is part of a ring.
    fn rings(&self) -> Vec<String> {
        let mut imports = BTreeSet::new();
        for (user, paths) in &self.0 {
            for used in paths.imported.iter().chain(&paths.in_code).map(|path| self.owner(user, path)) {
                let fork = user.iter().zip(&used).position(|(own, other)| own != other);
                imports.extend(fork.map(|at| (user[..=at].join("/"), used[..=at].join("/"))));
            }
        }
        // An import that follows no other, or that no other follows, is in no ring.
        loop {
            let before = imports.clone();
            imports.retain(|(from, to)| {
                before.iter().any(|other| other.1 == *from) && before.iter().any(|other| other.0 == *to)
            });
            if imports == before {
                return imports.iter().map(|(from, to)| format!("{from} -> {to}")).collect();
            }
        }
    }
}

#[test]
fn a_ring_is_found_through_folders_and_re_exports() {
    let rings = |c: &str| {
        let files =
            [("lib.rs", "pub use a::A;"), ("a.rs", "use crate::b::{self, B};"), ("b/mod.rs", ""), ("b/c.rs", c)];
        Crate::of(files.map(|(file, text)| (Path::new(file), text))).rings()
    };
    assert_eq!(rings("use super::B;"), [""; 0]);
    assert_eq!(rings("fn f() { crate::A::new(); }"), ["a -> b", "b -> a"]);
}

#[test]
fn no_crate_has_a_ring_of_imports() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let crates = fs::read_dir(root.join("crates")).unwrap().map(|entry| entry.unwrap().path());
    for source in crates.chain([root]).map(|folder| folder.join("src")) {
        let files = walkdir::WalkDir::new(&source).into_iter().filter_entry(|entry| entry.file_name() != "bin");
        let files =
            files.map(|entry| entry.unwrap().into_path()).filter(|file| file.extension() == Some("rs".as_ref()));
        let texts: Vec<_> = files.map(|file| (fs::read_to_string(&file).unwrap(), file)).collect();
        let modules = Crate::of(texts.iter().map(|(text, file)| (file.strip_prefix(&source).unwrap(), text.as_str())));
        assert_eq!(modules.rings(), [""; 0], "in {}", source.display());
    }
}
