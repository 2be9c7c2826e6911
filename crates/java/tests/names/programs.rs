//! Random programs in which a few names are declared many times: in packages, nested classes and subclasses.
//!
//! Each declaration has a line of its own. After `//` stands what takes its place if javac refuses it.

use fastrand::Rng;

const TYPES: [&str; 6] = ["A", "B", "C", "D", "E", "F"];
const ACCESS: [&str; 6] = ["private ", "private ", "", "protected ", "public ", "public "];
const PARAMETERS: [&str; 6] = ["int a", "long a", "Object a", "String a", "Integer a", "int... a"];
const ARGUMENTS: [&str; 5] = ["1", "1", "1L", "null", "\"s\""];

struct Class {
    name: &'static str,
    /// With its package.
    path: String,
    outer: Option<usize>,
    is_inner: bool,
}

struct Writer<'r> {
    rng: &'r mut Rng,
    classes: Vec<Class>,
    lines: Vec<String>,
}

/// Its first line lists the top-level classes. Their method `all` says what each name in them came to mean.
pub fn program(rng: &mut Rng, number: usize) -> Vec<String> {
    let mut writer = Writer { rng, classes: Vec::new(), lines: Vec::new() };
    for package in ["p", "q"] {
        writer.plan(&format!("s{number}.{package}"), None, 0);
    }
    let top: Vec<_> = (0..writer.classes.len()).filter(|&id| writer.classes[id].outer.is_none()).collect();
    let paths: Vec<_> = top.iter().map(|&id| &*writer.classes[id].path).collect();
    writer.lines.push(format!("// {}", paths.join(" ")));
    ["p", "q"].into_iter().for_each(|package| writer.interface(&format!("s{number}.{package}")));
    top.into_iter().for_each(|id| writer.file(id));
    writer.lines
}

