//! A report as Markdown, LaTeX and a workbook. In each of them the user's text stays text.

use super::latex::{breakable, encodings, shares, stand_ins};
use super::{Entry, Part, Report, Text};
use crate::table::{Format, escaped, markdown_rule};
use crate::workbook::{self, Sheet, Style};
use partwise_message::Diagnostic;

/// An entry of more lines than this is written on one.
const MOST_LINES: usize = 12;

fn joined(entry: &Entry, line_break: &str, write: impl Fn(&Text) -> String) -> String {
    entry.iter().map(write).collect::<Vec<_>>().join(if entry.len() > MOST_LINES { "; " } else { line_break })
}

/// For each column, the characters that it needs, within reason.
fn widths(rows: &[Vec<Entry>]) -> Vec<usize> {
    let width = |entry: &Entry| joined(entry, "\n", Text::words).lines().map(|line| line.chars().count()).max();
    let widest = |column: usize| rows.iter().filter_map(|row| width(&row[column])).max().unwrap_or_default();
    (0..rows[0].len()).map(|column| widest(column).clamp(3, 48)).collect()
}

impl Report {
    pub fn to_markdown(&self) -> String {
        let write = |text: &Text| match (text, escaped(Format::Markdown, &text.words())) {
            (Text::Bold(_), words) => format!("**{}**", words.trim()),
            (Text::Code(code), _) if !code.contains(['`', '\n', '\\']) => format!("`{}`", code.replace('|', "\\|")),
            (_, words) => words,
        };
        let heading = |text: &Text| write(text).replace(" #", " \\#");
        let line = |row: &Vec<Entry>| Format::Markdown.raw_row(row.iter().map(|entry| joined(entry, "<br>", write)));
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
                format!("\n{}{}{body}", line(&rows[0]), markdown_rule(rows[0].len()))
            }
        });
        format!("# {}\n{}", heading(&self.title), parts.collect::<String>())
    }

    /// A whole document, for pdfLaTeX.
    pub fn to_latex(&self) -> String {
        let write = |text: &Text| {
            let words = breakable(&text.words()).replace(char::is_control, " ");
            match text {
                Text::Bold(_) => format!("\\textbf{{{words}}}"),
                Text::Code(_) => format!("\\texttt{{{}}}", words.replace('.', ".\\allowbreak{}")),
                _ => words,
            }
        };
        let line =
            |row: &Vec<Entry>| Format::Latex.raw_row(row.iter().map(|entry| joined(entry, "\\newline{}", write)));
        let fitted = self.with_wide_tables_split();
        let parts = fitted.parts.iter().map(|part| match part {
            Part::Section(text) => format!("\n\\section{{{}}}\n", write(text)),
            Part::Heading(text) => format!("\n\\subsection*{{{}}}\n", write(text)),
            Part::Paragraph(text) => format!("\n{}\n", write(text)),
            Part::Table(rows) => {
                let columns: String =
                    shares(rows, &widths(rows)).iter().map(|share| format!("L{{{share:.3}}}")).collect();
                let (header, body) = (line(&rows[0]), rows[1..].iter().map(line).collect::<String>());
                let table = format!("\\toprule\n{header}\\midrule\n\\endhead\n{body}\\bottomrule\n");
                format!("\n\\begin{{longtable}}[l]{{{columns}}}\n{table}\\end{{longtable}}\n")
            }
        });
        let (title, body) = (write(&self.title), parts.collect::<String>());
        let all = [&*title, &body].concat();
        [
            "\\documentclass{article}",
            &encodings(&all),
            "\\usepackage[landscape,margin=2cm]{geometry}",
            "\\usepackage{array,booktabs,longtable}",
            "\\newcolumntype{L}[1]{>{\\raggedright\\arraybackslash}p{\\dimexpr#1\\linewidth-2\\tabcolsep}}",
            "\\setlength{\\parindent}{0pt}",
            "\\sloppy",
            &(stand_ins(&all) + "\\begin{document}"),
            &format!("{{\\LARGE {title}\\par}}"),
            &body,
            "\\end{document}\n",
        ]
        .join("\n")
    }

    /// A sheet for each section.
    pub fn to_xlsx(&self) -> Result<Vec<u8>, Diagnostic> {
        let new_sheet =
            || Sheet { rows: vec![vec![(self.title.words(), Style::Title)], Vec::new()], ..Sheet::default() };
        let (mut sheets, mut sheet) = (Vec::new(), new_sheet());
        for part in &self.parts {
            match part {
                Part::Section(text) => {
                    // What comes before the first section shares its sheet.
                    if !sheet.name.is_empty() {
                        sheets.push(std::mem::replace(&mut sheet, new_sheet()));
                    }
                    sheet.name = text.words();
                    sheet.rows.push(vec![(text.words(), Style::Heading)]);
                }
                Part::Heading(text) => sheet.rows.push(vec![(text.words(), Style::Heading)]),
                Part::Paragraph(text) => sheet.rows.push(vec![(text.words(), Style::Paragraph)]),
                Part::Table(rows) => add_table(&mut sheet, rows),
            }
        }
        sheets.push(sheet);
        workbook::write(&sheets)
    }
}

/// With an empty row below it.
fn add_table(sheet: &mut Sheet, rows: &[Vec<Entry>]) {
    for (index, row) in rows.iter().enumerate() {
        let style = |entry: &Entry| match entry[..] {
            _ if index == 0 => Style::TableHeader,
            [Text::Bold(_)] | [Text::Bold(_), Text::Code(_)] => Style::BoldTableCell,
            _ => Style::TableCell,
        };
        sheet.rows.push(row.iter().map(|entry| (joined(entry, "\n", Text::words), style(entry))).collect());
    }
    sheet.rows.push(Vec::new());
    sheet.widths.resize(sheet.widths.len().max(rows[0].len()), 0);
    sheet.widths.iter_mut().zip(widths(rows)).for_each(|(most, width)| *most = (width + 2).max(*most));
}
