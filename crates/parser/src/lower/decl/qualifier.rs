//! Qualifiers, and the storage that they give.

use glsl_opt_ir::*;

use crate::lower::Lowerer;
use crate::syntax::ast::{self, Qualifier};

/// What a list of qualifiers belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Global,
    Local,
    Parameter,
    Result,
    StructMember,
    BlockMember,
}

/// The qualifiers of one declaration.
#[derive(Clone, Default)]
pub struct Declared {
    pub qualifiers: Qualifiers,
    /// As written, or `NONE`.
    pub precision: Precision,
    pub is_const: bool,
    pub is_exact: bool,
    pub direction: Option<Direction>,
    /// The last word that gives a storage other than by direction.
    pub storage_word: Option<Symbol>,
    /// One of the words is a macro, which may stand for any qualifiers.
    pub has_macro: bool,
    pub span: Span,
}

impl Declared {
    pub fn flags(&self) -> VarFlags {
        let mut flags = VarFlags::empty();
        flags.set(VarFlags::CONST, self.is_const);
        flags.set(VarFlags::EXACT, self.is_exact);
        flags.set(VarFlags::EXPOSED, self.has_macro);
        flags
    }
}

fn is_storage_word(word: &str) -> bool {
    const FAMILIES: [&str; 5] = ["rayPayload", "callableData", "hitAttribute", "hitObjectAttribute", "task"];
    matches!(word, "uniform" | "buffer" | "shared" | "attribute" | "varying")
        || FAMILIES.iter().any(|family| word.starts_with(family))
}

