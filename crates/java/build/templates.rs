//! Writes out the templates of the library's text.

use crate::{ClassId, Primitive};

pub fn expand(file: &str) -> String {
    for_each_type(&in_all_forms(file))
}

/// The lines between `//forms a|b` and `//done` are repeated for each text named, with `#f` standing for it.
fn in_all_forms(file: &str) -> String {
    let mut pieces = file.split("//forms ");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (template, rest) = piece.split_once("//done").expect("each template ends");
        let (forms, template) = template.split_once('\n').expect("each template has lines");
        text.extend(forms.split('|').map(|form| template.replace("#f", form)).chain([rest.to_owned()]));
    }
    text
}

/// The lines between `//each int long` and `//end` are repeated for each type named, with `#t` standing for the type
/// and `#W` for its wrapper; an item `a:b` gives both itself. `#T` is `#t` with a capital.
fn for_each_type(file: &str) -> String {
    let mut pieces = file.split("//each ");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (template, rest) = piece.split_once("//end").expect("each template ends");
        let (list, template) = template.split_at(template.rfind("\n//  ").unwrap_or(0));
        let (last_line, template) = template.split_at(template[1..].find('\n').expect("each template has lines") + 1);
        for item in [list, last_line].concat().split_whitespace().filter(|&item| item != "//") {
            let wrapper = Primitive::ALL.iter().position(|p| p.keyword() == item).map_or("", |p| ClassId::KNOWN[p]);
            let (first, second) = item.split_once(':').unwrap_or((item, wrapper));
            let capitalised = first[..1].to_uppercase() + &first[1..];
            text += &template.replace("#t", first).replace("#T", &capitalised).replace("#W", second);
        }
        text += rest;
    }
    text
}
