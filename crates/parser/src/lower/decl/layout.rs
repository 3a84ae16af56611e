//! Layout qualifiers.

use glsl_opt_ir::*;

use super::qualifier::Declared;
use crate::lower::Lowerer;
use crate::lower::report::suggest;
use crate::lower::unseen::extension::Reach;
use crate::syntax::ast;

const WITH_VALUE: &str = "location binding set offset align component index constant_id input_attachment_index \
    local_size_x local_size_y local_size_z local_size_x_id local_size_y_id local_size_z_id max_vertices vertices \
    invocations stream xfb_buffer xfb_offset xfb_stride";

const WITHOUT_VALUE: &str = "std140 std430 scalar shared packed row_major column_major push_constant \
    early_fragment_tests origin_upper_left pixel_center_integer depth_any depth_greater depth_less depth_unchanged \
    points lines lines_adjacency triangles triangles_adjacency line_strip triangle_strip quads isolines equal_spacing \
    fractional_even_spacing fractional_odd_spacing cw ccw point_mode rgba32f rgba16f rg32f rg16f r11f_g11f_b10f r32f \
    r16f rgba16 rgb10_a2 rgba8 rg16 rg8 r16 r8 rgba16_snorm rgba8_snorm rg16_snorm rg8_snorm r16_snorm r8_snorm \
    rgba32i rgba16i rgba8i rg32i rg16i rg8i r32i r16i r8i rgba32ui rgba16ui rgb10_a2ui rgba8ui rg32ui rg16ui rg8ui \
    r32ui r16ui r8ui";

impl Lowerer<'_> {
    pub fn layout_item(&mut self, source: &ast::Node<ast::LayoutItem>) -> LayoutItem {
        let ast::LayoutItem { name, value } = source.kind;
        self.use_macro(name);
        self.check_layout_name(name, value.is_some(), source.span);
        LayoutItem { name, value: value.map(|source| self.layout_value(source)) }
    }

    fn layout_value(&mut self, source: &ast::Expr) -> ExprId {
        let value = self.expr(source);
        if self.require_integer(value, "a layout's value")
            && self.require_constant(value, "a layout's value")
            && self.evaluate_integer(value).is_some_and(|value| value < 0)
            && !self.may_reach(Reach::Anything)
        {
            self.error(self.module[value].span, "a layout's value cannot be negative");
        }
        let value = self.fold(value);
        self.anchor(value);
        value
    }

    fn check_layout_name(&mut self, name: Symbol, has_value: bool, span: Span) {
        if self.kept_macros.contains_key(&name) || self.guards.is_conditional() {
            return;
        }
        let word = &self.module[name];
        let is_in = |list: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(word));
        let error = match (is_in(WITH_VALUE), has_value) {
            (true, true) => return,
            (true, false) => Diagnostic::error(span, format!("`{word}` needs a value, as in `{word} = 1`")),
            (false, true) if is_in(WITHOUT_VALUE) => Diagnostic::error(span, format!("`{word}` takes no value")),
            _ if is_in(WITHOUT_VALUE) || word.starts_with("blend_support_") => return,
            _ if self.may_be_supplied(name) || self.may_reach(Reach::MarkedNames) => return,
            _ => {
                let error = Diagnostic::error(span, format!("`{word}` is not a layout qualifier"));
                suggest(error, word, WITH_VALUE.split(' ').chain(WITHOUT_VALUE.split(' ')))
            }
        };
        self.report(error);
    }

    /// Checks that the version has the layout of a variable or block with this storage.
    pub fn check_layout(&mut self, declared: &Declared, storage: Storage) {
        let target = &self.module.target;
        if declared.qualifiers.layout.is_empty() || declared.has_macro || target.api == Some(Api::Vulkan) {
            return;
        }
        if self.has_layout(&declared.qualifiers, "location") {
            let (since, what) = match (storage, target.stage) {
                (Storage::Uniform, _) => (Since::new(430, 310), "`location` on uniforms"),
                (Storage::Input, Some(Stage::Fragment)) | (Storage::Output, Some(Stage::Vertex)) => {
                    (Since::new(330, 310), "`location` on what passes between stages")
                }
                _ => (Since::new(330, 300), "`location`"),
            };
            self.require(since, declared.span, what);
        }
        if self.has_layout(&declared.qualifiers, "binding") {
            self.require(Since::new(420, 310), declared.span, "`binding`");
        }
    }

    pub fn has_layout(&self, qualifiers: &Qualifiers, name: &str) -> bool {
        qualifiers.layout.iter().any(|item| &self.module[item.name] == name)
    }
}