impl Lowerer<'_> {
    pub fn qualifiers(&mut self, source: &ast::Qualifiers, owner: Owner) -> Declared {
        if source.kind.is_empty() {
            return Declared::default();
        }
        let mut declared = Declared { span: source.span, ..Declared::default() };
        for &ast::Node { kind, span } in source.kind {
            match kind {
                Qualifier::Precision(_) if declared.precision != Precision::NONE => {
                    self.error(span, "a declaration has at most one precision qualifier");
                }
                Qualifier::Precision(precision) => declared.precision = precision,
                Qualifier::Word(word) => self.add_word(&mut declared, word, owner == Owner::Parameter, span),
                Qualifier::Layout(items) => {
                    declared.qualifiers.layout.extend(items.iter().map(|item| self.layout_item(item)));
                }
            }
        }
        let qualifiers = &mut declared.qualifiers;
        qualifiers.flags = qualifiers.words.iter().map(|&word| QualifierFlags::of_word(&self.module[word])).collect();
        qualifiers.flags.set(QualifierFlags::OWN_PRECISION, declared.precision != Precision::NONE);
        self.module.has_exact_values |= declared.is_exact;
        self.check_placement(source, &declared, owner);
        declared
    }

    fn add_word(&mut self, declared: &mut Declared, word: Symbol, is_parameter: bool, span: Span) {
        let direction = match &self.module[word] {
            "const" => return declared.is_const = true,
            "in" => Direction::In,
            "out" => Direction::Out,
            "inout" => Direction::InOut,
            _ => return self.add_other_word(declared, word, span),
        };
        let is_both = declared.direction.is_some_and(|earlier| earlier != direction);
        declared.direction = Some(if is_both { Direction::InOut } else { direction });
        if !is_parameter {
            declared.qualifiers.words.push(word);
        }
    }

    fn add_other_word(&mut self, declared: &mut Declared, word: Symbol, span: Span) {
        declared.qualifiers.words.push(word);
        let text = &self.module[word];
        declared.is_exact |= matches!(text, "invariant" | "precise");
        if self.is_macro_word(word) {
            declared.has_macro = true;
            self.module.reserved_names.insert(word);
            self.use_macro(word);
        } else if is_storage_word(text)
            && let Some(earlier) = declared.storage_word.replace(word)
        {
            self.error(span, format!("`{}` cannot be combined with `{text}`", &self.module[earlier]));
        }
    }

    pub fn is_macro_word(&self, word: Symbol) -> bool {
        let text = &self.module[word];
        let is_keyword = is_reserved_word(text) || text.contains('(') || text.ends_with("NV") || text.ends_with("EXT");
        !is_keyword || self.kept_macros.contains_key(&word)
    }

    /// What the qualifiers of a declaration at this place belong to.
    pub fn owner_here(&self) -> Owner {
        if self.body.is_some() { Owner::Local } else { Owner::Global }
    }

    pub fn declared_precision(&mut self, declared: &Declared, ty: Type, span: Span) -> Precision {
        let may_be_in_macro =
            declared.has_macro && declared.precision == Precision::NONE && self.module.takes_precision(ty);
        self.resolve_precision(if may_be_in_macro { Precision::FOREIGN } else { declared.precision }, ty, span)
    }

    pub fn has_word(&self, qualifiers: &Qualifiers, word: &str) -> bool {
        qualifiers.words.iter().any(|&other| &self.module[other] == word)
    }

    pub fn same_qualifiers(&self, a: &Qualifiers, b: &Qualifiers) -> bool {
        let same_item = |(a, b): (&LayoutItem, &LayoutItem)| match (a.value, b.value) {
            (Some(first), Some(second)) => a.name == b.name && self.module.same_tree(first, second),
            _ => a == b,
        };
        a.words == b.words && a.layout.len() == b.layout.len() && a.layout.iter().zip(&b.layout).all(same_item)
    }

    /// The storage of a variable or block that is declared here.
    pub fn storage(&mut self, declared: &Declared) -> Storage {
        if self.body.is_some() {
            if declared.storage_word.is_some() || declared.direction.is_some() {
                self.error(declared.span, "only declarations outside functions can have this qualifier");
            }
            return Storage::Local;
        }
        self.check_storage(declared);
        let storage = self.global_storage(declared);
        self.check_layout(declared, storage);
        storage
    }

    fn global_storage(&self, declared: &Declared) -> Storage {
        let stage = self.module.target.stage;
        match (declared.storage_word.map(|word| &self.module[word]), declared.direction) {
            (Some("uniform"), _) => Storage::Uniform,
            (Some("attribute"), _) | (None | Some("varying"), Some(Direction::In)) => Storage::Input,
            (None | Some("varying"), Some(_)) => self.output_storage(),
            (Some("varying"), None) if matches!(stage, None | Some(Stage::Fragment)) => Storage::Input,
            (Some("varying"), None) => Storage::Output,
            (Some(_), _) => Storage::Memory,
            (None, None) if declared.has_macro => Storage::Memory,
            (None, None) if self.has_layout(&declared.qualifiers, "constant_id") => Storage::Uniform,
            (None, None) => Storage::Global,
        }
    }

    pub fn output_storage(&self) -> Storage {
        match self.module.target.stage {
            Some(Stage::TessellationControl | Stage::Mesh | Stage::Task) => Storage::Memory,
            _ => Storage::Output,
        }
    }

    fn check_storage(&mut self, declared: &Declared) {
        let span = declared.span;
        if declared.is_const && (declared.direction.is_some() || declared.storage_word.is_some()) {
            self.error(span, "`const` cannot be combined with another storage qualifier");
        }
        match declared.storage_word.map(|word| &self.module[word]) {
            Some("attribute") => self.require_stage(&[Stage::Vertex], span, "`attribute`"),
            Some("shared") => self.require_stage(&[Stage::Compute, Stage::Task, Stage::Mesh], span, "`shared`"),
            Some("uniform" | "buffer") if declared.direction.is_some() => {
                self.error(span, "a uniform or a buffer is neither `in` nor `out`");
            }
            // A host may define them as the older words.
            None if declared.direction.is_some() && self.module.target.closed && !self.redefines_directions() => {
                self.require(Since::new(130, 300), span, "`in` and `out` outside parameter lists");
            }
            _ => {}
        }
    }

    fn redefines_directions(&self) -> bool {
        ["in", "out"]
            .iter()
            .filter_map(|word| self.module.names.get(word))
            .any(|word| self.kept_macros.contains_key(&word))
    }
}
