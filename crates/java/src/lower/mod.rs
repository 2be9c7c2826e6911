//! Typed tree to register code. Jumps and tables name labels until the whole method is laid out.

mod conditions;
mod expressions;
mod statements;

use crate::ir::{self, Access, Args, Body, Instr, Kind, Node, NodeKind, Pc, Reg, Site, SiteKind};
use crate::tree::{Function, HIDDEN, LocalId};
use crate::{ClassId, ClassKind, Fallible, Method, MethodKind, Origin, Program, Type, fail};
use partwise_message::{Span, msg};
use statements::Enclosure;

/// The most variables, arguments of one call, or conditions that a method may have.
const MAX_REGISTERS: usize = 60_000;

type Label = Pc;

struct Lowering<'a> {
    program: &'a Program,
    method: &'a Method,
    function: &'a Function,
    body: Body,
    /// Whether markers and tables are wanted.
    is_source: bool,
    labels: Vec<Pc>,
    /// Nothing falls or jumps to the next instruction.
    is_dead: bool,
    /// For each local, its place in the table of locals.
    listed: Vec<Option<u32>>,
    in_scope: Vec<u32>,
    busy: Vec<Reg>,
    spare: Vec<Reg>,
    node: Option<usize>,
    enclosures: Vec<Enclosure>,
    /// The old values of the compound assignments in progress.
    current: Vec<Reg>,
}

impl Body {
    /// The body of a method that cannot run.
    pub(crate) fn stub(method: &Method) -> Body {
        let this = method.has_this().then_some(Kind::Reference);
        let registers = this.into_iter().chain(method.parameters.iter().map(|parameter| parameter.ty.kind())).collect();
        Body { code: vec![Instr::Unsupported], registers, ..Body::default() }
    }
}

pub fn native(method: &Method) -> Body {
    let mut body = Body::stub(method);
    let count = body.registers.len() as u16;
    let dst = (method.result != Type::Void).then_some(count);
    body.arguments = (0..count).collect();
    body.registers.push(method.result.kind());
    let call = method.native.map(|native| Instr::Native { native, args: Args { start: 0, count }, dst });
    body.code = call.into_iter().chain([Instr::Return { value: dst }]).collect();
    body
}

pub fn function(program: &Program, method: &Method, function: &Function) -> Fallible<Body> {
    let too_large = || fail(msg!("java.method-too-large", limit = MAX_REGISTERS), method.name_span);
    if function.locals.len() > MAX_REGISTERS {
        return too_large();
    }
    let mut lowering = Lowering {
        program,
        method,
        function,
        body: Body::default(),
        is_source: method.origin == Origin::Source,
        labels: Vec::new(),
        is_dead: false,
        listed: Vec::new(),
        in_scope: Vec::new(),
        busy: Vec::new(),
        spare: Vec::new(),
        node: None,
        enclosures: Vec::new(),
        current: Vec::new(),
    };
    lowering.list_locals();
    if method.kind == MethodKind::StaticInitializer {
        for class in program.initialized_before(method.class) {
            lowering.emit(Instr::Initialize { class });
        }
    }
    lowering.statement(&function.body);
    if !lowering.is_dead {
        lowering.emit(if method.result == Type::Void { Instr::Return { value: None } } else { Instr::Unsupported });
    }
    lowering.close_scopes(0);
    let body = lowering.resolve_labels();
    if body.registers.len().max(body.conditions.len()) > MAX_REGISTERS { too_large() } else { Ok(body) }
}

