//! From a PICT file to a document with one model that means the same.

use super::layout::{Layout, starts_rule, with_line_feeds};
use super::{OPTIONS_LINE, Syntax, line};
use partwise_document::limits::{self, MAX_ALL_BLOCKS, MAX_BLOCKS, MAX_CHARACTERISTICS, MAX_PROBLEMS, MAX_TEXT_BYTES};
use partwise_document::rules::{self, Dialect, NameIndex, Names};
use partwise_document::{
    Block, Characteristic, Compiled, Document, Model, SubModel, compile_sub_model, split_at_commas,
};
use partwise_message::{Diagnostic, Field, Message, Place, Span, msg};
use rustc_hash::FxHashSet;

pub struct ReadModel {
    pub document: Document,
    /// The model compiled, which reading had to do anyway.
    pub compiled: Compiled,
    /// About the file only. Those about the model are in `compiled`.
    pub warnings: Vec<Diagnostic>,
}

/// Every diagnostic's span is in `text`.
pub fn read(text: &str, syntax: Syntax) -> Result<ReadModel, Vec<Diagnostic>> {
    limits::check_length(text.len()).map_err(|error| vec![error])?;
    let text = with_line_feeds(text);
    let layout = Layout::new(&text, syntax);
    let mut reader = Reader { layout: &layout, syntax, warnings: Vec::new() };
    let mut model = Model {
        case_sensitive: syntax.case_sensitive,
        lenient: true,
        constraints: layout.constraints_text(),
        characteristics: reader.characteristics().map_err(|error| vec![error])?,
        ..Model::default()
    };
    let names = Names::new(&model, Dialect::Pict);
    let groups = layout.sub_models.iter().map(|line| reader.sub_model(line, &names));
    model.sub_models = groups.collect::<Result<_, _>>().map_err(|error| vec![error])?;
    let compiled = compile_as_document(&mut model);
    let compiled =
        compiled.map_err(|all| all.into_iter().map(|one| reader.in_file(one, &model)).collect::<Vec<_>>())?;
    model.lenient = compiled.warnings.iter().any(|warning| warning.message.code != "rule.matches-nothing");
    let mut document = Document { models: vec![model], ..Document::default() };
    keep_comments(&layout, &mut document);
    Ok(ReadModel { document, compiled, warnings: reader.warnings })
}

/// Checks the rules as PICT does, and rewrites the terms that a document would read differently.
fn compile_as_document(model: &mut Model) -> Result<Compiled, Vec<Diagnostic>> {
    let names = Names::new(model, Dialect::Pict);
    let compiled = model.compile_with(&names)?;
    if !names.has_equal_block_names() {
        return Ok(compiled);
    }
    model.constraints = rules::rewrite(&names, &Names::new(model, Dialect::Document), None).constraints;
    model.compile()
}

/// Where a place in `model`, which was read from `text`, is written.
pub fn locate(text: &str, syntax: Syntax, model: &Model, place: Place) -> Option<Span> {
    let text = with_line_feeds(text);
    Reader { layout: &Layout::new(&text, syntax), syntax, warnings: Vec::new() }.locate(model, place)
}

