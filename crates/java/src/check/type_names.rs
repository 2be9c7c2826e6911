//! Finds what the name of a type means.

use super::Compiler;
use crate::syntax::ast::{Name, TypeKind, TypeName};
use crate::{ClassId, Fallible, Origin, Type, VariableId, fail, fail_with_hint};
use partwise_message::{Diagnostic, msg};

/// Classes of the JDK that people use and the library lacks, so that they are not taken for misspellings.
const MISSING_CLASSES: &str = "\
    AtomicBoolean AtomicInteger AtomicLong AtomicReference Base64 BitSet BooleanSupplier BufferedReader \
    BufferedWriter ByteBuffer Calendar Callable ChronoUnit Clock Collator Collector Collectors CompletableFuture \
    ConcurrentHashMap Console CopyOnWriteArrayList Currency Date DateFormat DateTimeException DateTimeFormatter \
    DateTimeParseException DayOfWeek DecimalFormatSymbols DoubleFunction DoublePredicate DoubleStream Duration \
    Enumeration Executors ExecutorService File FileReader Files FileWriter Formatter GregorianCalendar Hashtable \
    IdentityHashMap InputStream InputStreamReader Instant IntConsumer IntFunction IntStream IntSupplier JOptionPane \
    LocalDate LocalDateTime LocalTime Logger LongStream MessageDigest MessageFormat Month MonthDay Normalizer \
    NumberFormat OptionalLong OutputStream Path Paths Period PrintWriter Properties Reader ReentrantLock Runtime \
    Scanner SecureRandom SimpleDateFormat Stream StringReader StringWriter Thread ThreadLocal ThreadLocalRandom \
    TimeUnit TimeZone ToLongFunction URI URL UUID WeakHashMap Writer Year YearMonth ZonedDateTime ZoneId";

#[derive(Clone)]
pub struct Scope {
    pub class: ClassId,
    /// The type parameters of the method.
    pub variables: Vec<VariableId>,
    pub local_classes: Vec<ClassId>,
}

impl Scope {
    pub fn of(class: ClassId) -> Scope {
        Scope { class, variables: Vec::new(), local_classes: Vec::new() }
    }
}

impl Default for Scope {
    fn default() -> Self {
        Scope::of(ClassId::OBJECT)
    }
}

