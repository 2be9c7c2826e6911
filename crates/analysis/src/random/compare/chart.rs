//! A comparison as a chart in SVG and as a table in CSV.
//!
//! The chart carries its own colours, so that it stands alone as a file; the page overrides them by class.

use super::scoring::Spread;
use super::{Comparison, Metric, RandomCurve, ScoredSuite};
use crate::random::InputStrategy;
use crate::xml;
use partwise_formats::table::plain_csv;
use partwise_message::{Message, msg};

/// The width and height of a chart that is saved as a file.
pub const FILE_SIZE: (u32, u32) = (720, 300);
const LEFT: f64 = 40.0;
const RIGHT: f64 = 22.0;
const TOP: f64 = 58.0;
const BOTTOM: f64 = 42.0;
const LETTER_WIDTH: f64 = 8.0;
const LINE_HEIGHT: f64 = 13.0;

/// A class, a colour and a pattern of dashes.
fn pen(way: InputStrategy) -> (&'static str, &'static str, &'static str) {
    match way {
        InputStrategy::Uniform => ("uniform", "#b4530a", "none"),
        InputStrategy::Typed => ("typed", "#0c7a6b", "7 4"),
        InputStrategy::Generator => ("generator", "#8a3fb0", "2 4"),
    }
}

/// The number of tests runs along a logarithmic axis.
struct Chart<'a> {
    say: &'a dyn Fn(&Message) -> String,
    width: f64,
    height: f64,
    most_tests: u32,
    top_score: u32,
    svg: String,
}