struct Reader<'t> {
    layout: &'t Layout<'t>,
    syntax: Syntax,
    warnings: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn error(&self, message: Message, piece: &str) -> Diagnostic {
        Diagnostic::error(message).at(self.layout.span(piece))
    }

    fn warn(&mut self, message: Message, piece: &str) {
        self.note(Diagnostic::warning(message), piece);
    }

    fn note(&mut self, warning: Diagnostic, piece: &str) {
        self.warnings.extend((self.warnings.len() < MAX_PROBLEMS).then(|| warning.at(self.layout.span(piece))));
    }

    fn characteristics(&mut self) -> Result<Vec<Characteristic>, Diagnostic> {
        if let Some(line) = self.layout.parameters.get(MAX_CHARACTERISTICS) {
            return Err(self.error(msg!("model.too-many-characteristics", limit = MAX_CHARACTERISTICS), line));
        }
        let mut parameters = Vec::with_capacity(self.layout.parameters.len());
        for line in &self.layout.parameters {
            if let Some(at) = line.find("\x1b[") {
                return Err(self.error(msg!("pict.colour-code"), &line[at..at + 2]));
            }
            let parameter = line::parameter(line, self.syntax);
            parameters.push(parameter.ok_or_else(|| self.error(msg!("pict.not-a-parameter"), line))?);
        }
        let index = NameIndex::new(&mut parameters.iter().map(|parameter| parameter.name), self.syntax.case_sensitive);
        if let Some(name) = index.repeats().min().map(|repeat| parameters[repeat].name) {
            return Err(self.error(msg!("model.repeated-characteristic", name = name), name));
        }
        let mut characteristics: Vec<Characteristic> = Vec::with_capacity(parameters.len());
        // The length of each parameter's values, with those that it reuses written out.
        let (mut lengths, mut all_bytes, mut all_blocks) = (Vec::new(), 0, 0);
        let uses_colons = self.layout.parameters.iter().any(|line| line.contains(':'));
        for (parameter, line) in parameters.iter().zip(&self.layout.parameters) {
            let (mut blocks, mut length) = (Vec::<Block>::new(), parameter.values.len());
            for value in parameter.values.split(self.syntax.separator).map(str::trim) {
                let named =
                    line::reference(value).and_then(|name| Some((name, index.find(name.trim(), false).next()?)));
                match named {
                    Some((name, earlier)) if earlier < characteristics.len() && name == name.trim() => {
                        length += lengths[earlier];
                        if all_bytes + length > MAX_TEXT_BYTES {
                            return Err(self.error(msg!("pict.too-much-reuse", limit = MAX_TEXT_BYTES), value));
                        }
                        blocks.extend_from_slice(&characteristics[earlier].blocks);
                    }
                    Some((name, _)) => {
                        self.warn(msg!("pict.not-reused", name = name.trim()), value);
                        blocks.push(line::block(value, self.syntax));
                    }
                    None => blocks.push(line::block(value, self.syntax)),
                }
                if blocks.len() > MAX_BLOCKS {
                    return Err(self.error(msg!("model.too-many-blocks", limit = MAX_BLOCKS), parameter.name));
                } else if all_blocks + blocks.len() > MAX_ALL_BLOCKS {
                    return Err(self.error(msg!("model.too-many-in-all", limit = MAX_ALL_BLOCKS), parameter.name));
                }
            }
            (all_bytes, all_blocks) = (all_bytes + length, all_blocks + blocks.len());
            lengths.push(length);
            if uses_colons && !line.contains(':') && !line.starts_with("//") {
                self.warn(msg!("pict.no-colon", name = parameter.name), parameter.name);
            }
            self.warn_of_likely_mistakes(parameter, &blocks);
            let (name, order, result) = (line::name(parameter.name), parameter.order, parameter.name.starts_with('$'));
            characteristics.push(Characteristic { name, order, result, blocks, ..Characteristic::default() });
        }
        Ok(characteristics)
    }

    /// What PICT takes literally, though its author hardly meant that.
    fn warn_of_likely_mistakes(&mut self, parameter: &line::Parameter, blocks: &[Block]) {
        let values = parameter.values.trim();
        let comment = |message| Diagnostic::warning(message).hint(msg!("rule.hint-comment"));
        if parameter.name.starts_with("//") {
            self.note(comment(msg!("pict.slashes")), parameter.name);
        } else if let Some(remark) = line::remark(parameter.values) {
            self.note(comment(msg!("pict.not-a-comment")), remark);
        } else if blocks.len() == 1 && blocks[0].name.contains([';', '\t', '，', '、']) {
            self.warn(msg!("pict.one-value", separator = self.syntax.separator), values);
        } else if self.syntax.separator == ',' {
            if values.ends_with(';') && values.matches(';').count() == 1 {
                self.warn(msg!("pict.not-a-comment"), &values[values.len() - 1..]);
            }
            if let Some(value) = split_at_commas(values).into_iter().find(|value| value.contains(',')) {
                self.warn(msg!("pict.split-value"), value.trim());
            }
        }
    }

    /// The names are separated by commas, by the value separator or by spaces, whichever makes them all known.
    fn sub_model(&mut self, line: &str, names: &Names) -> Result<SubModel, Diagnostic> {
        let Some((list, order)) = line::sub_model(line) else {
            let problem = self.error(msg!("pict.not-a-sub-model"), line);
            return Err(if line.starts_with('{') { problem } else { problem.hint(msg!("pict.hint-sections")) });
        };
        let split = |mark: char| list.split(mark).map(str::trim).filter(|name| !name.is_empty()).collect::<Vec<_>>();
        let unknown = |listed: &[&str]| listed.iter().position(|name| names.characteristic(name).is_none());
        let mut tries = [',', self.syntax.separator, ' '].into_iter().map(split);
        let listed = tries.find(|listed| unknown(listed).is_none()).unwrap_or_else(|| split(','));
        let mut group = SubModel { characteristics: Vec::new(), order };
        let mut taken = FxHashSet::default();
        for name in listed {
            let unknown = || names.unknown_characteristic(name).at(self.layout.span(name));
            let exact = &names.model.characteristics[names.characteristic(name).ok_or_else(unknown)?].name;
            match taken.insert(exact.as_str()) {
                true => group.characteristics.push(exact.clone()),
                false => self.warn(msg!("pict.repeated-in-sub-model", name = name), name),
            }
        }
        compile_sub_model(names, &group).map_err(|error| error.at(self.layout.span(line)))?;
        Ok(group)
    }

    fn locate(&self, model: &Model, place: Place) -> Option<Span> {
        let parameter = |index: u32| line::parameter(self.layout.parameters.get(index as usize)?, self.syntax);
        let piece = match place.field {
            Field::Text => return place.span,
            Field::Constraints => return Some(self.layout.constraint_span(&model.constraints, place.span?)),
            Field::Characteristic(index) => parameter(index)?.name,
            Field::Block(index, block) => {
                let (values, blocks) = (parameter(index)?.values, model.characteristics[index as usize].blocks.len());
                let pieces: Vec<_> = values.split(self.syntax.separator).collect();
                if pieces.len() == blocks { pieces[block as usize] } else { values }.trim()
            }
            _ => return None,
        };
        Some(self.layout.span(piece))
    }

    /// Moves a problem from its field to the file, and says so if a line is in the wrong section.
    fn in_file(&self, mut problem: Diagnostic, model: &Model) -> Diagnostic {
        if let (Field::Constraints, Some(span)) = (problem.place.field, problem.place.span) {
            let (before, after) = model.constraints.split_at(span.range().start);
            let line = after.lines().next().unwrap_or_default();
            let starts_line = before.trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|last| last == '\n');
            if starts_line && !starts_rule(line, self.syntax) && (line.starts_with('{') || line.contains([':', ','])) {
                problem.hint.get_or_insert(msg!("pict.hint-sections").into());
            }
        }
        Diagnostic { place: Place { field: Field::Text, span: self.locate(model, problem.place) }, ..problem }
    }
}

/// Comments at the top go to the document, the others to the parameter that follows, or else to the rules.
fn keep_comments(layout: &Layout, document: &mut Document) {
    for &(above, line) in layout.comments.iter().filter(|(_, line)| !line.starts_with(OPTIONS_LINE)) {
        let model = &mut document.models[0];
        let (comments, key) = match model.characteristics.get_mut(above) {
            _ if above == 0 => (&mut document.comments, "format"),
            Some(characteristic) => (&mut characteristic.comments, ""),
            None => (&mut model.comments, "constraints"),
        };
        if comments.is_empty() {
            comments.push((key.into(), String::new()));
        }
        let line = line.replace(char::is_control, " ");
        comments[0].1.extend([line.trim_end(), "\n"]);
    }
}
