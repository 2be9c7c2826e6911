//! The library, which is Java text that is compiled once.
//!
//! In it, members are public unless marked otherwise. What is `private`, or named with a `$`, is open to the whole
//! library and invisible to everyone else. The lines between `//each int long` and `//end` are repeated for each type
//! named, with `#t` standing for the type and `#W` for its wrapper; an item `a:b` gives both itself.

use crate::check::Compiler;
use crate::{ClassId, Origin, Primitive, Program};
use std::sync::LazyLock;

const FILES: [&str; 19] = [
    include_str!("../library/lang.java"),
    include_str!("../library/exceptions.java"),
    include_str!("../library/wrappers.java"),
    include_str!("../library/math.java"),
    include_str!("../library/string.java"),
    include_str!("../library/charset.java"),
    include_str!("../library/builders.java"),
    include_str!("../library/format.java"),
    include_str!("../library/conditions.java"),
    include_str!("../library/collection.java"),
    include_str!("../library/lists.java"),
    include_str!("../library/maps.java"),
    include_str!("../library/sorted.java"),
    include_str!("../library/singletons.java"),
    include_str!("../library/utilities.java"),
    include_str!("../library/extras.java"),
    include_str!("../library/functions.java"),
    include_str!("../library/optional.java"),
    include_str!("../library/big.java"),
];

pub fn program() -> &'static Program {
    static LIBRARY: LazyLock<Program> = LazyLock::new(|| {
        let mut program = Program::default();
        Compiler::new(&mut program, Origin::Library).compile(&FILES.map(expand).concat());
        program
    });
    &LIBRARY
}

fn expand(file: &str) -> String {
    let mut pieces = file.split("//each ");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (template, rest) = piece.split_once("//end").expect("each template ends");
        let (list, template) = template.split_at(template.rfind("\n//  ").unwrap_or(0));
        let (last_line, template) = template.split_at(template[1..].find('\n').expect("each template has lines") + 1);
        for item in [list, last_line].concat().split_whitespace().filter(|&item| item != "//") {
            let wrapper = Primitive::ALL.iter().position(|p| p.keyword() == item).map_or("", |p| ClassId::KNOWN[p]);
            let (first, second) = item.split_once(':').unwrap_or((item, wrapper));
            text += &template.replace("#t", first).replace("#W", second);
        }
        text += rest;
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn compiles_without_problems() {
        let text = super::FILES.map(super::expand).concat();
        let describe = |problem: &partwise_message::Diagnostic| {
            let (line, _) = problem.place.span.unwrap_or_default().line_column(&text);
            format!("{problem} in: {}", text.lines().nth(line - 1).unwrap_or_default().trim())
        };
        let problems: Vec<_> = super::program().diagnostics().iter().map(describe).collect();
        assert!(problems.is_empty(), "{}", problems.join("\n"));
    }
}
