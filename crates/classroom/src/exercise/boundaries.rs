//! List the boundary values of each input.

use super::{Answer, Marking, Part, PreparedExercise, Question, Score};
use partwise_document::Kind;
use partwise_document::plain::{Notation, Scale};
use partwise_formats::table::{plain_dash, ungrouped};
use partwise_message::{Diagnostic, Message, msg};
use partwise_suites::convention_name;

/// A plain input, or a number or length that Java conditions speak of.
struct Measure {
    name: String,
    scale: Option<Scale>,
    values: Vec<String>,
}

impl Measure {
    /// The one way to write a value.
    fn plain(&self, text: &str) -> Result<String, Diagnostic> {
        let text: String = text.chars().map(plain_dash).collect();
        let date = Scale::new(Kind::Date, "")?;
        let is_date = self.values.iter().any(|value| date.read(value, Notation::FILE).is_ok());
        if let Some(scale) = self.scale.as_ref().or(is_date.then_some(&date)) {
            return scale.read(&text, Notation::FILE).map(|position| scale.write(position));
        }
        let digits = ungrouped(&text).unwrap_or_else(|| text.trim_end_matches(['L', 'l', 'f', 'd']).replace('_', ""));
        let decimal = || digits.parse::<f64>().ok().map(|number| (number + 0.0).to_string());
        let number = digits.parse::<i128>().ok().map(|whole| whole.to_string()).or_else(decimal);
        let other = || self.values.iter().find(|value| value.trim_matches('\'') == text.trim_matches('\'')).cloned();
        number.or_else(other).ok_or_else(|| Diagnostic::error(msg!("boundaries.not-a-value", text = text)))
    }

    /// Values are parted by spaces, semicolons or commas. A comma between digits parts them only if nothing else does.
    fn read(&self, text: &str) -> Result<Vec<String>, Diagnostic> {
        let text = text.trim().trim_matches(['{', '}', '[', ']', '.']).trim();
        let words = text.split([' ', '\t', '\n', ';']).map(|word| word.trim_matches(',')).filter(|it| !it.is_empty());
        let mut words: Vec<_> = words.collect();
        if let [only] = words[..] {
            words = only.split(',').filter(|word| !word.is_empty()).collect();
        }
        let mut values = Vec::new();
        for word in words {
            let value = self.plain(word).map_err(|problem| Diagnostic { place: Default::default(), ..problem })?;
            values.extend((!values.contains(&value)).then_some(value));
        }
        Ok(values)
    }

    fn with(&self, value: &str) -> Message {
        msg!("grade.value", name = &self.name, value = value)
    }
}

impl PreparedExercise {
    fn measures(&self) -> Result<Vec<Measure>, Diagnostic> {
        let mut measures: Vec<Measure> = Vec::new();
        for table in self.grader()?.plan.boundaries() {
            let owner = &self.model().characteristics[table.column];
            let scale = owner.ranges().map(|ranges| ranges.scale);
            let name = if table.measure.is_empty() { &owner.name } else { &table.measure };
            if !table.others.is_empty() {
                return Err(Diagnostic::error(msg!("boundaries.depend", name = &owner.name)));
            }
            let at = measures.iter().take_while(|known| known.name != *name).count();
            measures.extend((at == measures.len()).then(|| Measure { name: name.clone(), scale, values: Vec::new() }));
            let rows = table.rows.iter().filter(|row| row.is_in(self.exercise.convention));
            measures[at].values.extend(rows.map(|row| row.value.clone()));
        }
        for measure in &mut measures {
            measure.values = measure.read(&(measure.values.join("; ") + "; "))?;
        }
        Ok(measures)
    }

    pub(super) fn pose_boundaries(&self, question: &mut Question) -> Result<(), Diagnostic> {
        let measures = self.measures()?;
        let is_text = |measure: &Measure| measure.scale.as_ref().is_some_and(|scale| scale.kind == Kind::Text);
        question.task.push(msg!("boundaries.task", convention = convention_name(self.exercise.convention)));
        question.task.extend(measures.iter().any(is_text).then(|| msg!("boundaries.lengths")));
        question.start = Answer::Inputs(vec![String::new(); measures.len()]);
        question.inputs = measures.into_iter().map(|measure| measure.name).collect();
        Ok(())
    }

    pub(super) fn solve_boundaries(&self) -> Result<Answer, Diagnostic> {
        Ok(Answer::Inputs(self.measures()?.iter().map(|measure| measure.values.join(", ")).collect()))
    }

    /// What was read for each input, or why something cannot be.
    pub(super) fn read_boundaries(&self, typed: &[String]) -> Result<Vec<Message>, Diagnostic> {
        let measures = self.measures()?;
        let given = measures.iter().zip(typed).filter(|(_, text)| !text.trim().is_empty());
        given.map(|(measure, text)| Ok(measure.with(&measure.read(text)?.join("; ")))).collect()
    }

    pub(super) fn mark_boundaries(&self, typed: &[String]) -> Result<Marking, Diagnostic> {
        let measures = self.measures()?;
        if typed.len() != measures.len() {
            return Ok(Marking::wrong_form());
        }
        let (mut lacking, mut extra, mut given, mut places) = (Vec::new(), Vec::new(), 0, Vec::new());
        for (measure, text) in measures.iter().zip(typed) {
            let values = match measure.read(text) {
                Ok(values) => values,
                Err(problem) => return Ok(Marking::unreadable(problem)),
            };
            let before = lacking.len();
            lacking.extend(measure.values.iter().filter(|it| !values.contains(it)).map(|it| measure.with(it)));
            extra.extend(values.iter().filter(|it| !measure.values.contains(it)).map(|it| measure.with(it)));
            places.extend((lacking.len() > before).then(|| measure.name.clone()));
            given += values.len();
        }
        let required = measures.iter().map(|measure| measure.values.len()).sum();
        let sound = Part::sound(given, extra.len(), 0).map(|part| Part { what: msg!("score.real-values"), ..part });
        let score = Score::new([Part::lacking(msg!("score.values"), lacking.len(), required)], sound);
        let extra: Vec<_> = extra.into_iter().map(|value| msg!("boundaries.extra", value = value)).collect();
        let short = (!places.is_empty()).then(|| msg!("boundaries.lacking", count = lacking.len(), names = places));
        let marking = Marking::from_reasons(short.into_iter().chain(extra.first().cloned()));
        let mistakes = lacking.into_iter().map(|value| msg!("mistake.boundary", value = value)).chain(extra).collect();
        Ok(Marking { score, mistakes, ..marking })
    }
}