impl Writer<'_> {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn plan(&mut self, prefix: &str, outer: Option<usize>, depth: usize) {
        let mut names: Vec<_> = TYPES.into_iter().filter(|name| !prefix.contains(name)).collect();
        self.rng.shuffle(&mut names);
        for &name in &names[..self.rng.usize([2..4, 0..3, 0..2, 0..1][depth].clone())] {
            let (path, is_inner) = (format!("{prefix}.{name}"), outer.is_some() && self.rng.bool());
            self.classes.push(Class { name, path: path.clone(), outer, is_inner });
            self.plan(&path, Some(self.classes.len() - 1), depth + 1);
        }
    }

    fn any_path(&mut self) -> String {
        self.classes[self.rng.usize(..self.classes.len())].path.clone()
    }

    /// A name that may well mean a class.
    fn type_name(&mut self) -> String {
        match self.rng.u8(..8) {
            0..4 => self.pick(&TYPES).to_owned(),
            4 => self.any_path().splitn(3, '.').last().unwrap().to_owned(),
            5 => format!("{}.{}", self.any_path(), self.pick(&TYPES)),
            _ => self.any_path(),
        }
    }

    fn interface(&mut self, package: &str) {
        self.lines.extend([format!("package {package};"), "public interface I {".to_owned()]);
        let (line, field, class) = (self.lines.len(), self.pick(&["x", "y"]), self.pick(&TYPES));
        // No class has such a method, since the JVM would run a superclass's private one in place of the default.
        let parameter = self.pick(&["Number a", "CharSequence a"]);
        let method = self.pick(&["static String m", "default String n"]);
        self.lines.push(format!(
            "String {field} = \"{line}\"; class {class} {{}} {method}({parameter}) {{ return {field}; }} }}"
        ));
    }

    fn file(&mut self, id: usize) {
        self.lines.push(format!("package {};", self.classes[id].path.rsplit_once('.').unwrap().0));
        // A file has one import for each name, or javac would refuse the pair.
        let mut taken = vec![self.classes[id].name.to_owned()];
        for _ in 0..self.rng.u8(..4) {
            let path = self.any_path();
            let import = match self.rng.u8(..5) {
                0 => format!("{}.*", path.rsplit_once('.').unwrap().0),
                1 => format!("static {path}.*"),
                2 => format!("static {path}.{}", self.pick(&["x", "m"])),
                _ => path,
            };
            let name = import.rsplit('.').next().unwrap().to_owned();
            if !taken.contains(&name) || !TYPES.contains(&&*name) {
                self.lines.push(format!("import {import}; //"));
                taken.push(name);
            }
        }
        self.class(id);
    }

    fn class(&mut self, id: usize) {
        let Class { name, outer, is_inner, .. } = self.classes[id];
        let access =
            if outer.is_some() { self.pick(&ACCESS) } else { self.pick(&["public ", "public ", "public ", ""]) };
        let head = format!("{access}{}class {name}", if outer.is_some() && !is_inner { "static " } else { "" });
        let earlier = self.classes[..id].get(self.rng.usize(..=id)).map(|parent| parent.path.clone());
        // Where a simple name meets an import of a nested class, javac's answer depends on the order of its work.
        let has_imports = self
            .lines
            .iter()
            .rev()
            .take_while(|line| !line.starts_with("package"))
            .any(|line| line.starts_with("import"));
        let mut parent = match self.rng.bool() && outer.is_some() && !has_imports {
            true => format!(" extends {}", self.type_name()),
            false => earlier.map(|path| format!(" extends {path}")).unwrap_or_default(),
        };
        if self.rng.u8(..4) == 0 {
            let package = self.pick(&["p", "q"]);
            parent += &format!(" implements {}.{package}.I", self.classes[id].path.split('.').next().unwrap());
        }
        // A constructor is refused for what its class extends.
        let constructor = format!("public {name}() {{}}");
        self.lines.push(format!("{head}{parent} {{ {constructor} //{head} {{ {constructor}"));
        self.lines.push("public String made = \"\";".to_owned());
        for name in ["x", "y"] {
            if self.rng.bool() {
                let (modifiers, value) = self.member(name == "x");
                self.lines.push(format!("{modifiers}String {name} = {value}; //"));
            }
        }
        let mut signatures: Vec<_> =
            ["m", "n", name].iter().flat_map(|&name| PARAMETERS.map(|it| (name, it))).collect();
        self.rng.shuffle(&mut signatures);
        for &(method, parameter) in &signatures[..self.rng.usize(2..8)] {
            let (modifiers, value) = self.member(method == "m");
            self.lines.push(match method {
                // javac's accessor for a protected static method calls the one that hides it.
                "m" | "n" => format!(
                    "{}String {method}({parameter}) {{ return {value}; }} //",
                    modifiers.replace("protected static", "public static")
                ),
                _ => format!("{}{name}({parameter}) {{ made = {value}; }} //", modifiers.replace("static ", "")),
            });
        }
        let mut parts = Vec::new();
        for _ in 0..12 {
            let line = self.lines.len();
            let head = format!("{}String ask{line}()", self.pick(&["static ", "", "", ""]));
            // javac lets some things pass that the JVM then refuses.
            let body = format!("try {{ {} }} catch (Error e) {{ return \"?\"; }}", self.body(id, 2));
            self.lines.push(format!("/*?*/ {head} {{ {body} }} //{head} {{ return \"-\"; }}"));
            parts.push(format!("\" {line}=\" + ask{line}()"));
        }
        for nested in
            (0..self.classes.len()).filter(|&nested| self.classes[nested].outer == Some(id)).collect::<Vec<_>>()
        {
            self.class(nested);
            parts.push(format!("new {}().all()", self.classes[nested].name));
        }
        self.lines.push(format!("public String all() {{ return {}; }} }}", parts.join(" + ")));
    }

    /// Modifiers, and a value that tells the declaration and the object.
    fn member(&mut self, is_usually_static: bool) -> (String, String) {
        let (access, line) = (self.pick(&ACCESS), self.lines.len());
        match is_usually_static != (self.rng.u8(..12) == 0) {
            true => (format!("{access}static "), format!("\"{line}\"")),
            false => (access.to_owned(), format!("\"{line}@\" + getClass().getName()")),
        }
    }

    fn body(&mut self, id: usize, depth: u32) -> String {
        let ty = self.type_name();
        match self.rng.u8(..if depth == 0 { 8 } else { 13 }) {
            0 => format!("{ty} v{depth} = new {}(); return v{depth}.{};", self.type_name(), self.member_use()),
            1..8 => format!("return {};", self.expression(id)),
            8 => format!(
                "String {} = \"local{depth}\".trim(); {}",
                ["", "x", "y"][depth as usize],
                self.body(id, depth - 1)
            ),
            12 => {
                let test = format!(
                    "{}((Object) \"bound\" instanceof String y {} made != null)",
                    self.pick(&["", "!"]),
                    self.pick(&["&&", "&&", "||"])
                );
                let branches = self.pick(&[
                    "return y;",
                    "return x;",
                    "{}",
                    "{} else return y;",
                    "{ while (true) return x; } else {}",
                ]);
                format!("if ({test}) {branches} return y;")
            }
            9 | 10 => {
                format!("return new {ty}() {{ String get{depth}() {{ {} }} }}.get{depth}();", self.body(id, depth - 1))
            }
            _ => {
                let (name, inside) = (self.pick(&["L", "M", "F"]), self.body(id, depth - 1));
                let class = format!("class {name} extends {ty} {{ String get{depth}() {{ {inside} }} }}");
                format!("{class} return new Object() {{ String get() {{ return new {name}().get{depth}(); }} }}.get();")
            }
        }
    }

    fn member_use(&mut self) -> String {
        match self.pick(&["x", "y", "m", "m", "n", "n"]) {
            method @ ("m" | "n") => format!("{method}({})", self.pick(&ARGUMENTS)),
            field => field.to_owned(),
        }
    }

    fn expression(&mut self, id: usize) -> String {
        let around: Vec<_> = std::iter::successors(Some(id), |&id| self.classes[id].outer).collect();
        let around = self.classes[around[self.rng.usize(..around.len())]].name;
        let (ty, member) = (self.type_name(), self.member_use());
        match self.rng.u8(..16) {
            0..6 => member,
            6 => format!("{}.{member}", self.pick(&["this", "super"])),
            7 => format!("{around}.{}.{member}", self.pick(&["this", "super"])),
            8 | 9 => format!("{ty}.{member}"),
            10..13 => format!("new {ty}().{member}"),
            13 => format!("new {ty}({}).made", self.pick(&ARGUMENTS)),
            14 => format!("new {ty}().new {}().{member}", self.pick(&TYPES)),
            _ => format!("{ty}.class.getName()"),
        }
    }
}
