//! Takes a value apart into its components, and puts components together in the cheapest way.
//!
//! Components may be dropped, repeated or reordered, so the trees that they come from must be pure.

use glsl_opt_ir::forms::may_construct;
use glsl_opt_ir::{ExprId, Op, Operands, Precision, Scalar, ScalarKind, Swizzle, Type, Value, eval};
use smallvec::SmallVec;

use super::require;
use crate::edit::{Edit, can_share, is_as_good};

#[derive(Clone, Copy)]
pub enum Lane {
    Number(Scalar),
    /// A component of a scalar or vector. If that is of another kind, it is converted.
    Of(ExprId, u8),
}

pub type Lanes = SmallVec<[Lane; 4]>;

/// How many levels of operations are joined or narrowed in one step, which keeps time linear.
pub const REACH: u32 = 5;

impl Edit<'_> {
    /// The components of a scalar, a vector, or a matrix that is spelled out.
    pub fn lanes(&self, expr: ExprId) -> Option<Lanes> {
        let node = &self[expr];
        let inside = match node.op {
            Op::Constant(constant) => {
                Some(self.module[constant].parts.iter().map(|&part| Lane::Number(part)).collect())
            }
            Op::Swizzle(swizzle) => self.lanes(node.operands[0]).map(|all| pick(&all, swizzle)),
            Op::Construct => self.constructed_lanes(expr),
            _ => None,
        };
        inside.or_else(|| self.opaque_lanes(expr))
    }

    /// The components, from trees of the same kind as `expr`.
    pub fn unconverted_lanes(&self, expr: ExprId) -> Option<Lanes> {
        let (lanes, kind) = (self.lanes(expr)?, self[expr].ty.scalar_kind()?);
        if lanes.iter().any(|&lane| self.is_converted(lane, kind)) { self.opaque_lanes(expr) } else { Some(lanes) }
    }

    fn opaque_lanes(&self, expr: ExprId) -> Option<Lanes> {
        let ty = self[expr].ty;
        (ty.is_scalar() || ty.is_vector())
            .then(|| (0..ty.components() as u8).map(|lane| Lane::Of(expr, lane)).collect())
    }

    fn constructed_lanes(&self, expr: ExprId) -> Option<Lanes> {
        let (ty, kind) = (self[expr].ty, self[expr].ty.scalar_kind()?);
        let mut all = Lanes::new();
        for &operand in &self[expr].operands {
            let own = self[operand].ty.scalar_kind().filter(|_| !self[operand].ty.is_matrix())?;
            let precision = self[operand].precision;
            let converts_alike =
                own == kind && (precision == Precision::NONE || is_as_good(precision, self[expr].precision));
            let lanes = if converts_alike { self.lanes(operand)? } else { self.unconverted_lanes(operand)? };
            for lane in lanes {
                all.push(match lane {
                    Lane::Number(part) if own != kind => {
                        let number = Value::splat(Type::Scalar(own), part);
                        Lane::Number(eval::construct(Type::Scalar(kind), &[&number])?.parts[0])
                    }
                    other => other,
                });
            }
        }
        if all.len() == 1 && !ty.is_matrix() {
            all.resize(ty.components(), all[0]);
        }
        all.truncate(ty.components());
        (all.len() == ty.components()).then_some(all)
    }

    fn is_converted(&self, lane: Lane, kind: ScalarKind) -> bool {
        matches!(lane, Lane::Of(source, _) if self[source].ty.scalar_kind() != Some(kind))
    }

    /// A tree of type `ty` with these components, which were held at `precision`.
    pub fn assemble(&mut self, lanes: &[Lane], ty: Type, precision: Precision, reach: u32) -> Option<ExprId> {
        let kind = ty.scalar_kind()?;
        if let Some(parts) = lanes.iter().map(|lane| lane.number()).collect() {
            return Some(self.module.add_constant(Value { ty, parts }));
        }
        let runs: SmallVec<[&[Lane]; 4]> = lanes.chunk_by(|&a, &b| self.have_one_source(a, b)).collect();
        let (mut parts, mut used) = (Operands::new(), Operands::new());
        for run in &runs {
            self.add_run(run, kind, &mut used, &mut parts, runs.len() == 1 && !ty.is_matrix())?;
        }
        if reach > 0 && !ty.is_matrix() {
            self.join_parts(&mut parts, reach);
        }
        require(can_share(self.module, &parts, precision))?;
        if let [only] = parts[..] {
            require(!ty.is_matrix() || self[only].ty.is_vector())?;
            if self[only].ty == ty {
                return Some(only);
            }
        }
        require(may_construct(self.module, ty, &parts))?;
        let new = self.module.add_expr(Op::Construct, &parts, ty);
        let converts = lanes.iter().any(|&lane| self.is_converted(lane, kind));
        (!converts || is_as_good(precision, self[new].precision)).then_some(new)
    }

    fn have_one_source(&self, a: Lane, b: Lane) -> bool {
        match (a, b) {
            (Lane::Number(a), Lane::Number(b)) => a == b,
            (Lane::Of(a, _), Lane::Of(b, _)) => a == b || self.module.same_value(a, b),
            _ => false,
        }
    }

    /// Adds the arguments that give `run`. No tree in `used` may stand a second time.
    fn add_run(
        &mut self,
        run: &[Lane],
        kind: ScalarKind,
        used: &mut Operands,
        parts: &mut Operands,
        is_alone: bool,
    ) -> Option<()> {
        let source = match run[0] {
            Lane::Number(part) => self.module.add_constant(Value::splat(Type::Scalar(kind), part)),
            Lane::Of(source, _) if used.contains(&source) => self.module.duplicate(source),
            Lane::Of(source, _) => source,
        };
        used.push(source);
        if self[source].ty.is_vector() {
            for chunk in run.chunks(4) {
                let indices: SmallVec<[u8; 4]> = chunk.iter().map(|lane| lane.index()).collect();
                let source = if chunk.as_ptr() == run.as_ptr() { source } else { self.module.duplicate(source) };
                parts.push(self.swizzled(source, Swizzle::new(&indices)));
            }
        } else if run.len() == 1 || is_alone {
            parts.push(source);
        } else if run.len() <= 4 && (self.cost(source) + 1) * (run.len() as i32 - 1) > 8 {
            let splat = Type::vector(self[source].ty.scalar_kind()?, run.len());
            parts.push(self.widen(source, splat)?);
        } else {
            parts.push(source);
            run[1..].iter().for_each(|_| parts.push(self.module.duplicate(source)));
        }
        Some(())
    }

    /// `base.swizzle`, or `base` if that is the same.
    pub fn swizzled(&mut self, base: ExprId, swizzle: Swizzle) -> ExprId {
        if is_prefix(swizzle) && swizzle.lanes().len() == self[base].ty.components() {
            return base;
        }
        self.module.add_swizzle(base, swizzle)
    }
}

impl Lane {
    fn number(self) -> Option<Scalar> {
        match self {
            Lane::Number(part) => Some(part),
            Lane::Of(..) => None,
        }
    }

    fn index(self) -> u8 {
        match self {
            Lane::Number(_) => 0,
            Lane::Of(_, index) => index,
        }
    }
}

pub fn pick(lanes: &[Lane], swizzle: Swizzle) -> Lanes {
    swizzle.lanes().iter().map(|&lane| lanes[usize::from(lane)]).collect()
}

/// Whether it is `.x`, `.xy`, `.xyz` or `.xyzw`.
pub fn is_prefix(swizzle: Swizzle) -> bool {
    swizzle.lanes().iter().zip(0..).all(|(&lane, index)| lane == index)
}

pub fn prefix(count: usize) -> Swizzle {
    Swizzle::new(&[0, 1, 2, 3][..count])
}
