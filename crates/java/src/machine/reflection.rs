//! The little reflection that Partwise's exported tests use, for `$Mirror` in `library/junit`.

use super::{Machine, Stop};
use crate::ir::Word;
use crate::{ClassId, ClassKind, MethodId, MethodKind, Origin, Primitive, Type, Visibility};
use partwise_message::{Diagnostic, msg};

/// As the constants of `$Mirror`.
const SUPERCLASS: Word = 0;
const ENCLOSING: Word = 1;
const COMPONENT: Word = 2;
const MODIFIERS: Word = 3;
const FIELDS: Word = 4;
const METHOD: Word = 5;
const VALUE: Word = 6;
const DECLARED: Word = 8;
const INITIALIZER: Word = 9;
const TARGET: Word = 10;
const RESULT: Word = 11;

impl Machine<'_> {
    pub(super) fn reflect(&mut self, question: Word, id: ClassId, object: Word, index: Word) -> Result<Word, Stop> {
        let (program, class) = (self.program, self.program.class(id));
        let unsupported = || Stop::Unsupported(Diagnostic::error(msg!("java.unsupported-reflection")));
        let objects = program.array_class(&Type::OBJECT).ok_or_else(unsupported)?;
        let class_of =
            |ty: &Type| if let Type::Array(element) = ty { program.array_class(element) } else { ty.class() };
        let found = match (question, &class.kind) {
            (COMPONENT, ClassKind::Array(element)) => class_of(element),
            (SUPERCLASS, ClassKind::Array(_)) => Some(ClassId::OBJECT),
            (COMPONENT, _) | (SUPERCLASS, ClassKind::Interface) => None,
            (FIELDS, ClassKind::Array(_)) => return Ok(self.heap.filled(objects, [])),
            // The library's classes are not built as the JDK's are.
            (SUPERCLASS | FIELDS | DECLARED, _) if class.origin == Origin::Library => return Err(unsupported()),
            (SUPERCLASS, _) => class.superclass.as_ref().and_then(class_of),
            (ENCLOSING, _) => class.outer,
            (MODIFIERS, _) => {
                let is_static = class.outer.is_some() && class.outer_slot.is_none() && !class.is_local;
                return Ok(self.modifiers(class.visibility, [is_static, class.is_final, class.is_abstract]));
            }
            (FIELDS, _) => {
                let mut facts = Vec::new();
                for it in &class.fields {
                    facts.extend([
                        self.heap.text(&it.name),
                        self.modifiers(it.visibility, [it.is_static, it.is_final, false]),
                    ]);
                }
                return Ok(self.heap.filled(objects, facts));
            }
            (METHOD, _) => {
                let name = self.text_of(object).filter(|name| ["equals", "hashCode", "toString"].contains(&&**name));
                let Some(method) = name.and_then(|name| program.object_method(&name)) else { return Ok(0) };
                let method = program.method(program.dispatch(id, method));
                let flags = [false, method.is_final || method.origin == Origin::Generated, method.is_abstract];
                let facts = [self.class_object(method.class), self.modifiers(method.visibility, flags)];
                return Ok(self.heap.filled(objects, facts));
            }
            (VALUE, _) => {
                let field = &class.fields[index as usize];
                if let Some(problem) = &field.problem {
                    return Err(Stop::Unsupported(problem.clone()));
                }
                let value = self.heap.words(object)[field.slot as usize];
                return Ok(field.ty.primitive().map_or(value, |primitive| self.boxed(primitive, value)));
            }
            (DECLARED, _) => {
                let (name, mut facts) = (self.text_of(object).unwrap_or_default(), Vec::new());
                for (&id, method) in class.methods.iter().map(|id| (id, program.method(*id))) {
                    let types = method.parameters.iter().map(|parameter| class_of(&program.erasure(&parameter.ty)));
                    let is_named =
                        method.name == name && matches!(method.kind, MethodKind::Static | MethodKind::Instance);
                    let Some(types) = types.collect::<Option<Vec<_>>>().filter(|_| is_named) else { continue };
                    let types: Vec<_> = types.into_iter().map(|class| self.class_object(class)).collect();
                    let modifiers =
                        self.modifiers(method.visibility, [!method.has_this(), method.is_final, method.is_abstract]);
                    facts.extend([
                        self.boxed(Primitive::Int, id.0.into()),
                        modifiers,
                        self.heap.filled(objects, types),
                    ]);
                }
                return Ok(self.heap.filled(objects, facts));
            }
            (INITIALIZER, _) => {
                return Ok(self.start_class(id)?.map_or(0, |it| self.boxed(Primitive::Int, it.0.into())));
            }
            (TARGET, _) => return Ok(self.boxed(Primitive::Int, program.dispatch(id, MethodId(index as u32)).0.into())),
            (RESULT, _) => {
                let primitive = program.method(MethodId(index as u32)).result.primitive();
                return Ok(primitive.map_or(object, |primitive| self.boxed(primitive, object)));
            }
            (_, kind) => {
                let element = if let ClassKind::Array(inner) = kind { inner.clone().array() } else { Type::raw(id) };
                return self.new_array(program.array_class(&element).ok_or_else(unsupported)?, index);
            }
        };
        Ok(found.map_or(0, |class| self.class_object(class)))
    }

    /// The flags say whether it is static, final and abstract.
    fn modifiers(&mut self, visibility: Visibility, flags: [bool; 3]) -> Word {
        let set = flags.into_iter().zip([8, 16, 1024]).filter(|(is_set, _)| *is_set).map(|(_, bit)| bit);
        self.boxed(Primitive::Int, [2, 0, 4, 1][visibility as usize] + set.sum::<Word>())
    }
}
