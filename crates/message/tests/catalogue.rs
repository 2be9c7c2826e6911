//! The catalogue and the code agree: each code is worded exactly once, and each wording is used.

use partwise_message::{Catalogue, closest};
use std::{collections::BTreeSet, fs, path::Path};

fn collect_codes(folder: &Path, codes: &mut BTreeSet<String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() && !path.ends_with("tests") {
            collect_codes(&path, codes);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            for (start, _) in code.match_indices("!(") {
                let name = code[..start].rsplit(|c: char| !c.is_alphanumeric() && c != '_').next();
                let literal = code[start + 2..].trim_start().strip_prefix('"');
                if let (Some("msg" | "t"), Some(literal)) = (name, literal) {
                    codes.insert(literal.split('"').next().unwrap().to_owned());
                }
            }
        }
    }
}

#[test]
fn codes_and_wordings_match() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut used = BTreeSet::new();
    for folder in ["crates", "src", "web"].map(|name| root.join(name)).iter().filter(|folder| folder.exists()) {
        collect_codes(folder, &mut used);
    }
    let codes: Vec<_> = Catalogue::english().entries().map(|[code, _]| code).collect();
    assert_eq!(codes.windows(2).find(|pair| pair[0] == pair[1]), None, "worded twice");
    let worded: BTreeSet<_> = codes.iter().map(|code| code.trim_end_matches("[one]").to_owned()).collect();
    assert_eq!(used.difference(&worded).collect::<Vec<_>>(), [""; 0], "codes without a wording");
    assert_eq!(worded.difference(&used).collect::<Vec<_>>(), [""; 0], "wordings that nothing uses");
}

#[test]
fn suggests_only_near_misses() {
    let known = ["Ticket", "Seat", "x"];
    assert_eq!(closest("tiket", known), Some("Ticket"));
    assert_eq!(closest("Saet", known), Some("Seat"));
    assert_eq!(closest("Colour", known), None);
    assert_eq!(closest("y", known), None);
}
