//! The languages that have a catalogue.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    /// Its BCP 47 tag, and the name of its folder of catalogues.
    pub tag: &'static str,
    /// What its speakers call it.
    pub name: &'static str,
}

impl Language {
    pub const ENGLISH: Language = Language { tag: "en", name: "English" };
    pub const ALL: [Language; 5] = [
        Self::ENGLISH,
        Language { tag: "es", name: "Español" },
        Language { tag: "pt", name: "Português" },
        Language { tag: "de", name: "Deutsch" },
        Language { tag: "ru", name: "Русский" },
    ];

    /// The language of a tag such as `pt-BR`.
    pub fn of(tag: &str) -> Option<Language> {
        Self::ALL
            .into_iter()
            .find(|language| tag.split('-').next().is_some_and(|main| main.eq_ignore_ascii_case(language.tag)))
    }

    /// The forms that a wording may have besides its plain one.
    fn plural_forms(self) -> &'static [&'static str] {
        if self.tag == "ru" { &["one", "ends-in-one", "few"] } else { &["one"] }
    }

    /// The form for this count, if it is not the plain one. Russian's `few` is for 2 to 4, 22 to 24 and so on.
    pub(crate) fn plural_form(self, count: u64) -> Option<&'static str> {
        let form = match (count % 10, count % 100 / 10) {
            _ if count == 1 => "one",
            (_, 1) => return None,
            (1, _) => "ends-in-one",
            (2..=4, _) => "few",
            _ => return None,
        };
        self.plural_forms().contains(&form).then_some(form)
    }
}

#[test]
fn plural_forms_follow_the_unicode_rules() {
    let forms = |tag| {
        [0, 1, 2, 5, 11, 12, 21, 24, 101, 111].map(|count| Language::of(tag).unwrap().plural_form(count).unwrap_or(""))
    };
    assert_eq!(forms("ru-RU"), ["", "one", "few", "", "", "", "ends-in-one", "few", "ends-in-one", ""]);
    assert_eq!(forms("DE"), ["", "one", "", "", "", "", "", "", "", ""]);
}
