//! A whole shader: its top-level items, and the arenas that they point into.

use std::ops::{Index, IndexMut};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::*;

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub target: Target,
    /// The text after `#version`, if the source has that directive.
    pub version_directive: Option<String>,
    pub kind: ModuleKind,
    /// The host may put code before, after and inside it, and join it with others: its top-level names stay, and no
    /// new one may appear. Otherwise it is whole, and gains at most a version, precisions and macros.
    pub is_part: bool,
    /// Whether the text starts, and whether it ends, with a line break that a host may rely on.
    pub outer_line_breaks: [bool; 2],
    /// What is printed, in order. Everything is declared before its first use.
    pub items: Vec<Item>,
    /// The host's declarations, which are exposed and never printed.
    pub prelude: Vec<Item>,
    /// The default precisions before the first item.
    pub initial_defaults: Defaults,
    /// Names that mean something in kept text or to the host. The printer gives none of them out.
    pub reserved_names: FxHashSet<Symbol>,
    /// The macros that kept conditions test, in order of appearance.
    pub unsettled_macros: Vec<Symbol>,
    /// Something is `precise` or `invariant`, so arithmetic keeps its form.
    pub has_exact_values: bool,
    /// The calls of built-ins in which the source has [integers for floats](Feature::IntegerArguments): the types as
    /// written, and then as converted. A compiler that takes the source takes more of the same.
    pub converting_calls: FxHashSet<(Builtin, SmallVec<[Type; 8]>)>,

    pub names: Interner,
    pub exprs: Nodes,
    pub variables: Arena<Variable>,
    pub functions: Arena<Function>,
    pub structs: Arena<Struct>,
    pub texts: Arena<Text>,
    pub(crate) origins: facts::Origins,
    arrays: Arena<ArrayType>,
    array_ids: FxHashMap<ArrayType, ArrayId>,
    constants: Arena<Value>,
    constant_ids: FxHashMap<Value, ConstId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ModuleKind {
    #[default]
    Shader,
    /// No entry point: every top-level name is exposed.
    Library,
    /// Bare statements. They are the body of the only function, which is printed without header and braces.
    Statements,
}

#[derive(Clone, Debug)]
pub enum Item {
    Variable(VarId, Option<ExprId>),
    /// The definition of a struct or buffer reference. One without a name is printed with its variables.
    Struct(StructId),
    /// `layout(buffer_reference) buffer Name;`.
    ForwardReference(StructId),
    Prototype(FuncId),
    Function(FuncId),
    /// `precision highp float;`. Lowering resolves and drops those inside functions.
    Precision(Type, Precision),
    /// `layout(...) in;`, or `invariant a, b;`.
    Qualify(Qualifiers, Vec<VarId>),
    Conditional(Vec<Arm<Item>>),
    Text(TextId),
}

pub type FuncId = Id<Function>;

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Symbol,
    pub parameters: Vec<VarId>,
    pub result: Type,
    pub result_precision: Precision,
    /// Those of the result: `precise`, or `subroutine(T)` as one word.
    pub qualifiers: Qualifiers,
    pub body: Block,
    pub flags: FuncFlags,
    /// The default precisions in force at its definition.
    pub defaults: Defaults,
    pub span: Span,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct FuncFlags: u8 {
        /// It has a body here. A call of any other may do anything.
        const DEFINED = 1;
        /// The shader starts here. Always exposed too.
        const ENTRY = 1 << 1;
        /// Unseen text may call it, or `--keep` names it: it stays, with its name and signature, and is not inlined.
        const EXPOSED = 1 << 2;
        /// Unseen text may declare names in its body, or a local that keeps its name hides another name.
        /// It gains no variables and no inlined code, and its statements stay in their scopes.
        const OPEN_SCOPE = 1 << 3;
    }
}

macro_rules! index_by {
    ($($id:ty => $field:ident: $node:ty;)*) => {$(
        impl Index<$id> for Module {
            type Output = $node;
            #[inline]
            fn index(&self, id: $id) -> &$node {
                &self.$field[id]
            }
        }
    )*};
}

macro_rules! index_mut_by {
    ($($id:ty => $field:ident: $node:ty;)*) => {$(
        index_by!($id => $field: $node;);
        impl IndexMut<$id> for Module {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $node {
                &mut self.$field[id]
            }
        }
    )*};
}

index_by! { ExprId => exprs: Expr; Symbol => names: str; ArrayId => arrays: ArrayType; ConstId => constants: Value; }
index_mut_by! {
    VarId => variables: Variable;
    FuncId => functions: Function;
    StructId => structs: Struct;
    TextId => texts: Text;
}

impl Module {
    pub fn new(target: Target, names: Interner) -> Module {
        Module { target, names, ..Module::default() }
    }

    /// Array types are interned, so equal types compare equal.
    pub fn array_type(&mut self, element: Type, size: ArraySize) -> Type {
        let array = ArrayType { element, size };
        Type::Array(*self.array_ids.entry(array).or_insert_with(|| self.arrays.push(array)))
    }

    /// Constants are interned, so equal values have equal handles.
    pub fn intern_constant(&mut self, value: Value) -> ConstId {
        *self.constant_ids.entry(value).or_insert_with_key(|value| self.constants.push(value.clone()))
    }

