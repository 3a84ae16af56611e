//! Decisions that the count of bytes settles only narrowly, so that `-Oz` can try each the other way.

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};

use glsl_opt_ir::{ExprId, FuncId, Module, Op};
use rustc_hash::FxHasher;

/// What a pass decides. Either answer gives a correct shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    /// Whether a value that is used several times has a variable.
    Name,
    Inline,
    Localize,
    /// Whether a new variable takes the place of a dead one.
    Reuse,
    /// Whether a declaration joins an earlier one.
    Group,
    /// Whether a store leaves its expression, and whether it moves into one.
    Unnest,
    Nest,
    /// Whether components are computed together.
    Vectors,
}

/// What it decides about. A tree is known by its looks, since handles differ between runs that chose differently.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Tree(ExprId),
    Function(FuncId),
}

/// The answer to one question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    question: u32,
    answer: bool,
}

/// An answer that was not given, and the bytes that it loses by the usual count.
#[derive(Clone, Copy, Debug)]
pub struct Untried {
    pub choice: Choice,
    pub loss: u32,
}

/// The answers that a run of the passes must give, and its notes on the others.
#[derive(Debug, Default)]
pub struct Choices {
    forced: Vec<Choice>,
    untried: RefCell<Vec<Untried>>,
    /// A bit for each topic that came up.
    topics: Cell<u32>,
}

/// Past these, a question is not close, or would never get its turn.
const MOST_LOSS: u32 = 40;
const MOST_UNTRIED: usize = 128;

impl Choices {
    pub fn forcing(forced: Vec<Choice>) -> Self {
        Self { forced, ..Self::default() }
    }

    pub fn has_met(&self, topic: Topic) -> bool {
        self.topics.get() >> topic as u32 & 1 != 0
    }

    pub fn untried(&self) -> Vec<Untried> {
        self.untried.borrow().clone()
    }

    /// Yes if that saves bytes, unless the other answer is forced.
    pub(crate) fn answer(&self, module: &Module, topic: Topic, subject: Subject, saved: i32) -> bool {
        self.topics.set(self.topics.get() | 1 << topic as u32);
        let (question, usual, loss) = (question(module, topic, subject), saved > 0, saved.unsigned_abs());
        if let Some(forced) = self.forced.iter().find(|forced| forced.question == question) {
            return forced.answer;
        }
        let (choice, mut untried) = (Choice { question, answer: !usual }, self.untried.borrow_mut());
        if loss <= MOST_LOSS && untried.len() < MOST_UNTRIED && untried.iter().all(|it| it.choice != choice) {
            untried.push(Untried { choice, loss });
        }
        usual
    }
}

/// Its first nodes tell a tree from most others, and keep the time linear.
const MOST_NODES: usize = 32;

fn question(module: &Module, topic: Topic, subject: Subject) -> u32 {
    let (mut hasher, mut nodes) = (FxHasher::default(), 0);
    topic.hash(&mut hasher);
    match subject {
        Subject::Function(function) => function.hash(&mut hasher),
        Subject::Tree(root) => {
            module.any_node(root, &mut |node| {
                match node.op {
                    Op::Variable(variable) => module[variable].name.hash(&mut hasher),
                    Op::Constant(constant) => module[constant].hash(&mut hasher),
                    op => op.hash(&mut hasher),
                }
                nodes += 1;
                nodes == MOST_NODES
            });
        }
    }
    hasher.finish() as u32
}
