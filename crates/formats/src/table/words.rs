//! The words that people write around their tests, in the languages of the page.

/// Words in small letters, with spaces between them. In a text, letter case, spaces and punctuation do not matter.
#[derive(Clone, Copy)]
pub struct Words(&'static str);

pub const TRUE: Words = Words("true t v w и y j s yes on ja sí si sim да verdadero verdadeiro wahr истина ✓ ✔");
pub const FALSE: Words = Words("false f л n no off nein não nao нет falso falsch ложь ✗ ✘");
/// What a test's number may follow.
pub const TEST: Words = Words("t tc tr test testcase case row no nr cp ct fall testfall caso prueba teste тест");
/// What may stand before a colon or an equals sign at the start of a test or a suite.
pub const CAPTION: Words = Words(
    "t ts tr trs test tests suite base basetest basis база acoc ecc pwc twc bcc mbcc input inputs eingabe entrada вход",
);
/// What starts a row of totals.
pub const TOTAL: Words = Words(
    "total totals subtotal grandtotal sum average count summe gesamt gesamtergebnis mittelwert anzahl suma soma promedio \
     média итого всего сумма среднее",
);
/// The headings of a column with the values of all inputs.
pub const INPUT: Words = Words(
    "input inputs value values data testdata testinput testinputs testvalue testvalues argument arguments args call \
     eingabe eingaben wert werte aufruf entrada entradas valor valores llamada chamada вход ввод значение значения данные \
     вызов",
);
/// What starts a line with the expected result of the test above it.
pub const RESULT: Words =
    Words("expected expectedoutput expectedresult output erwartet ausgabe esperado salida saída ожидается");
/// How a word starts in the heading of a column that holds no inputs, whatever its cells look like.
pub const NO_INPUT: Words = Words(
    "expect result output return oracle priorit points erwart ergebnis ausgabe rückgabe punkte esperad salida saída \
     retorno priorid ожида результ выход приоритет note remark comment descri purpose \
     reason status cover bemerk anmerk beschreib kommentar nota observ coment примеч коммент опис",
);
/// The headings of a column that says whether a row is a test.
pub const INCLUDED: Words = Words("feasible included tested used erfüllbar getestet viable factible viável выполним");
/// Parts of a remark that takes its test back.
pub const DISOWNING: Words = Words(
    "infeasible nottested notneeded notused leftout skipped nichtgetestet unerfüllbar nichterfüllbar inviable infactible \
     noprobado inviável nãotestado невыполним неосуществим",
);

fn small_letters(text: &str) -> String {
    text.chars().filter(|sign| sign.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Words {
    pub fn all(self) -> impl Iterator<Item = &'static str> {
        self.0.split(' ')
    }

    pub fn has(self, text: &str) -> bool {
        let text = small_letters(text);
        self.all().any(|word| word == text)
    }

    /// Whether a word of `text` starts with one of them.
    pub fn start_word_of(self, text: &str) -> bool {
        let mut own = text.split(|sign: char| !sign.is_alphanumeric()).map(small_letters);
        own.any(|own| self.all().any(|word| own.starts_with(word)))
    }

    /// Whether one of them stands somewhere in `text`.
    pub fn is_in(self, text: &str) -> bool {
        let text = small_letters(text);
        self.all().any(|word| text.contains(word))
    }
}

/// The truth that a word stands for. Of single letters only `T`, `F`, `Y` and `N` do.
pub fn truth(text: &str) -> Option<bool> {
    let is_word = text.chars().all(char::is_alphabetic) && (text.chars().count() > 1 || "TtFfYyNn".contains(text));
    [(TRUE, true), (FALSE, false)].into_iter().find(|(words, _)| is_word && words.has(text)).map(|(_, truth)| truth)
}
