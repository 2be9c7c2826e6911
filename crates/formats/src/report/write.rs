//! A report as Markdown, LaTeX and a workbook. In each of them the user's text stays text.

use super::{Entry, Part, Report, Text};
use partwise_formats::table::{Format, escaped};
use partwise_message::{Diagnostic, msg};
use rust_xlsxwriter::{self as xlsx, DocProperties, ExcelDateTime, FormatAlign, FormatBorder, Workbook, XlsxError};
use std::collections::BTreeSet;

/// An entry of more lines than this is written on one.
const MOST_LINES: usize = 12;
/// Excel's limits on a cell and on a sheet's name, in characters.
const LONGEST_CELL: usize = 32_767;
const LONGEST_SHEET_NAME: usize = 31;

fn joined(entry: &Entry, line_break: &str, write: impl Fn(&Text) -> String) -> String {
    entry.iter().map(write).collect::<Vec<_>>().join(if entry.len() > MOST_LINES { "; " } else { line_break })
}

/// For each column, the characters that it needs, within reason.
fn widths(rows: &[Vec<Entry>]) -> Vec<usize> {
    let width = |entry: &Entry| joined(entry, "\n", Text::words).lines().map(|line| line.chars().count()).max();
    let widest = |column: usize| rows.iter().filter_map(|row| width(&row[column])).max().unwrap_or_default();
    (0..rows[0].len()).map(|column| widest(column).clamp(3, 48)).collect()
}

/// pdfLaTeX stops at a character that it has no font for. This has it set a Greek letter as in a formula, and any
/// other such character as its number.
fn stand_ins(text: &str) -> String {
    const GREEK: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi mathit{o} pi rho \
                         varsigma sigma tau upsilon varphi chi psi omega";
    let declare = |letter: char| {
        let code = format!("{:04X}", u32::from(letter));
        let greek = ('α'..='ω').zip(GREEK.split(' ')).find(|(known, _)| *known == letter);
        let set = greek.map_or_else(|| format!("{{[U+{code}]}}"), |(_, name)| format!("\\ensuremath{{\\{name}}}"));
        format!(
            "\\ifcsname u8:\\detokenize{{{letter}}}\\endcsname\\else\\DeclareUnicodeCharacter{{{code}}}{{{set}}}\\fi\n"
        )
    };
    let is_foreign = |letter: &char| *letter > 'ÿ' && !('А'..='я').contains(letter);
    text.chars().filter(is_foreign).collect::<BTreeSet<_>>().into_iter().map(declare).collect()
}

impl Report {
    pub fn to_markdown(&self) -> String {
        let write = |text: &Text| match (text, escaped(Format::Markdown, &text.words())) {
            (Text::Bold(_), words) => format!("**{}**", words.trim()),
            (Text::Code(code), _) if !code.contains(['`', '\n', '\\']) => format!("`{}`", code.replace('|', "\\|")),
            (_, words) => words,
        };
        let heading = |text: &Text| write(text).replace(" #", " \\#");
        let line = |row: &Vec<Entry>| {
            format!("| {} |\n", row.iter().map(|entry| joined(entry, "<br>", write)).collect::<Vec<_>>().join(" | "))
        };
        let parts = self.parts.iter().map(|part| match part {
            Part::Section(text) => format!("\n## {}\n", write(text)),
            Part::Heading(text) => format!("\n### {}\n", heading(text)),
            Part::Paragraph(text) => {
                let words = write(text);
                let words = words.trim_start();
                format!("\n{}{words}\n", if words.starts_with(['#', '>', '-', '+', '=']) { "\\" } else { "" })
            }
            Part::Table(rows) => {
                let body: String = rows[1..].iter().map(line).collect();
                format!("\n{}{}|\n{body}", line(&rows[0]), "| --- ".repeat(rows[0].len()))
            }
        });
        format!("# {}\n{}", heading(&self.title), parts.collect::<String>())
    }

