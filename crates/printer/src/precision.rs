//! Default precisions: which are in force while writing, and which statements are cheapest.

use glsl_opt_ir::visit::{any_stmt, for_each_expr, for_each_node};
use glsl_opt_ir::*;

/// The type that a precision statement names to cover `ty`.
pub fn class_of(module: &Module, ty: Type) -> Option<Type> {
    match module.element_type(ty) {
        _ if !module.takes_precision(ty) => None,
        opaque @ Type::Opaque(_) => Some(opaque),
        other => Some(if other.is_float() { Type::FLOAT } else { Type::INT }),
    }
}

/// The defaults at some place in the text. One that depends on a kept `#if` is [`Precision::FOREIGN`].
#[derive(Clone, Debug, Default)]
pub struct InForce {
    stated: Vec<(Type, Precision)>,
    /// Unseen text may have set the others.
    rest_is_unknown: bool,
}

impl InForce {
    pub const UNKNOWN: InForce = InForce { stated: Vec::new(), rest_is_unknown: true };

    pub fn get(&self, module: &Module, class: Type) -> Precision {
        match self.stated.iter().find(|entry| entry.0 == class) {
            Some(&(_, precision)) => precision,
            None if self.rest_is_unknown => Precision::FOREIGN,
            None => initial(module, class),
        }
    }

    pub fn set(&mut self, class: Type, precision: Precision) {
        self.stated.retain(|entry| entry.0 != class);
        self.stated.push((class, precision));
    }

    /// Keeps only what `other` agrees with.
    pub fn merge(&mut self, module: &Module, other: &InForce) {
        // Most arms state nothing.
        let differing = (self.stated != other.stated).then(|| self.stated.iter().chain(&other.stated));
        let classes: Vec<Type> = differing.into_iter().flatten().map(|entry| entry.0).collect();
        for class in classes {
            if self.get(module, class) != other.get(module, class) {
                self.set(class, Precision::FOREIGN);
            }
        }
        self.rest_is_unknown |= other.rest_is_unknown;
    }
}

fn initial(module: &Module, class: Type) -> Precision {
    let Type::Opaque(opaque) = class else {
        return if class == Type::FLOAT { module.initial_defaults.float } else { module.initial_defaults.int };
    };
    let is_basic_sampler = |shape: ImageShape| {
        matches!(shape.dimension, Dimension::D2 | Dimension::Cube | Dimension::External)
            && shape.sampled == ScalarKind::Float
            && !(shape.arrayed || shape.multisampled || shape.shadow)
    };
    match opaque {
        _ if module.initial_defaults.int.keyword().is_none() => Precision::FOREIGN,
        _ if module.target.versions.es.is_none() => Precision::HIGH,
        Opaque::Sampler(shape) if is_basic_sampler(shape) => Precision::LOW,
        Opaque::AtomicCounter => Precision::HIGH,
        _ => Precision::NONE,
    }
}

const KEYWORDS: [Precision; 3] = [Precision::HIGH, Precision::MEDIUM, Precision::LOW];

#[derive(Clone, Debug)]
struct Census {
    class: Type,
    /// How many declarations have each of [`KEYWORDS`].
    counts: [usize; 3],
    /// The highest default that the source sets.
    stated: Option<Precision>,
    /// Only the source's own statements give every declaration its precision.
    is_fixed: bool,
}

/// The classes whose statements the printer chooses itself, each with its default.
#[derive(Debug, Default)]
pub struct Plan(Vec<(Type, Precision)>);

impl Plan {
    pub fn new(module: &Module) -> Plan {
        let target = &module.target;
        // A compiler that takes the source's own statement takes qualifiers too.
        let has_statement = || module.items.iter().any(|item| matches!(item, Item::Precision(..)));
        if !(target.closed && target.has_precision() && (target.allows(Feature::PrecisionSyntax) || has_statement())) {
            return Plan::default();
        }
        let mut counter = Counter { module, classes: Vec::new(), previous: None };
        let mut has_code = false;
        for item in &module.items {
            // The statements go before the first code, where no `#extension` may follow.
            let is_directive = holds_only_directives(module, item);
            let has_text = any_item(item, &|item| matches!(item, Item::Text(_)));
            if !has_code && !is_directive && has_text {
                return Plan::default();
            }
            has_code |= !is_directive;
            counter.item(item, false);
        }
        if module.texts.iter().any(|(_, text)| matches!(text.kind, TextKind::Code | TextKind::Macro)) {
            return Plan::default();
        }
        let is_known = |census: &Census| {
            let source = census.stated.unwrap_or(initial(module, census.class));
            source == Precision::NONE || source.keyword().is_some()
        };
        let free = counter.classes.iter().filter(|census| !census.is_fixed && is_known(census));
        Plan(free.map(|census| (census.class, cheapest(module, census))).collect())
    }

    pub fn replaces(&self, class: Type) -> bool {
        self.0.iter().any(|entry| entry.0 == class)
    }

    pub fn statements(&self, module: &Module) -> Vec<(Type, Precision)> {
        self.0.iter().copied().filter(|&(class, precision)| precision != initial(module, class)).collect()
    }
}

