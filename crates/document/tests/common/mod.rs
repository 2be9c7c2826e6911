//! Random models with awkward names, and their valid rows by brute force.

use fastrand::Rng;
use partwise_document::{Block, Characteristic, Model, RuleForm};

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "a", "A", "ab", "b", "é", "É", "ß", "温度", "=1+1", "<script>", "a|b", "> 1", "= 1", "x, y", "a;b", "say \"hi\"",
    "\"q\"", "it's", "'x", "'''", "back\\slash", "\\n", "[0]", "f(x)", "Office (2019)", "#4", "~x", "$y", "<a>", "a: b",
    "p @ 2", "{z}", "IF", "NOT a", "*", "a?", "-", "@x", "_u_", "50%", "a&b", "two\nlines", "tab\there", "true", "B2", "?",
];
const NUMBERS: &[&str] = &["1", "1.0", "01", "2", "-1", "10", "1e3", "0x10", "inf", "nan", "+5"];

pub fn word(rng: &mut Rng) -> &'static str {
    let pool = if rng.u8(..4) == 0 { NUMBERS } else { WORDS };
    pool[rng.usize(..pool.len())]
}

fn distinct(rng: &mut Rng, pool: &[&'static str], count: usize) -> Vec<&'static str> {
    let start = rng.usize(..pool.len());
    let mut near: Vec<_> = pool.iter().copied().cycle().skip(start).take(6).collect();
    rng.shuffle(&mut near);
    near[..count].to_vec()
}

pub fn random_form(rng: &mut Rng, model: &Model) -> RuleForm {
    let width = model.characteristics.len();
    let first = rng.usize(..width);
    let [a, b] = [first, (first + rng.usize(1..width)) % width].map(|column| {
        let size = model.characteristics[column].blocks.len() as u16;
        let sure = rng.u16(..size);
        (column, (0..size).filter(|&block| block == sure || rng.u8(..4) == 0).collect())
    });
    if rng.bool() { RuleForm::Cannot { a, b } } else { RuleForm::OnlyWith { a, b } }
}

fn random_term(rng: &mut Rng, model: &Model) -> String {
    let escape = |text: &str| text.replace('\\', "\\\\").replace(']', "\\]").replace('"', "\\\"").replace('\n', "\\n");
    let [own, other] = [(); 2].map(|()| &model.characteristics[rng.usize(..model.characteristics.len())]);
    let (name, block) = (escape(&own.name), escape(&own.blocks[rng.usize(..own.blocks.len())].name));
    let relation = ["=", "<>", "<", "<=", ">", ">="][rng.usize(..6)];
    match rng.u8(..6) {
        0 => format!("[{name}] {relation} [{}]", escape(&other.name)),
        1 => format!("[{name}] {relation} {}", rng.u8(..3)),
        2 => format!("[{name}] NOT LIKE \"{}\"", ["a*", "?", "*1*"][rng.usize(..3)]),
        3 => format!("IsNegative({name})"),
        _ => format!("[{name}] {relation} \"{block}\""),
    }
}

/// A model that compiles.
pub fn random_model(rng: &mut Rng) -> Model {
    let mut model = Model::default();
    let width = rng.usize(2..5);
    for name in distinct(rng, WORDS, width) {
        let (pool, size) = (if rng.u8(..3) == 0 { NUMBERS } else { WORDS }, rng.usize(2..5));
        let mut characteristic = Characteristic::new(name, &distinct(rng, pool, size));
        let last = characteristic.blocks.pop().unwrap();
        characteristic.blocks.push(Block { negative: rng.u8(..5) == 0, weight: rng.u32(1..3), ..last });
        model.characteristics.push(characteristic);
    }
    if rng.bool() {
        model.add_rule(&random_form(rng, &model)).unwrap();
    }
    for _ in 0..4 {
        let [a, b, c] = [(); 3].map(|()| random_term(rng, &model));
        let rule = match rng.u8(..3) {
            0 => format!("# note\nIF {a}\n  THEN {b} ELSE {c};\n"),
            1 => format!("NOT ({a} AND {b}) OR {c};\n"),
            _ => format!("{a} OR {b};\n"),
        };
        let longer = Model { constraints: model.constraints.clone() + &rule, ..model.clone() };
        if longer.compile().is_ok() {
            model = longer;
        }
    }
    model
}

/// Every row in lecture order, with the outcome of each rule.
pub fn outcomes(model: &Model) -> Vec<(Vec<u16>, Vec<bool>)> {
    let compiled = model.compile().unwrap_or_else(|problems| panic!("{} in {model:#?}", problems[0]));
    let mut rows = vec![Vec::new()];
    for &size in &compiled.sizes {
        rows = rows.iter().flat_map(|row| (0..size as u16).map(move |block| [&row[..], &[block]].concat())).collect();
    }
    rows.iter().map(|row| (row.clone(), compiled.rules.iter().map(|rule| rule.holds(row)).collect())).collect()
}
