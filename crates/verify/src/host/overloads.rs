//! What an operator or a call may mean, given the types of some of its operands.

use glsl_opt_ir::*;
use smallvec::{SmallVec, smallvec};

/// The kinds that a host's name is given, unless it meets another. Of two overloads, the earlier converts less.
pub const KINDS: [ScalarKind; 4] = [ScalarKind::Bool, ScalarKind::Int, ScalarKind::Uint, ScalarKind::Float];

/// Where a guess may not count on an implicit conversion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exactness {
    Always,
    InComparisons,
    Never,
}

pub struct Overload {
    pub op: Op,
    pub parameters: SmallVec<[Type; 4]>,
    pub result: Type,
}

impl Overload {
    pub fn takes_exactly(&self, module: &Module, known: &[Option<Type>]) -> bool {
        known.iter().zip(&self.parameters).all(|(known, &ty)| known.is_none_or(|known| module.types_agree(known, ty)))
    }

    pub fn writes(&self, module: &Module, index: usize) -> bool {
        match self.op {
            Op::Assign(_) | Op::Step(_) => index == 0,
            Op::Builtin(builtin) => builtin.role(index, self.parameters.len(), self.parameters[0]).writes(),
            Op::Call(id) => module[module[id].parameters[index]].storage != Storage::Parameter(Direction::In),
            _ => false,
        }
    }
}

/// The scalar, the vectors and the matrices of `kind`.
pub fn shapes(kind: ScalarKind) -> impl Iterator<Item = Type> + Clone {
    let matrices = (2..=4).flat_map(move |columns| (2..=4).map(move |rows| Type::Matrix { kind, columns, rows }));
    (1..=4).map(move |size| Type::vector(kind, size)).chain(matrices.filter(move |_| kind.is_float()))
}

pub fn converts(from: Type, to: Type) -> bool {
    let widens =
        |(old, new): (ScalarKind, ScalarKind)| old != ScalarKind::Bool && old < new && from.with_kind(new) == to;
    from.scalar_kind().zip(to.scalar_kind()).is_some_and(widens)
}

/// The components that `name` selects, if it can be a swizzle.
pub fn swizzle_named(name: &str) -> Option<Swizzle> {
    let lanes = |letters: &str| name.chars().map(|it| Some(letters.find(it)? as u8)).collect::<Option<Vec<u8>>>();
    let lanes = ["xyzw", "rgba", "stpq"].into_iter().find_map(lanes)?;
    (lanes.len() <= 4).then(|| Swizzle::new(&lanes))
}

/// The overloads of `op` that take the `known` operands, with the conversions that the target has.
pub fn overloads(module: &Module, op: Op, known: &[Option<Type>], caller: Option<FuncId>) -> Vec<Overload> {
    let mut kinds: SmallVec<[ScalarKind; 6]> =
        known.iter().filter_map(|ty| (*ty)?.scalar_kind()).chain(KINDS).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let mut list = List { module, known, kinds, found: Vec::new() };
    match op {
        Op::Call(id) => list.function(id),
        Op::Builtin(builtin) => list.builtin(builtin),
        Op::UnknownCall(name) => {
            // A function cannot call itself, or one that is declared later.
            let earlier = module.functions.iter().take(caller.map_or(usize::MAX, Id::index));
            earlier.filter(|(_, function)| function.name == name).for_each(|(id, _)| list.function(id));
            Builtin::from_name(&module[name]).into_iter().for_each(|builtin| list.builtin(builtin));
        }
        _ => list.operator(op),
    }
    list.found
}

struct List<'a> {
    module: &'a Module,
    known: &'a [Option<Type>],
    kinds: SmallVec<[ScalarKind; 6]>,
    found: Vec<Overload>,
}

impl List<'_> {
    fn takes(&self, index: usize, ty: Type) -> bool {
        match self.known[index] {
            Some(known) => {
                self.module.types_agree(known, ty)
                    || converts(known, ty) && self.module.target.accepts(Feature::IntToFloat)
            }
            None => ty.scalar_kind().is_none_or(|kind| self.kinds.contains(&kind)),
        }
    }

    fn add(&mut self, op: Op, parameters: SmallVec<[Type; 4]>, result: Type) {
        let is_taken = |(index, &ty): (usize, &Type)| self.takes(index, ty);
        if parameters.len() == self.known.len() && parameters.iter().enumerate().all(is_taken) {
            self.found.push(Overload { op, parameters, result });
        }
    }

    fn function(&mut self, id: FuncId) {
        let function = &self.module[id];
        self.add(Op::Call(id), function.parameters.iter().map(|&id| self.module[id].ty).collect(), function.result);
    }

    fn builtin(&mut self, builtin: Builtin) {
        let (count, target) = (self.known.len(), &self.module.target);
        for signature in builtin.overloads().iter().filter(|it| it.parameters.len() == count) {
            let is_taken = || (0..count).all(|index| self.takes(index, signature.parameters[index]));
            if signature.result == Type::Unknown {
                self.each_type(0, |list, ty| list.add(Op::Builtin(builtin), smallvec![ty], ty));
            } else if is_taken() && signature.array_of_four.is_none() && signature.is_available(target) {
                self.add(Op::Builtin(builtin), signature.parameters.clone(), signature.result);
            }
        }
    }

    fn each_type(&mut self, index: usize, mut add: impl FnMut(&mut Self, Type)) {
        for ty in self.kinds.clone().into_iter().flat_map(shapes) {
            if self.takes(index, ty) {
                add(self, ty);
            }
        }
    }

    fn operator(&mut self, op: Op) {
        self.each_type(usize::from(op == Op::Select), |list, ty| match op {
            Op::Unary(UnaryOp::Not) if ty != Type::BOOL => {}
            Op::Unary(UnaryOp::Complement) if !ty.is_integer() => {}
            Op::Unary(UnaryOp::Negate | UnaryOp::Plus) | Op::Step(_) if !ty.is_numeric() => {}
            Op::Unary(UnaryOp::Plus) => list.add(Op::Parens, smallvec![ty], ty),
            Op::Unary(_) | Op::Step(_) => list.add(op, smallvec![ty], ty),
            Op::Select => list.add(op, smallvec![Type::BOOL, ty, ty], ty),
            Op::Binary(binary) | Op::Assign(Some(binary)) => list.binary(op, binary, ty),
            _ => {}
        });
    }

    fn binary(&mut self, op: Op, binary: BinaryOp, left: Type) {
        let kinds = if binary.is_shift() { self.kinds.clone() } else { left.scalar_kind().into_iter().collect() };
        for right in kinds.into_iter().flat_map(shapes) {
            let is_valid = match binary {
                BinaryOp::Equal | BinaryOp::NotEqual => left == right,
                _ if binary.is_logical() => left == right && left == Type::BOOL,
                _ if binary.is_comparison() => left == right && left.is_scalar() && left.is_numeric(),
                _ => binary.takes_shapes(left, right),
            };
            if is_valid && (matches!(op, Op::Binary(_)) || binary.result_type(left, right) == left) {
                self.add(op, smallvec![left, right], binary.result_type(left, right));
            }
        }
    }
}
