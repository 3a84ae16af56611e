//! The shortest spelling of constant scalars, vectors and matrices.

use glsl_opt_ir::{Feature, Scalar, ScalarKind, Target, Type, Value};

use crate::literal::{Conversion, Literals};

#[derive(Clone, Copy)]
pub struct Speller {
    pub literals: Literals,
    comma: &'static str,
    matrix_from_vector: bool,
}

impl Speller {
    pub fn new(target: &Target, comma: &'static str) -> Speller {
        Speller { literals: Literals::new(target), comma, matrix_from_vector: target.allows(Feature::MatrixFromVector) }
    }

    pub fn value(&self, out: &mut String, value: &Value, conversion: Conversion) {
        let Some(kind) = value.ty.scalar_kind() else { return };
        if value.ty.is_scalar() {
            return self.literals.write(out, kind, value.parts[0], conversion);
        }
        open_constructor(out, value.ty);
        match single_argument(value) {
            Some(part) => self.literals.write(out, kind, part, Conversion::Any),
            // Four equal parts would become one vector.
            None if value.parts.len() == 4 && value.as_splat().is_some() && !self.matrix_from_vector => {
                self.arguments(out, kind, &value.parts[..1]);
                out.push_str(self.comma);
                self.arguments(out, kind, &value.parts[1..]);
            }
            None => self.arguments(out, kind, &value.parts),
        }
        out.push(')');
    }

    /// `parts` as a constructor's arguments. A run of equal ones becomes a vector where that is shorter.
    pub fn arguments(&self, out: &mut String, kind: ScalarKind, parts: &[Scalar]) {
        for (index, run) in parts.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(4)).enumerate() {
            if index > 0 {
                out.push_str(self.comma);
            }
            let start = out.len();
            self.literals.write(out, kind, run[0], Conversion::Any);
            let literal = start..out.len();
            let ty = Type::vector(kind, run.len());
            let repeats = (run.len() - 1) * (literal.len() + 1);
            if repeats > "vec2()".len() && ty.name().is_some_and(|name| repeats > name.width() + "()".len()) {
                out.truncate(start);
                self.value(out, &Value::splat(ty, run[0]), Conversion::None);
                continue;
            }
            for _ in 1..run.len() {
                out.push_str(self.comma);
                out.extend_from_within(literal.clone());
            }
        }
    }
}

fn open_constructor(out: &mut String, ty: Type) {
    out.extend(ty.name().iter().flat_map(|name| name.pieces()));
    out.push('(');
}

/// The scalar from which a constructor makes the whole vector or matrix.
pub fn single_argument(value: &Value) -> Option<Scalar> {
    let Type::Matrix { kind, columns, rows } = value.ty else { return value.as_splat() };
    // Mesa lets the diagonal of this shape run on into the last column.
    if (columns, rows) == (4, 2) {
        return None;
    }
    let (first, rows) = (value.parts[0], usize::from(rows));
    let expected = |index: usize| if index / rows == index % rows { first } else { Scalar::of(kind, 0) };
    value.parts.iter().enumerate().all(|(index, &part)| part == expected(index)).then_some(first)
}