impl Compiler<'_> {
    /// The type of a value: anything but `void`.
    pub fn value_type(&mut self, name: &TypeName, scope: &Scope) -> Fallible<Type> {
        match self.resolve(name, scope)? {
            Type::Void => fail(msg!("java.void-variable"), name.span),
            ty => Ok(ty),
        }
    }

    /// The type of a value, in the body being checked.
    #[inline(never)]
    pub(super) fn local_type(&mut self, name: &TypeName) -> Fallible<Type> {
        self.value_type(name, &self.body.scope.clone())
    }

    pub(super) fn resolve(&mut self, name: &TypeName, scope: &Scope) -> Fallible<Type> {
        Ok(match &name.kind {
            TypeKind::Void => Type::Void,
            TypeKind::Primitive(primitive) => Type::Primitive(*primitive),
            TypeKind::Array(element) => {
                let element = self.value_type(element, scope)?;
                self.program.add_array_class(&element);
                element.array()
            }
            TypeKind::Extends(None) => Type::Extends(Box::new(Type::OBJECT)),
            TypeKind::Extends(Some(bound)) => Type::Extends(Box::new(self.type_argument(bound, scope)?)),
            TypeKind::Super(bound) => Type::Super(Box::new(self.type_argument(bound, scope)?)),
            TypeKind::Named(path, arguments) => {
                let (ty, arguments) = (self.dotted_type(path, scope)?, arguments.as_deref().unwrap_or_default());
                let count = ty.class().map_or(0, |class| self.program.class(class).type_parameters.len());
                match ty {
                    Type::Class(class, _) if count == arguments.len() => {
                        let arguments = arguments.iter().map(|argument| self.type_argument(argument, scope));
                        let mut arguments: Vec<_> = arguments.collect::<Fallible<_>>()?;
                        let outer = self.program.class(class).outer;
                        if path.len() == 1 && self.program.enclosing(scope.class).any(|id| Some(id) == outer) {
                            arguments.extend(self.program.all_parameters(class).skip(count).map(Type::Variable));
                        }
                        Type::Class(class, arguments)
                    }
                    _ if arguments.is_empty() => ty,
                    _ => {
                        return fail(
                            msg!("java.type-argument-count", ty = self.name_of(&ty), count = count),
                            name.span,
                        );
                    }
                }
            }
        })
    }

    pub(super) fn type_argument(&mut self, name: &TypeName, scope: &Scope) -> Fallible<Type> {
        let ty = self.value_type(name, scope)?;
        if ty.is_reference() {
            return Ok(ty);
        }
        let hint = msg!("java.write-instead", text = self.name_of(&ty.boxed()));
        fail_with_hint(msg!("java.primitive-argument", ty = self.name_of(&ty)), hint, name.span)
    }

    /// A package in front is skipped: the library has one class of each name, and so has the source.
    pub(super) fn dotted_type(&self, path: &[Name], scope: &Scope) -> Fallible<Type> {
        let is_package = |name: &&Name| name.text.starts_with(char::is_lowercase);
        let mut start = 0;
        let mut found = self.simple_type(&path[0].text, scope);
        if found.is_none() && path.len() > 1 {
            start = path[..path.len() - 1].iter().take_while(is_package).count();
            let name = &path[start].text;
            let class = if path[0].text == "java" {
                self.library_type(name)
            } else {
                self.program.names.source.get(name).copied()
            };
            found = class.map(Type::raw);
        }
        let Some(mut ty) = found else { return Err(self.unknown_type(&path[start], path[0].text.starts_with("java"))) };
        for name in &path[start + 1..] {
            ty = match ty.class().and_then(|class| self.member_type(class, &name.text)) {
                Some(class) => Type::raw(class),
                None => return Err(self.unknown_type(name, false)),
            };
        }
        Ok(ty)
    }

    fn library_type(&self, name: &str) -> Option<ClassId> {
        let is_open = !name.starts_with('$') || self.origin == Origin::Library || self.body.is_privileged;
        self.program.library_class(name).filter(|_| is_open)
    }

    pub(super) fn is_missing_class(&self, name: &str) -> bool {
        MISSING_CLASSES.split(' ').chain(self.program.names.imported.iter().map(|s| &**s)).any(|known| known == name)
    }

    #[cold]
    pub(super) fn unknown_type(&self, name: &Name, is_of_jdk: bool) -> Box<Diagnostic> {
        if is_of_jdk || self.is_missing_class(&name.text) {
            return Box::new(Diagnostic::error(msg!("java.unsupported-class", name = &name.text)).at(name.span));
        }
        let classes = self.program.classes().map(|(_, class)| class).filter(|class| !class.name.starts_with('$'));
        let known = classes.map(|class| &*class.name).chain(["int", "boolean", "double", "long", "char"]);
        let problem = Diagnostic::error(msg!("java.unknown-type", name = &name.text)).at(name.span);
        Box::new(match &*name.text {
            "bool" => problem.hint(msg!("java.write-instead", text = "boolean")),
            typed => problem.suggest(typed, known),
        })
    }

    pub(super) fn member_type(&self, class: ClassId, name: &str) -> Option<ClassId> {
        // This runs while supertypes are being read, before `ancestors` is known.
        let (mut owners, mut next) = (vec![class], 0);
        while let Some(owner) = owners.get(next).map(|&owner| self.program.class(owner)) {
            if let Some(&found) = owner.nested.iter().find(|&&nested| self.program.class(nested).name == name) {
                return Some(found);
            }
            for parent in owner.superclass.iter().chain(&owner.interfaces).filter_map(Type::class) {
                if !owners.contains(&parent) && owners.len() < super::classes::MAX_ANCESTORS {
                    owners.push(parent);
                }
            }
            next += 1;
        }
        None
    }

    pub(super) fn simple_type(&self, name: &str, scope: &Scope) -> Option<Type> {
        let program = &*self.program;
        let variable = |variables: &[VariableId]| {
            variables.iter().find(|&&id| program.variable(id).name == name).map(|&id| Type::Variable(id))
        };
        let mut scope = Some(scope);
        for id in program.enclosing(scope?.class) {
            let local = scope.and_then(|scope| {
                let class = scope.local_classes.iter().rfind(|&&class| program.class(class).name == name);
                class.map(|&class| Type::raw(class)).or_else(|| variable(&scope.variables))
            });
            let member = || variable(&program.class(id).type_parameters).or(self.member_type(id, name).map(Type::raw));
            if let Some(found) = local.or_else(member) {
                return Some(found);
            }
            scope = self.surroundings.get(&id);
        }
        let nested_anywhere = || {
            let mut classes = program.classes().filter(|(_, class)| class.origin == Origin::Source && !class.is_local);
            classes.find(|(_, class)| self.is_in_snippet() && class.name == name).map(|(id, _)| id)
        };
        let imported = || program.names.opened.iter().find_map(|&class| self.member_type(class, name));
        let library = || self.library_type(name);
        program
            .names
            .source
            .get(name)
            .copied()
            .or_else(nested_anywhere)
            .or_else(library)
            .or_else(imported)
            .map(Type::raw)
    }
}
