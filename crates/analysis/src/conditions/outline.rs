//! The function's signature, and how many inputs it has.

use partwise_java::{ClassKind, MethodId, MethodKind, Parameter, Primitive, Program, Shape, Type, Visibility};
use serde::{Deserialize, Serialize};

/// Records nested deeper than this are taken to be recursive.
const DEEPEST: u32 = 4;

/// What the page shows of a model's function and inputs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FunctionOutline {
    /// The name of the function; empty where there are only inputs.
    pub name: String,
    /// What stands before the parameters, as `Kind classify`; empty where there are only inputs.
    pub head: String,
    /// Each input's type and name; `None` until the signature compiles.
    pub inputs: Option<Vec<(String, String)>>,
    pub size: Size,
    /// The source's methods, as `function` names them.
    pub methods: Vec<String>,
    /// The numbers and lengths that a block can be split along, as Java.
    pub measures: Vec<String>,
}

/// The size of the input space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Size {
    /// Its logarithm to base 2.
    pub bits: f64,
    /// Whether there are more: strings and collections were counted with [`Size::LENGTH`] elements only.
    pub is_lower_bound: bool,
}

impl Size {
    pub const LENGTH: u32 = 10;

    /// The decimal logarithm of the years that trying every input takes.
    pub fn log_years(self, seconds_each: f64) -> f64 {
        self.bits * std::f64::consts::LOG10_2 + (seconds_each / (365.0 * 86_400.0)).log10()
    }

    fn exactly(bits: f64) -> Size {
        Size { bits, is_lower_bound: false }
    }

    fn product(parts: impl Iterator<Item = Size>) -> Size {
        parts.fold(Size::default(), |a, b| Size {
            bits: a.bits + b.bits,
            is_lower_bound: a.is_lower_bound || b.is_lower_bound,
        })
    }

    fn or_null(self) -> Size {
        Size { bits: self.bits + (1.0 + (-self.bits).exp2()).log2(), ..self }
    }

    fn of(program: &Program, ty: &Type, depth: u32) -> Size {
        let many = |bits: f64| Size { bits: bits * f64::from(Size::LENGTH), is_lower_bound: true };
        let inner = |ty: &Type| Size::of(program, ty, depth + 1);
        let bits = |primitive| match primitive {
            Primitive::Boolean => 1.0,
            Primitive::Byte => 8.0,
            Primitive::Short | Primitive::Char => 16.0,
            Primitive::Int | Primitive::Float => 32.0,
            Primitive::Long | Primitive::Double => 64.0,
        };
        match program.shape(ty) {
            Shape::Primitive(primitive) => Size::exactly(bits(primitive)),
            Shape::Boxed(primitive) => Size::exactly(bits(primitive)).or_null(),
            Shape::String => many(16.0),
            Shape::Array(element) | Shape::List(element) => many(inner(&element).bits),
            // One element, or one entry, already gives this many.
            Shape::Set(element) => Size { is_lower_bound: true, ..inner(&element) },
            Shape::Map(key, value) => {
                Size { is_lower_bound: true, ..Size::product([inner(&key), inner(&value)].into_iter()) }
            }
            Shape::Enum(class) => Size::exactly((program.class(class).constants.len() as f64 + 1.0).log2()),
            Shape::Object(class) if depth < DEEPEST && program.class(class).kind == ClassKind::Record => {
                let components = program.constructors(class).first().map(|&made| program.parameter_types(made, ty));
                Size::product(components.unwrap_or_default().iter().map(inner)).or_null()
            }
            Shape::Object(_) | Shape::Other => Size { bits: 1.0, is_lower_bound: true },
        }
    }
}

impl FunctionOutline {
    pub(super) fn describe(&mut self, program: &Program, function: Option<MethodId>, inputs: &[Parameter]) {
        if let Some(method) = function.map(|function| program.method(function)) {
            let result = (method.kind != MethodKind::Constructor).then(|| program.type_name(&method.result));
            let result = result.map(|name| {
                name.strip_prefix(&format!("{}.", program.class_name(method.class))).map_or(name.clone(), Into::into)
            });
            self.name.clone_from(&method.name);
            self.head = result.map_or(method.name.clone(), |result| format!("{result} {}", method.name));
        }
        self.inputs = Some(inputs.iter().map(|input| (program.type_name(&input.ty), input.name.clone())).collect());
        self.size = Size::product(inputs.iter().map(|input| Size::of(program, &input.ty, 0)));
    }
}

/// The methods that one would test: not private, and not `main`.
pub(super) fn methods(program: &Program) -> Vec<String> {
    let is_testable = |&id: &MethodId| {
        let method = program.method(id);
        method.kind != MethodKind::Constructor && method.visibility != Visibility::Private && method.name != "main"
    };
    program.functions().filter(is_testable).map(|method| program.function_name(method)).collect()
}
