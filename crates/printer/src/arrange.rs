//! Puts operands, statements, declarations and functions whose order is free into the order that compresses best.
//!
//! A row keeps its length in any order, so the rows around it keep their places. Inner rows come first.

use std::ops::Range;

use glsl_opt_ir::sort;

use crate::draft::{LONGEST_OPERATION, Piece, Row, Tie};
use crate::judge::Judge;
use crate::sheet::Sheet;
use crate::words::words;
use crate::writer::tokens_join;

/// How far a piece of a long row moves at once.
const REACH: usize = 12;
const MOST_SWEEPS: usize = 3;
const MOST_ROUNDS: usize = 3;

/// Later code follows the order of earlier code by itself, so only so many bytes behind a row are weighed.
const LOOKAHEAD: usize = 256;

/// The most time that the search takes, in readings of the whole text.
const READINGS: usize = 400;

/// A short text may have this many bytes weighed, which is enough to weigh each change to its end.
const SPARE_BYTES: usize = 800_000;

pub fn arrange(mut sheet: Sheet) -> String {
    let mut rows = std::mem::take(&mut sheet.rows);
    rows.iter_mut().for_each(|row| tie_names(&sheet, row));
    let spare_readings = SPARE_BYTES / sheet.text.len().max(1);
    let (readings, lookahead) =
        if spare_readings > READINGS { (spare_readings, sheet.text.len()) } else { (READINGS, LOOKAHEAD) };
    let mut arranger = Arranger { origins: Vec::new(), judge: Judge::new(sheet.text, readings), lookahead };
    for _ in 0..MOST_ROUNDS {
        if !arranger.round(&mut rows) {
            break;
        }
    }
    arranger.judge.into_text()
}

/// Keeps a declaration behind the pieces in which its name stands for something else.
fn tie_names(sheet: &Sheet, row: &mut Row) {
    let text = &sheet.text;
    for index in 1..row.len() {
        for entity in std::mem::take(&mut row[index].ties.declares) {
            let from_name = &text[sheet.places[entity][0]..];
            let name = words(from_name).next().map(|word| &from_name[word]);
            let has_name = |piece: &&Piece| {
                let code = &text[piece.range.clone()];
                words(code).any(|word| !code[..word.start].ends_with('.') && Some(&code[word]) == name)
            };
            let rivals: Vec<Tie> = row[..index].iter().filter(has_name).filter_map(|piece| piece.ties.gives).collect();
            row[index].ties.needs.extend(rivals);
        }
    }
}

struct Arranger {
    judge: Judge,
    /// Where each byte stood when the round began.
    origins: Vec<usize>,
    lookahead: usize,
}

fn span_of(row: &[Piece]) -> Range<usize> {
    row[0].range.start..row[row.len() - 1].range.end
}

impl Arranger {
    /// Improves each row once, and says whether any piece moved.
    fn round(&mut self, rows: &mut [Row]) -> bool {
        sort::by_key(rows, |row| (span_of(row).end, span_of(row).len()));
        self.origins = (0..self.judge.text.len()).collect();
        let mut has_moved = false;
        for mut row in rows.iter().cloned() {
            // The ends of operations ascend, so this start does too.
            let Range { start, end } = span_of(&row);
            self.judge.look_at(start.min(end.saturating_sub(LONGEST_OPERATION))..end + self.lookahead);
            for _ in 0..MOST_SWEEPS {
                let improves = self.improve(&mut row);
                has_moved |= improves;
                if !improves || row.len() == 2 {
                    break;
                }
            }
        }
        let mut offsets = vec![0; self.origins.len()];
        self.origins.iter().enumerate().for_each(|(offset, &origin)| offsets[origin] = offset);
        for row in rows {
            for Piece { range, .. } in row.iter_mut() {
                let start = offsets[range.clone()].iter().copied().min().unwrap_or_default();
                *range = start..start + range.len();
            }
            sort::by_key(row, |piece| piece.range.start);
        }
        has_moved && !self.judge.is_spent()
    }

    /// Tries each piece in the other places, and says whether any moved.
    fn improve(&mut self, row: &mut Row) -> bool {
        let mut has_moved = false;
        for from in 0..row.len() {
            // Moving back by one is the move that the piece before it had.
            let places = from.saturating_sub(REACH)..row.len().min(from + REACH + 1);
            for to in places.filter(|&to| to != from && to + 1 != from) {
                has_moved |= !self.judge.is_spent() && self.try_move(&mut row[from.min(to)..=from.max(to)], from < to);
            }
        }
        has_moved
    }

    /// Moves the first of `pieces` behind the last, or the last before the first, if the text then is smaller.
    fn try_move(&mut self, pieces: &mut [Piece], is_forwards: bool) -> bool {
        let (first, last) = (&pieces[0], &pieces[pieces.len() - 1]);
        if pieces.iter().any(|it| if is_forwards { it.follows(first) } else { last.follows(it) }) {
            return false;
        }
        let mirrored = |byte: u8| match byte {
            b'<' => b'>',
            b'>' => b'<',
            other => other,
        };
        let (turn, span) = (if is_forwards { 1 } else { pieces.len() - 1 }, span_of(pieces));
        let mut other = rotated(&self.judge.text, pieces, turn, mirrored);
        let has_moved = keeps_tokens_apart(&self.judge.text, span.start, other[0])
            && self.judge.keeps(|text| text[span.clone()].swap_with_slice(&mut other));
        if has_moved {
            let origins = rotated(&self.origins, pieces, turn, |origin| origin);
            self.origins[span].copy_from_slice(&origins);
            rotate(pieces, turn);
        }
        has_moved
    }
}

/// What `items` has for the bytes of `pieces`, starting with piece number `turn`. What is between them stays there.
fn rotated<T: Copy>(items: &[T], pieces: &[Piece], turn: usize, between: impl Fn(T) -> T) -> Vec<T> {
    let mut rotated = Vec::with_capacity(span_of(pieces).len());
    for (index, piece) in pieces[turn..].iter().chain(&pieces[..turn]).enumerate() {
        if index > 0 {
            rotated.extend(items[pieces[index - 1].range.end..pieces[index].range.start].iter().map(|&it| between(it)));
        }
        rotated.extend_from_slice(&items[piece.range.clone()]);
    }
    rotated
}

/// Gives the `pieces` the order and the places that they have in the [`rotated`] text.
fn rotate(pieces: &mut [Piece], turn: usize) {
    let gaps: Vec<usize> = pieces.windows(2).map(|pair| pair[1].range.start - pair[0].range.end).collect();
    let mut start = pieces[0].range.start;
    pieces.rotate_left(turn);
    for (Piece { range, .. }, gap) in pieces.iter_mut().zip(gaps.into_iter().chain([0])) {
        *range = start..start + range.len();
        start = range.end + gap;
    }
}

/// Whether a token that starts with `first` needs a space at `offset` just if the one there does.
fn keeps_tokens_apart(text: &[u8], offset: usize, first: u8) -> bool {
    let before = text[..offset].iter().rfind(|&&byte| byte != b' ');
    before.is_none_or(|&before| tokens_join(before, first) == tokens_join(before, text[offset]))
}