    /// A whole document, for pdfLaTeX.
    pub fn to_latex(&self) -> String {
        let write = |text: &Text| {
            let words = escaped(Format::Latex, &text.words()).replace(char::is_control, " ");
            match text {
                Text::Bold(_) => format!("\\textbf{{{words}}}"),
                Text::Code(_) => format!("\\texttt{{{}}}", words.replace('.', ".\\allowbreak{}")),
                _ => words,
            }
        };
        let line = |row: &Vec<Entry>| {
            row.iter().map(|entry| joined(entry, "\\newline{}", write)).collect::<Vec<_>>().join(" & ") + " \\\\\n"
        };
        let fitted = self.for_paper();
        let parts = fitted.parts.iter().map(|part| match part {
            Part::Section(text) => format!("\n\\section{{{}}}\n", write(text)),
            Part::Heading(text) => format!("\n\\subsection*{{{}}}\n", write(text)),
            Part::Paragraph(text) => format!("\n{}\n", write(text)),
            Part::Table(rows) => {
                let widths: Vec<_> = widths(rows).into_iter().map(|width| width + 4).collect();
                let whole = widths.iter().sum::<usize>().max(110) as f64;
                let columns: String = widths.iter().map(|&width| format!("L{{{:.3}}}", width as f64 / whole)).collect();
                let (header, body) = (line(&rows[0]), rows[1..].iter().map(line).collect::<String>());
                let table = format!("\\toprule\n{header}\\midrule\n\\endhead\n{body}\\bottomrule\n");
                format!("\n\\begin{{longtable}}[l]{{{columns}}}\n{table}\\end{{longtable}}\n")
            }
        });
        let (title, body) = (write(&self.title), parts.collect::<String>());
        let is_cyrillic = title.chars().chain(body.chars()).any(|letter| ('\u{400}'..='\u{4ff}').contains(&letter));
        let encodings = if is_cyrillic { "T1,T2A" } else { "T1" };
        [
            "\\documentclass{article}",
            &format!("\\usepackage[{encodings}]{{fontenc}}"),
            "\\usepackage[landscape,margin=2cm]{geometry}",
            "\\usepackage{array,booktabs,longtable}",
            "\\newcolumntype{L}[1]{>{\\raggedright\\arraybackslash}p{\\dimexpr#1\\linewidth-2\\tabcolsep}}",
            "\\setlength{\\parindent}{0pt}",
            &(stand_ins(&[&*title, &body].concat()) + "\\begin{document}"),
            &format!("{{\\LARGE {title}\\par}}"),
            &body,
            "\\end{document}\n",
        ]
        .join("\n")
    }

    /// A sheet for each section.
    pub fn to_xlsx(&self) -> Result<Vec<u8>, Diagnostic> {
        self.workbook().map_err(|error| Diagnostic::error(msg!("handin.no-workbook", reason = error.to_string())))
    }

    fn workbook(&self) -> Result<Vec<u8>, XlsxError> {
        let mut book = Workbook::new();
        // A fixed date, so that one report is one file.
        book.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
        let (bold, cell) = (xlsx::Format::new().set_bold(), xlsx::Format::new().set_text_wrap());
        let cell = cell.set_align(FormatAlign::Top).set_align(FormatAlign::Left).set_border(FormatBorder::Thin);
        let header = cell.clone().set_bold().set_background_color("#EFEDE7");
        let short = |text: String| text.chars().take(LONGEST_CELL).collect::<String>();
        let first = self.parts.iter().position(|part| matches!(part, Part::Section(_))).unwrap_or(self.parts.len());
        let mut sheets: Vec<Vec<&Part>> = vec![Vec::new()];
        for (index, part) in self.parts.iter().enumerate() {
            if index > first && matches!(part, Part::Section(_)) {
                sheets.push(Vec::new());
            }
            sheets.last_mut().expect("there is a first sheet").push(part);
        }
        for parts in sheets {
            let (sheet, mut at, mut needed) = (book.add_worksheet(), 2, Vec::new());
            sheet.write_string_with_format(0, 0, short(self.title.words()), &bold.clone().set_font_size(14))?;
            for part in parts {
                match part {
                    Part::Section(text) => {
                        let name: String = text.words().chars().take(LONGEST_SHEET_NAME).collect();
                        sheet.set_name(name.replace(['[', ']', ':', '*', '?', '/', '\\', '\''], " "))?;
                        sheet.write_string_with_format(at, 0, text.words(), &bold)?;
                    }
                    Part::Heading(text) => _ = sheet.write_string_with_format(at, 0, short(text.words()), &bold)?,
                    Part::Paragraph(text) => _ = sheet.write_string(at, 0, short(text.words()))?,
                    Part::Table(rows) => {
                        for (index, row) in rows.iter().enumerate() {
                            for (entry, column) in row.iter().zip(0..) {
                                let format = match entry[..] {
                                    _ if index == 0 => header.clone(),
                                    [Text::Bold(_)] | [Text::Bold(_), Text::Code(_)] => cell.clone().set_bold(),
                                    _ => cell.clone(),
                                };
                                let words = short(joined(entry, "\n", Text::words));
                                match words.parse::<i32>().ok().filter(|number| number.to_string() == words) {
                                    Some(number) => sheet.write_number_with_format(at, column, number, &format)?,
                                    None => sheet.write_string_with_format(at, column, words, &format)?,
                                };
                            }
                            at += 1;
                        }
                        needed.resize(needed.len().max(rows[0].len()), 0);
                        needed.iter_mut().zip(widths(rows)).for_each(|(most, width)| *most = width.max(*most));
                    }
                }
                at += 1;
            }
            for (width, column) in needed.into_iter().zip(0..) {
                sheet.set_column_width(column, (width + 2) as f64)?;
            }
        }
        book.save_to_buffer()
    }
}
