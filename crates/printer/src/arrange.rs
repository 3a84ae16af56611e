//! Puts operands, declarations and functions whose order is free into the order that compresses best.
//!
//! A row keeps its length in any order, so the rows around it keep their places. Inner rows come first.

use std::ops::Range;

use crate::draft::{LONGEST_OPERATION, Piece, Row};
use crate::judge::Judge;
use crate::sheet::Sheet;
use crate::writer::tokens_join;

/// How far a piece of a long row moves at once.
const REACH: usize = 12;
const MOST_SWEEPS: usize = 3;

/// Later code follows the order of earlier code by itself, so only so many bytes behind a row are weighed.
const LOOKAHEAD: usize = 256;

/// The most time that the search takes, in readings of the whole text.
const READINGS: usize = 400;

pub fn arrange(sheet: Sheet) -> String {
    let mut judge = Judge::new(sheet.text, READINGS);
    for mut row in sheet.rows {
        // The ends of operations ascend, so this start does too.
        let Range { start, end } = span_of(&row);
        judge.look_at(start.min(end.saturating_sub(LONGEST_OPERATION))..end + LOOKAHEAD);
        for _ in 0..MOST_SWEEPS {
            if !improve(&mut judge, &mut row) || row.len() == 2 {
                break;
            }
        }
    }
    judge.into_text()
}

fn span_of(row: &[Piece]) -> Range<usize> {
    row[0].range.start..row[row.len() - 1].range.end
}

/// Tries each piece in the other places, and says whether any moved.
fn improve(judge: &mut Judge, row: &mut Row) -> bool {
    let mut has_moved = false;
    for from in 0..row.len() {
        // Moving back by one is the move that the piece before it had.
        let places = from.saturating_sub(REACH)..row.len().min(from + REACH + 1);
        for to in places.filter(|&to| to != from && to + 1 != from) {
            has_moved |= !judge.is_spent() && try_move(judge, &mut row[from.min(to)..=from.max(to)], from < to);
        }
    }
    has_moved
}

/// Moves the first of `pieces` behind the last, or the last before the first, if the text then is smaller.
fn try_move(judge: &mut Judge, pieces: &mut [Piece], is_forwards: bool) -> bool {
    let (first, last) = (&pieces[0], &pieces[pieces.len() - 1]);
    if pieces.iter().any(|it| if is_forwards { it.follows(first) } else { last.follows(it) }) {
        return false;
    }
    let (mut order, span) = (pieces.to_vec(), span_of(pieces));
    if is_forwards {
        order.rotate_left(1)
    } else {
        order.rotate_right(1)
    }
    let mut other = spelled(&judge.text, pieces, &mut order);
    let has_moved = keeps_tokens_apart(&judge.text, span.start, other[0])
        && judge.keeps(|text| text[span.clone()].swap_with_slice(&mut other));
    if has_moved {
        pieces.swap_with_slice(&mut order);
    }
    has_moved
}

/// The text of `pieces` in another `order`, which gets its new places. An operator between them is mirrored.
fn spelled(text: &[u8], pieces: &[Piece], order: &mut [Piece]) -> Vec<u8> {
    let mirrored = |byte: &u8| match *byte {
        b'<' => b'>',
        b'>' => b'<',
        other => other,
    };
    let (start, mut spelled) = (pieces[0].range.start, Vec::new());
    for (index, piece) in order.iter_mut().enumerate() {
        if index > 0 {
            spelled.extend(text[pieces[index - 1].range.end..pieces[index].range.start].iter().map(mirrored));
        }
        let at = start + spelled.len();
        spelled.extend(&text[piece.range.clone()]);
        piece.range = at..start + spelled.len();
    }
    spelled
}

/// Whether a token that starts with `first` needs a space at `offset` just if the one there does.
fn keeps_tokens_apart(text: &[u8], offset: usize, first: u8) -> bool {
    let before = text[..offset].iter().rfind(|&&byte| byte != b' ');
    before.is_none_or(|&before| tokens_join(before, first) == tokens_join(before, text[offset]))
}
