//! New symbolic values that nothing constrains.

use super::Executor;
use crate::logic::Int;
use crate::symbolic::real::{Real, Scale};
use crate::symbolic::state::State;
use crate::symbolic::value::Value;
use partwise_java::{ClassId, Primitive, Type};

impl Executor<'_> {
    pub fn any_primitive(&mut self, primitive: Primitive) -> Value {
        let (terms, scale) = (&mut *self.terms, Scale::of(primitive.kind()));
        match (primitive, primitive.range()) {
            (_, Some((least, greatest))) => Value::Int(terms.variable(least.into(), greatest.into())),
            (Primitive::Boolean, _) => Value::Bool(terms.flag()),
            _ => Value::Real(Real {
                nan: terms.flag(),
                key: terms.variable(-scale.top(), scale.top()),
                minus_zero: terms.flag(),
                scale,
            }),
        }
    }

    /// Any constant of an enum, and its ordinal.
    pub fn any_constant(&mut self, state: &mut State, class: ClassId) -> Option<(Int, Value)> {
        let declaration = self.program.class(class);
        self.initialize(&mut State::default(), class).filter(|()| !declaration.constants.is_empty())?;
        let (ordinal, mut targets) = (self.terms.variable(0, declaration.constants.len() as i128 - 1), Vec::new());
        for (index, field) in (0..).zip(&declaration.fields[..declaration.constants.len()]) {
            let (holder, chosen) = (self.static_holder(field.slot), self.terms.has_value(ordinal, index));
            let constant = self.field(state, &holder, 0).unwrap_or(Value::Unset);
            targets.extend(constant.targets().iter().map(|(_, target)| (chosen, target.clone())));
        }
        Some((ordinal, Value::Reference(targets.into())))
    }

    /// Whether values of quite different classes are of this type, as they are of `Object`.
    pub fn is_open_type(&self, ty: &Type) -> bool {
        ty.class().is_some_and(|class| [ClassId::OBJECT, ClassId::COMPARABLE, ClassId::NUMBER].contains(&class))
    }
}