fn any_item(item: &Item, test: &impl Fn(&Item) -> bool) -> bool {
    match item {
        Item::Conditional(arms) => arms.iter().flat_map(|arm| &arm.body).any(|item| any_item(item, test)),
        _ => test(item),
    }
}

pub fn holds_only_directives(module: &Module, item: &Item) -> bool {
    !any_item(item, &|item| !matches!(item, Item::Text(text) if module[*text].kind != TextKind::Code))
}

fn cheapest(module: &Module, census: &Census) -> Precision {
    let width = |precision: Precision| precision.keyword().map_or(0, |word| word.len() + 1);
    let initial = initial(module, census.class);
    let cost = |default: Precision| {
        let statement = "precision ;".len() + width(default) + crate::type_len(module, census.class);
        let qualified = KEYWORDS.into_iter().zip(census.counts).filter(|&(precision, _)| precision != default);
        usize::from(default != initial) * statement + qualified.map(|(each, count)| count * width(each)).sum::<usize>()
    };
    let source = census.stated.unwrap_or(initial);
    // `highp` is optional in ES 1.00 fragment shaders, so only what the source mentions is a candidate.
    let used = KEYWORDS.into_iter().zip(census.counts).filter(|&(_, count)| count > 0).map(|(precision, _)| precision);
    let best = [initial, source].into_iter().chain(used).min_by_key(|&default| cost(default)).unwrap_or(source);
    let may_be_lower =
        source != Precision::NONE && best != source && best != Precision::HIGH && census.class.is_scalar();
    if may_be_lower && computes_at_default(module, census.class) { source } else { best }
}

/// Whether some arithmetic has no operand with a precision, so that it may take the default. Mali gives the default
/// to an array constructor too, and refuses one without.
fn computes_at_default(module: &Module, class: Type) -> bool {
    let mut found = false;
    let mut note = |expr: ExprId, _| {
        let node = &module[expr];
        let takes_default = match node.op {
            Op::Construct => matches!(node.ty, Type::Array(_)),
            op => node.precision == Precision::NONE && matches!(op, Op::Binary(_) | Op::Builtin(_)),
        };
        found |= takes_default && class_of(module, node.ty) == Some(class);
    };
    module.for_each_item(&mut |item| match *item {
        Item::Function(function) => for_each_expr(module, &module[function].body, &mut note),
        Item::Variable(variable, Some(value)) if !module[variable].ty.is_basic() => {
            for_each_node(module, value, &mut note)
        }
        _ => {}
    });
    found
}

struct Counter<'m> {
    module: &'m Module,
    classes: Vec<Census>,
    /// The variable just declared, with which the next may share a qualifier.
    previous: Option<(Type, Precision, Storage)>,
}

impl Counter<'_> {
    fn census(&mut self, class: Type) -> &mut Census {
        let index = self.classes.iter().position(|census| census.class == class).unwrap_or_else(|| {
            self.classes.push(Census { class, counts: [0; 3], stated: None, is_fixed: false });
            self.classes.len() - 1
        });
        &mut self.classes[index]
    }

    fn declaration(&mut self, ty: Type, precision: Precision) {
        let Some(class) = class_of(self.module, ty) else { return };
        let census = self.census(class);
        match KEYWORDS.iter().position(|&keyword| keyword == precision) {
            Some(index) => census.counts[index] += 1,
            None => census.is_fixed = true,
        }
    }

    fn variable(&mut self, id: VarId) {
        let variable = &self.module[id];
        let key = Some((variable.ty, variable.precision, variable.storage));
        if std::mem::replace(&mut self.previous, key) != key || !variable.qualifiers.layout.is_empty() {
            self.declaration(variable.ty, variable.precision);
        }
        if let Type::Struct(block) = self.module.element_type(variable.ty)
            && (self.module[block].kind == StructKind::Block || self.module[block].name == Symbol::EMPTY)
        {
            self.members(block);
        }
    }

    fn members(&mut self, id: StructId) {
        self.module[id].members.iter().for_each(|member| self.declaration(member.ty, member.precision));
    }

    fn item(&mut self, item: &Item, is_conditional: bool) {
        let module = self.module;
        match *item {
            Item::Variable(variable, _) => self.variable(variable),
            Item::Struct(id) => self.members(id),
            Item::Prototype(id) | Item::Function(id) => {
                let function = &module[id];
                self.declaration(function.result, function.result_precision);
                function.parameters.iter().for_each(|&each| self.declaration(module[each].ty, module[each].precision));
                any_stmt(&function.body, &mut |stmt| {
                    match stmt.kind {
                        StmtKind::Declare(variable, _) => self.variable(variable),
                        StmtKind::Struct(id) => self.members(id),
                        _ => self.previous = None,
                    }
                    false
                });
            }
            Item::Precision(ty, precision) => {
                let census = self.census(class_of(module, ty).unwrap_or(ty));
                census.is_fixed |= is_conditional;
                census.stated = Some(precision.join(census.stated.unwrap_or_default()));
            }
            Item::Conditional(ref arms) => arms.iter().flat_map(|arm| &arm.body).for_each(|each| self.item(each, true)),
            Item::ForwardReference(_) | Item::Qualify(..) | Item::Text(_) => {}
        }
    }
}
