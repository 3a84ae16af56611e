//! The passes. To add one, write its file, list it here, and name it in a level in `pipeline.rs`.

// Declared outside the macro, where rustfmt finds them.
mod algebraic;
mod blocks;
mod branches;
mod buffer_outputs;
mod coalesce;
mod compact;
mod constant_variable;
mod copy_prop;
mod cse;
mod dce;
mod dead_components;
mod dead_members;
mod drop_const;
mod flatten;
mod fold;
mod group_declarations;
mod hoist;
mod inline;
mod invert_loops;
mod join_conditionals;
mod join_elements;
mod join_stores;
mod join_variables;
mod localize;
mod merge_functions;
mod nest;
mod order_items;
mod parameters;
mod raise_stores;
mod regroup;
mod reuse_variables;
mod sink;
mod split_structs;
mod split_variables;
mod split_vectors;
mod substitute;
mod unnest;
mod unroll;
mod vectors;

use glsl_opt_ir::Module;

use crate::context::Context;

pub struct Pass {
    pub name: &'static str,
    pub summary: &'static str,
    /// Says whether it changed anything.
    pub(crate) run: fn(&mut Module, &Context) -> bool,
}

/// Where the passes of these names are in [`PASSES`]. In a constant, a wrong name fails the build.
pub(crate) const fn indices_of<const N: usize>(names: [&str; N]) -> [usize; N] {
    let (mut indices, mut found) = ([0; N], 0);
    while found < N {
        match are_equal(PASSES[indices[found]].name.as_bytes(), names[found].as_bytes()) {
            true => found += 1,
            false => indices[found] += 1,
        }
    }
    indices
}

/// `==` cannot be used in constants.
const fn are_equal(a: &[u8], b: &[u8]) -> bool {
    match (a, b) {
        ([a, a_rest @ ..], [b, b_rest @ ..]) => *a == *b && are_equal(a_rest, b_rest),
        _ => a.is_empty() && b.is_empty(),
    }
}

macro_rules! passes {
    ($($module:ident $name:literal $summary:literal)*) => {
        pub const PASSES: &[Pass] = &[$(Pass { name: $name, summary: $summary, run: $module::run }),*];
    };
}

passes! {
    fold "fold" "Evaluates what is constant, and removes branches on constants"
    algebraic "algebraic" "Applies identities of operators and built-in functions"
    regroup "regroup" "Orders sums and products, and factors them, so that a GPU needs fewer instructions"
    vectors "vectors" "Simplifies constructors and swizzles, and joins scalar operations into vector ones"
    join_stores "join-stores" "Joins the stores to one scalar or vector"
    raise_stores "raise-stores" "Moves a store to some components up to another store to that vector"
    join_elements "join-elements" "Joins the stores to the elements of an array into a constructor"
    join_variables "join-variables" "Makes one vector of scalars that are computed alike"
    dead_components "dead-components" "Removes the components of a local vector that nothing reads"
    branches "branches" "Turns branches into ?: and &&, and removes needless jumps"
    constant_variable "constant-variable" "Replaces a variable that only ever holds one constant"
    flatten "flatten" "Moves calls of user functions into temporaries before their statements"
    unnest "unnest" "Moves stores out of expressions into statements of their own"
    inline "inline" "Replaces calls by the bodies of their functions"
    copy_prop "copy-prop" "Replaces a copy by its source while both are unchanged"
    cse "cse" "Computes a repeated expression once"
    dce "dce" "Removes dead stores, variables, statements, functions, structs and inactive uniforms"
    substitute "substitute" "Replaces a variable that is read once by its value"
    split_variables "split-variables" "Gives each value of a variable a variable of its own"
    coalesce "coalesce" "Computes a local that is only copied at its end in the variable that gets it"
    split_vectors "split-vectors" "Gives each argument of a constructor a variable, where the vector is only used in those parts"
    split_structs "split-structs" "Splits structs and short arrays into one variable for each part"
    dead_members "dead-members" "Removes struct members that nothing reads"
    parameters "parameters" "Removes parameters that are unused or always the same, and unused results"
    merge_functions "merge-functions" "Calls the first of several identical functions in place of the others"
    localize "localize" "Moves globals that only main mentions into it"
    buffer_outputs "buffer-outputs" "Computes an output that is read back in a local"
    order_items "order-items" "Groups global declarations, and orders functions so that prototypes can go"
    join_conditionals "join-conditionals" "Joins kept conditionals in a row that test the same"
    drop_const "drop-const" "Removes const where nothing needs it"
    reuse_variables "reuse-variables" "Assigns to a dead variable in place of declaring a new one"
    group_declarations "group-declarations" "Moves declarations up to others of their type"
    compact "compact" "Chooses shorter spellings: compound assignments, ++, and statements in loop headers"
    nest "nest" "Moves a store into the next statement, where that reads the variable"
    unroll "unroll" "Replaces a loop with few, known turns by copies of its body"
    hoist "hoist" "Computes what no turn of a loop changes before the loop"
    sink "sink" "Computes a value in the only arm of a branch that needs it"
    invert_loops "invert-loops" "Turns a loop that tests first into a guarded one that tests last"
    blocks "blocks" "Dissolves nested blocks and drops statements that are never reached"
}
