//! Estimates a text's deflated size. A compressor counts whole bytes, and most changes of a name save a few bits.

use super::log2;

const SHORTEST_MATCH: usize = 3;
const LONGEST_MATCH: usize = 258;
const WINDOW: usize = 32768;
/// Further back, a shortest match costs more than its letters.
const TOO_FAR: usize = 4096;
const MOST_CANDIDATES: usize = 48;
const HASH_BITS: u32 = 12;

/// Holds the tables, so that many estimates allocate once.
#[derive(Default)]
pub struct Estimator {
    /// By a hash of three bytes: one more than the last position where they start.
    heads: Vec<u32>,
    /// By position: the same for the position before it with that hash.
    earlier: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Match {
    length: usize,
    distance: usize,
}

impl Estimator {
    /// In the units of [`log2`].
    pub fn size(&mut self, text: &[u8]) -> u64 {
        self.index(text);
        let (mut symbols, mut distances, mut extra_bits) = ([0; 286], [0; 30], 0);
        let (mut at, mut found) = (0, Match::default());
        while at < text.len() {
            // As zlib does, give a match up if a longer one starts at the next byte.
            let next = self.longest_match(text, at + 1, found.length);
            if found.length == 0 || next.length > 0 {
                symbols[usize::from(text[at])] += 1;
                (at, found) = (at + 1, next);
                continue;
            }
            let (length, distance) = (code(found.length - SHORTEST_MATCH, 2), code(found.distance - 1, 1));
            symbols[257 + length.0] += 1;
            distances[distance.0] += 1;
            extra_bits += length.1 + distance.1;
            at += found.length;
            found = self.longest_match(text, at, 0);
        }
        u64::from(extra_bits) * u64::from(log2(2)) + coded_size(&symbols) + coded_size(&distances)
    }

    fn index(&mut self, text: &[u8]) {
        self.heads.clear();
        self.heads.resize(1 << HASH_BITS, 0);
        self.earlier.clear();
        self.earlier.extend(text.windows(SHORTEST_MATCH).zip(1..).map(|(three, position)| {
            let hash = u32::from_le_bytes([three[0], three[1], three[2], 0]).wrapping_mul(0x9E37_79B1);
            std::mem::replace(&mut self.heads[(hash >> (32 - HASH_BITS)) as usize], position)
        }));
    }

    /// An empty match, unless one is longer than `known`.
    fn longest_match(&self, text: &[u8], at: usize, known: usize) -> Match {
        let Some(&first) = self.earlier.get(at) else { return Match::default() };
        let wanted = &text[at..text.len().min(at + LONGEST_MATCH)];
        let (mut best, mut to_beat, mut candidate) = (Match::default(), known.max(SHORTEST_MATCH - 1), first as usize);
        for _ in 0..MOST_CANDIDATES {
            if candidate == 0 || at - candidate >= WINDOW || to_beat >= wanted.len() {
                break;
            }
            let start = candidate - 1;
            if text[start + to_beat] == wanted[to_beat] {
                let length = wanted.iter().zip(&text[start..]).take_while(|(a, b)| a == b).count();
                if length > to_beat && (length > SHORTEST_MATCH || at - start <= TOO_FAR) {
                    (best, to_beat) = (Match { length, distance: at - start }, length);
                }
            }
            candidate = self.earlier[start] as usize;
        }
        best
    }
}

/// The symbol of a length or distance, which keeps `leading` bits after the first, and how many bits follow it.
fn code(value: usize, leading: u32) -> (usize, u32) {
    let extra = value.max(1).ilog2().saturating_sub(leading);
    (((extra as usize) << leading) + (value >> extra), extra)
}

/// The entropy of the symbols, and their share of the table that describes their code.
fn coded_size(counts: &[u32]) -> u64 {
    let all = log2(counts.iter().sum());
    let (mut size, mut unused) = (0, 0);
    for &count in counts {
        if count == 0 {
            unused += 1;
            continue;
        }
        // Up to two unused symbols are listed, and more are skipped at once.
        let table_bits = 3 + 3 * std::mem::take(&mut unused).min(3);
        size += u64::from(count) * u64::from(all - log2(count)) + table_bits * u64::from(log2(2));
    }
    size
}