impl Chart<'_> {
    fn x(&self, tests: u32) -> f64 {
        LEFT + (self.width - LEFT - RIGHT) * f64::from(tests.max(1)).ln() / f64::from(self.most_tests).ln()
    }

    fn y(&self, score: u32) -> f64 {
        self.height - BOTTOM - (self.height - BOTTOM - TOP) * f64::from(score) / f64::from(self.top_score)
    }

    fn text(&mut self, class: &str, (x, y): (f64, f64), anchor: &str, text: impl ToString) {
        let paint = if class == "name" { r##"fill="#1b2130" font-weight="600""## } else { r##"fill="#5b6479""## };
        self.svg += &format!(
            r#"<text class="{class}" x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" {paint}>{}</text>"#,
            xml::escaped(&text.to_string())
        );
    }

    fn axes(&mut self, metric: Metric) {
        let steps = (0..6).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
        let step = steps.into_iter().find(|step| step * 6 >= self.top_score).unwrap_or(self.top_score);
        let scores = (0..self.top_score).step_by(step as usize).filter(|score| score + step / 2 < self.top_score);
        for score in scores.chain([self.top_score]).collect::<Vec<_>>() {
            let (y, end) = (self.y(score), self.width - RIGHT);
            self.svg += &format!(r##"<path class="grid" d="M{LEFT} {y:.1}H{end}" stroke="#e2e0d9"/>"##);
            self.text("tick", (LEFT - 9.0, y + 4.0), "end", score);
        }
        for tests in (0..=self.most_tests.ilog2()).map(|power| 1 << power) {
            self.text("tick", (self.x(tests), self.height - BOTTOM + 18.0), "middle", tests);
        }
        self.text(
            "tick",
            ((self.width + LEFT - RIGHT) / 2.0, self.height - 5.0),
            "middle",
            (self.say)(&msg!("compare.axis-tests")),
        );
        self.text("tick", (4.0, TOP - 22.0), "start", (self.say)(&metric.name()));
    }

    /// The median as a line, in a band that holds the middle half of the seeds.
    fn random(&mut self, random: &RandomCurve, metric: Metric, legend_at: f64) -> f64 {
        let points = |part: fn(&Spread) -> u32| -> Vec<String> {
            let point = |(tests, spreads): (u32, &[Spread; 3])| {
                format!("{:.1},{:.1}", self.x(tests), self.y(part(&spreads[metric as usize])))
            };
            (1..).zip(&random.curve).map(point).collect()
        };
        let band: Vec<_> =
            points(|spread| spread.upper).into_iter().chain(points(|spread| spread.lower).into_iter().rev()).collect();
        let (line, (class, colour, dashes)) = (points(|spread| spread.median).join(" "), pen(random.way));
        self.svg += &format!(
            r#"<g class="{class}" color="{colour}"><polygon points="{}" fill="currentColor" opacity="0.13"/><path d="M{line} M{legend_at},12 h22" fill="none" stroke="currentColor" stroke-width="2.2" stroke-linejoin="round" stroke-dasharray="{dashes}"/></g>"#,
            band.join(" "),
        );
        let name = (self.say)(&random.way.name());
        self.text("tick", (legend_at + 27.0, 16.0), "start", &name);
        legend_at + 40.0 + 6.6 * name.chars().count() as f64
    }

    /// Suites on one point share a label. A label takes the first free place around its point.
    fn suites(&mut self, suites: &[ScoredSuite], metric: Metric) {
        let mut points: Vec<((f64, f64), Vec<String>)> = Vec::new();
        for suite in suites {
            let at = (self.x(suite.tests), self.y(suite.score[metric as usize]));
            match points.iter_mut().find(|(known, _)| *known == at) {
                Some((_, names)) => names.push((self.say)(&suite.kind.name())),
                None => points.push((at, vec![(self.say)(&suite.kind.name())])),
            }
        }
        let mut taken: Vec<(f64, f64, f64)> = points.iter().map(|&((x, y), _)| (x, y + 4.0, 8.0)).collect();
        for ((x, y), names) in points {
            let label = names.join(", ");
            let width = LETTER_WIDTH * label.chars().count() as f64;
            let middle = x.min(self.width - width / 2.0).max(width / 2.0);
            let is_free = |&line: &f64| {
                taken.iter().all(|other| {
                    (other.0 - middle).abs() > (other.2 + width) / 2.0 || (other.1 - line).abs() >= LINE_HEIGHT
                })
            };
            let line =
                [-10.0, 19.0, -24.0, 33.0, 47.0].map(|offset| y + offset).into_iter().find(is_free).unwrap_or(y - 10.0);
            taken.push((middle, line, width));
            self.svg += &format!(
                r##"<circle class="suite" cx="{x:.1}" cy="{y:.1}" r="5" fill="#2447c5" stroke="#fff" stroke-width="1.5"/>"##
            );
            self.text("name", (middle, line), "middle", label);
        }
    }
}

impl Comparison {
    /// Its only text is from the catalogue.
    pub fn to_svg(&self, metric: Metric, (width, height): (u32, u32), say: &dyn Fn(&Message) -> String) -> String {
        let most_tests = self
            .random
            .iter()
            .map(|random| random.curve.len() as u32)
            .chain(self.suites.iter().map(|suite| suite.tests));
        let (most_tests, top_score) = (most_tests.fold(2, u32::max), self.reachable[metric as usize].max(1));
        let title = xml::attribute(&say(&msg!("compare.chart", measure = metric.name())));
        let svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" aria-label="{title}" font-family="Inter, system-ui, sans-serif" font-size="12"><rect class="paper" width="100%" height="100%" fill="#fff"/>"##
        );
        let mut chart = Chart { say, width: width.into(), height: height.into(), most_tests, top_score, svg };
        chart.axes(metric);
        self.random.iter().fold(4.0, |legend_at, random| chart.random(random, metric, legend_at));
        chart.suites(&self.suites, metric);
        chart.svg + "</svg>\n"
    }

    /// A line for each suite and measure, and for each random strategy, number of tests and measure.
    pub fn to_csv(&self) -> String {
        let header = [
            "strategy",
            "tests",
            "measure",
            "reachable",
            "seeds",
            "least",
            "lower_quartile",
            "median",
            "upper_quartile",
            "greatest",
        ];
        let mut rows = Vec::new();
        let mut line = |strategy: &str, tests: u32, seeds: u32, spreads: [Spread; 3]| {
            for (metric, Spread { least, lower, median, upper, greatest }) in Metric::ALL.into_iter().zip(spreads) {
                let figures = [self.reachable[metric as usize], seeds, least, lower, median, upper, greatest];
                let names = [strategy.into(), tests.to_string(), metric.key().into()];
                rows.push(names.into_iter().chain(figures.map(|figure| figure.to_string())).collect());
            }
        };
        for suite in &self.suites {
            line(suite.kind.key(), suite.tests, 1, suite.score.map(|score| Spread::of(vec![score])));
        }
        for random in &self.random {
            (1..).zip(&random.curve).for_each(|(tests, spreads)| line(random.way.key(), tests, self.seeds, *spreads));
        }
        plain_csv(&header, rows)
    }
}