    /// The value of `expr`, if it is a constant node.
    #[inline]
    pub fn constant(&self, expr: ExprId) -> Option<&Value> {
        match self[expr].op {
            Op::Constant(id) => Some(&self[id]),
            _ => None,
        }
    }

    /// `ty` without any of its array dimensions.
    #[inline]
    pub fn element_type(&self, mut ty: Type) -> Type {
        while let Type::Array(array) = ty {
            ty = self[array].element;
        }
        ty
    }

    /// Whether `test` holds for `ty` or for a type inside it. Buffer references are not followed.
    pub fn type_contains(&self, ty: Type, test: &impl Fn(Type) -> bool) -> bool {
        if ty.is_basic() { test(ty) } else { self.search_type(ty, test, &mut SmallVec::new()) }
    }

    /// Each struct is searched once, since a few lines can nest one a billion times.
    fn search_type(&self, ty: Type, test: &impl Fn(Type) -> bool, seen: &mut SmallVec<[StructId; 8]>) -> bool {
        test(ty)
            || match ty {
                Type::Array(array) => self.search_type(self[array].element, test, seen),
                Type::Struct(id) if !self.is_reference(ty) && !seen.contains(&id) => {
                    seen.push(id);
                    self[id].members.iter().any(|member| self.search_type(member.ty, test, seen))
                }
                _ => false,
            }
    }

    /// The length of a vector, a matrix or an array of a fixed size.
    pub fn known_length(&self, ty: Type) -> Option<u32> {
        match ty {
            Type::Vector(_, length) | Type::Matrix { columns: length, .. } => Some(length.into()),
            Type::Array(array) => match self[array].size {
                ArraySize::Fixed(length) => Some(length),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn is_unsized(&self, ty: Type) -> bool {
        matches!(ty, Type::Array(array) if self[array].size == ArraySize::Unsized)
    }

    /// The type of `base[i]`, if a `base` of type `ty` can be indexed.
    pub fn indexed_type(&self, ty: Type) -> Option<Type> {
        match ty {
            Type::Array(array) => Some(self[array].element),
            Type::Vector(kind, _) => Some(Type::Scalar(kind)),
            Type::Matrix { kind, rows, .. } => Some(Type::Vector(kind, rows)),
            _ if ty.is_unknown() => Some(Type::Unknown),
            _ => self.is_reference(ty).then_some(ty),
        }
    }

    /// Whether two types may be the same, given what is unknown about them.
    pub fn types_agree(&self, a: Type, b: Type) -> bool {
        let (Type::Array(a), Type::Array(b)) = (a, b) else { return a == b || a.is_unknown() || b.is_unknown() };
        let (a, b) = (self[a], self[b]);
        !matches!((a.size, b.size), (ArraySize::Fixed(a), ArraySize::Fixed(b)) if a != b)
            && self.types_agree(a.element, b.element)
    }

    #[inline]
    pub fn is_reference(&self, ty: Type) -> bool {
        matches!(ty, Type::Struct(id) if matches!(self[id].kind, StructKind::BufferReference(_)))
    }

    /// Whether `variable` is `shared` or a payload: memory that neither the API nor another stage finds by name.
    pub fn is_matched_without_name(&self, variable: &Variable) -> bool {
        variable.storage == Storage::Memory && !variable.qualifiers.has(QualifierFlags::BUFFER | QualifierFlags::OUT)
    }

    /// The variable that a chain of swizzles, fields and indices selects from.
    pub fn root_variable(&self, mut expr: ExprId) -> Option<VarId> {
        loop {
            match self[expr].op {
                Op::Variable(variable) => return Some(variable),
                Op::Swizzle(_) | Op::Field(_) | Op::UnknownField(_) | Op::Index | Op::Parens => {
                    expr = self[expr].operands[0];
                }
                _ => return None,
            }
        }
    }

    /// Whether two trees are the same, node for node.
    pub fn same_tree(&self, a: ExprId, b: ExprId) -> bool {
        let (a, b) = (&self[a], &self[b]);
        a.op == b.op
            && a.ty == b.ty
            && a.operands.len() == b.operands.len()
            && a.operands.iter().zip(&b.operands).all(|(&a, &b)| self.same_tree(a, b))
    }

    /// Whether `test` holds for `expr` or any node below it.
    pub fn any_node(&self, expr: ExprId, test: &mut impl FnMut(&Expr) -> bool) -> bool {
        test(&self[expr]) || self[expr].operands.iter().any(|&operand| self.any_node(operand, test))
    }

    /// Calls `visit` on each item in order, those in kept conditionals included.
    pub fn for_each_item<'m>(&'m self, visit: &mut impl FnMut(&'m Item)) {
        fn walk<'m>(items: &'m [Item], visit: &mut impl FnMut(&'m Item)) {
            for item in items {
                visit(item);
                if let Item::Conditional(arms) = item {
                    arms.iter().for_each(|arm| walk(&arm.body, visit));
                }
            }
        }
        walk(&self.items, visit);
    }

    /// The functions whose definitions are printed, in order.
    pub fn defined_functions(&self) -> SmallVec<[FuncId; 16]> {
        let mut found = SmallVec::new();
        self.for_each_item(&mut |item| {
            if let Item::Function(function) = item {
                found.push(*function);
            }
        });
        found
    }
}
