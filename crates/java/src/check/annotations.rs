//! Gives the declarations of the source their annotations.

use super::{BodyState, Compiler, Scope};
use crate::syntax::annotations::{self as written, Annotations};
use crate::syntax::ast::{Expr, ExprKind, Name};
use crate::tree::Op;
use crate::{Annotation, AnnotationValue, ClassId, ClassKind, Datum, Fallible, Origin, Type, fail};
use partwise_message::{Span, msg};

impl Compiler<'_> {
    pub(super) fn annotate(&mut self, written: &Annotations) {
        let source = self.program.classes().filter(|(_, class)| class.origin == Origin::Source && !class.is_local);
        let new = source.filter(|(_, class)| class.span.start >= self.start);
        for id in new.map(|(id, _)| id).collect::<Vec<_>>() {
            let class = self.program.classes[id.0 as usize].clone();
            let at = |span: Span| span.start..span.start + 1;
            let read = |this: &mut Self, places| {
                written.range(places).flat_map(|(_, all)| all).map(|each| this.annotation(each, id)).collect::<Vec<_>>()
            };
            if !class.is_bare() {
                self.class_mut(id).annotations = read(self, at(class.span));
            }
            for (index, field) in class.fields.iter().enumerate() {
                self.class_mut(id).fields[index].annotations = read(self, at(field.span));
            }
            for &method in &class.methods {
                let crate::Method { origin, name_span, head, .. } = *self.program.method(method);
                if origin == Origin::Source {
                    self.method_mut(method).annotations = read(self, at(name_span));
                }
                if let Some(list) = head.and_then(|head| head.parameters) {
                    self.method_mut(method).parameter_annotations = read(self, list.start..list.end.max(list.start));
                }
            }
        }
        self.body = BodyState::default();
    }

    fn annotation(&mut self, written: &written::Annotation, owner: ClassId) -> Annotation {
        self.body = BodyState { scope: Scope::of(owner), has_this: true, ..BodyState::default() };
        let last = &written.path[written.path.len() - 1];
        let noted = self.program.leniencies().len();
        let class = self.dotted_type(&written.path, &Scope::of(owner)).ok().and_then(|ty| ty.class());
        let class = class.filter(|&class| self.program.class(class).kind == ClassKind::Interface);
        let mut annotation =
            Annotation { name: last.text.clone(), class, span: written.span, values: Vec::new(), problem: None };
        match class.filter(|&class| self.program.is_framework(class)) {
            Some(class) => {
                let arguments = written.arguments.as_ref().map_err(Clone::clone);
                let element =
                    |(name, value): &(Name, Expr)| Ok((name.text.clone(), self.element_of(class, name, value)?));
                match arguments.and_then(|arguments| arguments.iter().map(element).collect()) {
                    Ok(values) => annotation.values = values,
                    Err(problem) => annotation.problem = Some(self.placed(*problem)),
                }
            }
            // Nothing runs because of it, so how it is imported is of no interest.
            None => std::sync::Arc::make_mut(&mut self.program.names).leniencies.truncate(noted),
        }
        annotation
    }

    fn element_of(&mut self, class: ClassId, name: &Name, value: &Expr) -> Fallible<Vec<AnnotationValue>> {
        let Some(element) = self.program.method_named(class, &name.text) else {
            return fail(msg!("java.unsupported-name", name = &name.text), name.span);
        };
        match (self.program.method(element).result.clone(), &*value.kind) {
            (Type::Array(ty), ExprKind::ArrayOf(None, items)) => {
                items.iter().map(|item| self.annotation_value(item, &ty)).collect()
            }
            (Type::Array(ty), _) => Ok(vec![self.annotation_value(value, &ty)?]),
            (ty, _) => Ok(vec![self.annotation_value(value, &ty)?]),
        }
    }

    fn annotation_value(&mut self, written: &Expr, ty: &Type) -> Fallible<AnnotationValue> {
        let value = self.expression_for(written, ty)?;
        Ok(match (&value.op, &*written.kind, ty) {
            (_, ExprKind::ClassLiteral(name), _) => {
                let ty = self.local_type(name)?;
                AnnotationValue::Class(self.runtime_class(&ty))
            }
            (&Op::Const(word), _, &Type::Primitive(primitive)) => {
                AnnotationValue::Constant(Datum::Primitive(primitive, word))
            }
            (&Op::String(index), ..) => AnnotationValue::Constant(Datum::String(self.program.string(index).to_vec())),
            (&Op::Static(owner, slot), ..)
                if let class = self.program.class(owner)
                    && let Some(field) = class.fields[..class.constants.len()].iter().find(|it| it.slot == slot) =>
            {
                AnnotationValue::Enum(field.name.clone())
            }
            _ => return fail(msg!("junit.not-constant"), written.span),
        })
    }
}
