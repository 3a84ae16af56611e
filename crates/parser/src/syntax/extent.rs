//! Where a run of statements ends, when kept directives and macros hide its structure.
//!
//! Ending late is safe, since any run of whole statements can be kept as text.

use glsl_opt_ir::Interner;

use crate::text::{Flags, Kind, Lexeme, Token, lexemes};

/// Which arm to follow where the arms of a group leave different brackets open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ArmChoice {
    /// None: give up.
    Agreed,
    First,
    Last,
}

/// What is known after some tokens, along one choice of arms.
#[derive(Clone, Copy)]
struct Path {
    depth: i32,
    /// The `do`s outside brackets that still lack their `while`.
    open_loops: u32,
    /// The outermost open brace holds statements, so its `}` ends one.
    is_in_block: bool,
    /// A `{` here would hold members or an initializer.
    expects_data: bool,
    is_complete: bool,
}

impl Path {
    const START: Path = Path { depth: 0, open_loops: 0, is_in_block: false, expects_data: false, is_complete: true };

    /// `None` at a token that belongs to the enclosing construct.
    fn step(&mut self, kind: Kind, word: &str) -> Option<()> {
        let was_complete = std::mem::take(&mut self.is_complete);
        if self.depth == 0 {
            match (kind, word) {
                (Kind::LeftBrace, _) => self.is_in_block = !self.expects_data,
                (_, "case" | "default") => return None,
                (_, "do") => self.open_loops += 1,
                (_, "while") if was_complete => self.open_loops = self.open_loops.saturating_sub(1),
                _ => {}
            }
        }
        self.depth += i32::from(kind.opens()) - i32::from(kind.closes());
        self.expects_data = kind == Kind::Assign || kind == Kind::Name && !matches!(word, "else" | "do");
        self.is_complete = self.depth == 0 && (kind == Kind::Semicolon || kind == Kind::RightBrace && self.is_in_block);
        (self.depth >= 0).then_some(())
    }

    fn merge(self, other: Path, choice: ArmChoice) -> Option<Path> {
        let is_same = (self.depth, self.open_loops) == (other.depth, other.open_loops);
        let chosen = match choice {
            _ if is_same => self,
            ArmChoice::Agreed => return None,
            ArmChoice::First => self,
            ArmChoice::Last => other,
        };
        Some(Path { is_complete: chosen.is_complete && (!is_same || other.is_complete), ..chosen })
    }
}

struct Group {
    before: Path,
    after: Option<Path>,
    has_else: bool,
}

/// The end of the shortest run from `start` that is whole statements under every condition.
pub fn extent(
    tokens: &[Token],
    start: usize,
    choice: ArmChoice,
    names: &Interner,
    budget: &mut usize,
) -> Option<usize> {
    let mut path = Path::START;
    let (mut groups, mut has_macro) = (Vec::<Group>::new(), false);
    if first_word(tokens.get(start)?, names) == Some("else") {
        return None;
    }
    for (at, token) in tokens.iter().enumerate().skip(start) {
        *budget = budget.checked_sub(1)?;
        has_macro |= token.flags.contains(Flags::OPAQUE) || matches!(token.kind, Kind::Code | Kind::Unseen);
        match token.kind {
            Kind::If => groups.push(Group { before: path, after: None, has_else: false }),
            Kind::Elif | Kind::Else | Kind::Endif => {
                let group = groups.last_mut()?;
                let after = group.after.map_or(Some(path), |earlier| earlier.merge(path, choice))?;
                (group.after, path) = (Some(after), group.before);
                group.has_else |= token.kind == Kind::Else;
                if token.kind == Kind::Endif {
                    path = if group.has_else { after } else { after.merge(group.before, choice)? };
                    groups.pop();
                }
            }
            Kind::Inert | Kind::Macro => {}
            Kind::Code | Kind::Unseen => {
                code_in(token, names).try_for_each(|lexeme| path.step(lexeme.kind, lexeme.text))?;
            }
            kind => path.step(kind, token.word(names))?,
        }
        if !groups.is_empty() || path.depth > 0 || path.open_loops > 0 {
            continue;
        }
        // A macro or an include may hold the last `;`.
        let next = tokens.get(at + 1).map_or(Kind::End, |next| next.kind);
        let ends_list = has_macro && matches!(next, Kind::End | Kind::RightBrace);
        if ends_list || path.is_complete && !is_before_else(tokens, at + 1, names) {
            return Some(at + 1);
        }
    }
    None
}

/// Whether an `else` follows, perhaps after directives.
pub fn is_before_else(tokens: &[Token], at: usize, names: &Interner) -> bool {
    let mut rest = tokens.iter().skip(at).take(crate::limits::NESTING);
    rest.find_map(|token| first_word(token, names)) == Some("else")
}

/// `None` for kept text that holds no code.
fn first_word<'n>(token: &Token, names: &'n Interner) -> Option<&'n str> {
    if token.kind.is_kept() { code_in(token, names).next().map(|first| first.text) } else { Some(token.word(names)) }
}

/// Whether kept text may stand between two statements. A region may hold any lines, such as `void main() {`.
pub fn is_whole_statements(kept: &Token, names: &Interner) -> bool {
    let mut path = Path::START;
    first_word(kept, names) != Some("else")
        && code_in(kept, names).try_for_each(|lexeme| path.step(lexeme.kind, lexeme.text)).is_some()
        && path.is_complete
        && path.open_loops == 0
}

/// The tokens of kept text outside its directives, along the first arm of each of its groups.
pub fn code_in<'n>(kept: &Token, names: &'n Interner) -> impl Iterator<Item = Lexeme<'n>> + use<'n> {
    let text = if matches!(kept.kind, Kind::Code | Kind::Unseen) { &names[kept.symbol] } else { "" };
    let (mut previous, mut is_in_directive) = (Kind::Newline, false);
    // The depth of groups, and that of the one whose later arms are being passed over.
    let (mut depth, mut skipped) = (0, None);
    lexemes(text).filter(move |lexeme| {
        match (std::mem::replace(&mut previous, lexeme.kind), lexeme.kind, lexeme.text) {
            (_, Kind::Newline, _) => is_in_directive = false,
            (Kind::Newline, Kind::Hash, _) => is_in_directive = true,
            (Kind::Hash, _, "if" | "ifdef" | "ifndef") => depth += 1,
            (Kind::Hash, _, "elif" | "else") => skipped = skipped.or(Some(depth)),
            (Kind::Hash, _, "endif") => (skipped, depth) = (skipped.filter(|&at| at != depth), depth - 1),
            _ => {}
        }
        !is_in_directive && skipped.is_none() && !matches!(lexeme.kind, Kind::Newline | Kind::RegionStart)
    })
}