impl Lowering<'_> {
    fn list_locals(&mut self) {
        self.body.registers.extend(self.method.has_this().then_some(Kind::Reference));
        for (id, local) in self.function.locals.iter().enumerate() {
            let (register, is_listed) = (self.register_of(id), self.is_source && !local.name.is_empty());
            self.body.registers.push(local.ty.kind());
            self.listed.push(is_listed.then_some(self.body.locals.len() as u32));
            if is_listed {
                let (name, ty) = (local.name.clone(), local.ty.clone());
                self.body.locals.push(ir::Local { name, ty, register, span: local.span, scope: 0..0 });
            }
        }
        (0..self.method.parameters.len()).for_each(|parameter| self.open_scope(parameter));
    }

    fn register_of(&self, local: LocalId) -> Reg {
        local as Reg + Reg::from(self.method.has_this())
    }

    fn open_scope(&mut self, local: LocalId) {
        if let Some(index) = self.listed[local] {
            self.body.locals[index as usize].scope.start = self.pc();
            self.in_scope.push(index);
        }
    }

    fn close_scopes(&mut self, kept: usize) {
        let pc = self.pc();
        for index in self.in_scope.drain(kept..) {
            self.body.locals[index as usize].scope.end = pc;
        }
    }

    fn pc(&self) -> Pc {
        self.body.code.len() as Pc
    }

    #[inline(never)]
    fn emit(&mut self, instr: Instr) {
        self.is_dead = matches!(instr, Instr::Jump { .. } | Instr::Return { .. } | Instr::Throw { .. });
        self.body.code.push(instr);
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    fn place(&mut self, label: Label) {
        self.labels[label as usize] = self.pc();
        self.is_dead = false;
    }

    fn jump(&mut self, target: Label) {
        if !self.is_dead {
            self.emit(Instr::Jump { target });
        }
    }

    fn temporary(&mut self, kind: Kind) -> Reg {
        let registers = &mut self.body.registers;
        let register = match self.spare.iter().rposition(|&spare| registers[usize::from(spare)] == kind) {
            Some(index) => self.spare.swap_remove(index),
            None => {
                registers.push(kind);
                (registers.len() - 1) as Reg
            }
        };
        self.busy.push(register);
        register
    }

    /// Frees the temporaries taken since `kept` of them were busy.
    fn release(&mut self, kept: usize) {
        self.spare.extend(self.busy.drain(kept..));
    }

    fn args(&mut self, registers: &[Reg]) -> Args {
        let start = self.body.arguments.len() as u32;
        self.body.arguments.extend(registers);
        Args { start, count: registers.len() as u16 }
    }

    /// Starts a node, and returns the one that it interrupts.
    #[inline(never)]
    fn open_node(&mut self, kind: NodeKind, span: Span) -> Option<usize> {
        let interrupted = self.node.take();
        if self.is_source && span != HIDDEN {
            let node = self.body.nodes.len();
            self.body.nodes.push(Node { kind, span, code: self.pc()..self.pc(), accesses: Vec::new() });
            self.emit(Instr::Statement { node: node as u32 });
            self.node = Some(node);
        }
        interrupted
    }

    fn close_node(&mut self, interrupted: Option<usize>) {
        if let Some(node) = std::mem::replace(&mut self.node, interrupted) {
            self.body.nodes[node].code.end = self.pc();
        }
    }

    #[inline(never)]
    fn access(&mut self, local: LocalId, write: bool, span: Span) {
        if let Some((node, local)) = self.node.zip(self.listed[local]).filter(|_| span != HIDDEN) {
            let pc = self.pc();
            self.body.nodes[node].accesses.push(Access { local, write, span, pc });
        }
    }

    #[inline(never)]
    fn site(&mut self, kind: SiteKind, span: Span, expression: Span, pc: Pc) {
        if self.node.is_some() && span != HIDDEN {
            self.body.sites.push(Site { kind, span, expression, pc });
        }
    }

    /// Code of a class runs only once that class and its superclasses are being initialised.
    fn initialize(&mut self, class: ClassId) {
        let own = self.method.class;
        let is_inherited =
            self.program.is_subclass(own, class) && self.program.class(class).kind != ClassKind::Interface;
        let has_begun = self.method.origin != Origin::Snippet && (own == class || is_inherited);
        if self.program.class(class).initializer.is_some() && !has_begun {
            self.emit(Instr::Initialize { class });
        }
    }

    fn resolve_labels(self) -> Body {
        let mut body = self.body;
        let resolve = |label: &mut Label| *label = self.labels[*label as usize];
        body.code.iter_mut().flat_map(Instr::targets_mut).for_each(resolve);
        for table in &mut body.switches {
            table.cases.iter_mut().map(|case| &mut case.1).for_each(resolve);
            table.arms.iter_mut().map(|arm| &mut arm.1).for_each(resolve);
            resolve(&mut table.default);
        }
        body.decisions
            .iter_mut()
            .flat_map(|decision| [&mut decision.when_true, &mut decision.when_false])
            .for_each(resolve);
        for site in &mut body.sites {
            if let SiteKind::Logical { when_true, when_false, .. } | SiteKind::Not { when_true, when_false, .. } =
                &mut site.kind
            {
                [when_true, when_false].into_iter().for_each(resolve);
            }
        }
        body.sites.sort_by_key(|site| site.span);
        body
    }
}
