//! The members that Java adds by itself. They are written as text, and yield to a member that the user wrote.

use super::Compiler;
use crate::syntax::Parser;
use crate::syntax::ast::{ClassDecl, Member, MethodDecl, Modifiers, Stmt, StmtKind, Variable};
use crate::{ClassId, ClassKind, MethodKind, Origin};
use std::rc::Rc;

impl Compiler<'_> {
    pub(super) fn declare_generated(&mut self, id: ClassId, class: &ClassDecl) {
        let origin = if self.origin == Origin::Library { Origin::Library } else { Origin::Generated };
        let is_record = class.kind == ClassKind::Record;
        if is_record || (class.kind != ClassKind::Interface && self.program.all_constructors(id).next().is_none()) {
            let body = Stmt { kind: Box::new(StmtKind::Block(Vec::new())), span: class.name.span };
            let constructor = MethodDecl {
                modifiers: Modifiers { visibility: Some(self.program.class(id).visibility), ..Modifiers::default() },
                name: class.name.clone(),
                span: class.span,
                head: None,
                type_parameters: Vec::new(),
                result: None,
                parameters: class.components.clone(),
                throws: Vec::new(),
                is_compact: true,
                body: Some(Ok(body)),
            };
            if !class.name.text.is_empty() {
                self.declare_method(id, &Rc::new(constructor), origin);
            }
        }
        let text = match class.kind {
            ClassKind::Enum => enum_members(class, &self.program.class(id).binary_name.replace('$', ".")),
            ClassKind::Record => record_members(class),
            _ => return,
        };
        for member in Parser::new(&format!("class C {{ {text} }}")).unit().classes.iter().flat_map(|c| &c.members) {
            if let Member::Method(method) = member {
                self.declare_method(id, method, origin);
            }
        }
        if is_record {
            self.finish_record(id, &class.components);
        }
    }

    /// Gives the accessors their types, and puts the canonical constructor first.
    fn finish_record(&mut self, id: ClassId, components: &[Variable]) {
        let class = self.program.class(id).clone();
        let types: Vec<_> = class.fields.iter().take(components.len()).map(|field| &field.ty).collect();
        for (index, &method_id) in class.methods.iter().enumerate() {
            let method = self.program.method(method_id);
            if method.kind == MethodKind::Constructor {
                if method.parameters.iter().map(|parameter| &parameter.ty).eq(types.iter().copied()) {
                    self.class_mut(id).methods[..=index].rotate_right(1);
                }
            } else if let Some(field) = class.field(&method.name).filter(|_| method.origin == Origin::Generated) {
                self.method_mut(method_id).result = field.ty.clone();
            }
        }
    }
}

fn enum_members(class: &ClassDecl, full_name: &str) -> String {
    let name = &class.name.text;
    let constants: Vec<_> = class.constants.iter().map(|constant| &*constant.name.text).collect();
    format!(
        "public static {name}[] values() {{ return new {name}[] {{ {} }}; }}
        public static {name} valueOf(java.lang.String $name) {{
            return $Support.constant(values(), $name, \"{full_name}\");
        }}",
        constants.join(", ")
    )
}

fn record_members(class: &ClassDecl) -> String {
    let name = &class.name.text;
    let (mut accessors, mut equal, mut hash, mut text) = (String::new(), String::new(), String::new(), String::new());
    for (index, field) in class.components.iter().map(|component| &component.name.text).enumerate() {
        let comma = if index == 0 { "" } else { ", " };
        accessors += &format!("public int {field}() {{ return this.{field}; }}");
        equal += &format!("if (!$Support.equal(this.{field}, $that.{field})) return false;");
        hash += &format!("$hash = 31 * $hash + $Support.hash(this.{field});");
        text += &format!("$text += \"{comma}{field}=\" + this.{field};");
    }
    format!(
        "{accessors}
        public boolean equals(java.lang.Object other) {{
            if (!(other instanceof {name} $that)) return false;
            {equal}
            return true;
        }}
        public int hashCode() {{ int $hash = 0; {hash} return $hash; }}
        public java.lang.String toString() {{ var $text = \"{name}[\"; {text} return $text + \"]\"; }}"
    )
}
