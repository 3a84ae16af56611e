//! Estimates a text's compressed size. A compressor counts whole bytes, and most changes of a name save a few bits.

mod codes;

pub use codes::log2;
use codes::{BIT, block_size, ideal_size};

/// Further back, a match of three bytes costs more than its letters.
const TOO_FAR: usize = 4096;

/// Below this length, the rounding of codes to whole bits and their table are much of what a change wins or loses.
const SHORT: usize = 3072;

/// What that rounding seldom makes up for.
const ROUNDING: u64 = 4 * BIT;

#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub likely: u64,
    /// With codes of any length.
    ideal: u64,
}

/// What a compressor can refer back to.
#[derive(Clone, Copy)]
pub struct Compressor {
    shortest_match: usize,
    longest_match: usize,
    window: usize,
    /// Whether a match costs less at the distance of the one before.
    repeats_distances: bool,
    most_candidates: usize,
    hash_bits: u32,
}

impl Compressor {
    pub const DEFLATE: Self = Self {
        shortest_match: 3,
        longest_match: 258,
        window: 1 << 15,
        repeats_distances: false,
        most_candidates: 128,
        hash_bits: 15,
    };
    /// Without its dictionary, and with one code for all letters.
    pub const BROTLI: Self = Self {
        shortest_match: 4,
        longest_match: 1 << 16,
        window: 1 << 22,
        repeats_distances: true,
        most_candidates: 256,
        hash_bits: 17,
    };

    /// Of the bytes of a shortest match.
    #[inline(always)]
    fn hash(self, bytes: &[u8]) -> usize {
        let number = u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes.get(3).copied().unwrap_or(0)]);
        (number.wrapping_mul(0x9E37_79B1) >> (32 - self.hash_bits)) as usize
    }
}

/// Holds the tables, so that many estimates allocate once. Sizes are in the units of [`log2`].
pub struct Estimator {
    compressor: Compressor,
    text: Vec<u8>,
    /// By a hash of the bytes of a shortest match: one more than the last position where they start.
    heads: Vec<u32>,
    /// By position: the same for the position before it with that hash.
    earlier: Vec<u32>,
    /// How much of `text` the tally covers.
    tallied: usize,
    is_short: bool,
    tally: Tally,
}

/// How often each code is used.
#[derive(Clone, Copy)]
struct Tally {
    symbols: [u32; 320],
    /// The last one stands for a repeated distance.
    distances: [u32; 46],
    extra_bits: u32,
    last_distance: usize,
}

const NOTHING: Tally = Tally { symbols: [0; 320], distances: [0; 46], extra_bits: 0, last_distance: 0 };

#[derive(Clone, Copy, Default)]
struct Match {
    length: usize,
    distance: usize,
}

impl Estimator {
    /// The size of one byte.
    pub const BYTE: u64 = 8 * BIT;

    pub fn new(compressor: Compressor) -> Self {
        let heads = vec![0; 1 << compressor.hash_bits];
        Estimator {
            compressor,
            text: Vec::new(),
            heads,
            earlier: Vec::new(),
            tallied: 0,
            is_short: false,
            tally: NOTHING,
        }
    }

    /// For deflate on one shader of about this length.
    pub fn for_shader(length: usize) -> Self {
        let is_short = length < SHORT;
        let hash_bits = if is_short { 12 } else { 13 };
        Estimator { is_short, ..Self::new(Compressor { most_candidates: 32, hash_bits, ..Compressor::DEFLATE }) }
    }

    /// The size of all that was pushed, unless it is clearly above that of its `rival`.
    fn size(&self, rival: Option<Size>) -> Option<Size> {
        let Tally { symbols, distances, extra_bits, .. } = &self.tally;
        let extra = u64::from(*extra_bits) * BIT;
        let ideal = extra + ideal_size(symbols) + ideal_size(distances);
        // The real codes tell what a rare letter costs, and the ideal ones show a search the way across their plateaus.
        let likely = || if self.is_short { (ideal + extra + block_size(symbols, distances)) / 2 } else { ideal };
        rival.is_none_or(|rival| ideal < rival.ideal + ROUNDING).then(|| Size { likely: likely(), ideal })
    }

    /// What the size would be after pushing `text`. It takes time for that text alone.
    pub fn size_with(&mut self, text: &[u8]) -> u64 {
        self.size_beside(text, None).map_or(u64::MAX, |size| size.likely)
    }

    /// The same, or `None` if it cannot beat the `rival`, which takes less time to say.
    pub(crate) fn size_beside(&mut self, text: &[u8], rival: Option<Size>) -> Option<Size> {
        let (length, indexed, tallied, tally) = (self.text.len(), self.earlier.len(), self.tallied, self.tally);
        // Copying the table is quicker than taking many entries back.
        let heads = (text.len() > self.heads.len() / 16).then(|| self.heads.clone());
        self.push(text);
        let size = self.size(rival);
        match heads {
            Some(heads) => self.heads = heads,
            None => (indexed..self.earlier.len()).rev().for_each(|position| {
                let bytes = &self.text[position..position + self.compressor.shortest_match];
                self.heads[self.compressor.hash(bytes)] = self.earlier[position];
            }),
        }
        self.text.truncate(length);
        self.earlier.truncate(indexed);
        (self.tallied, self.tally) = (tallied, tally);
        size
    }

    pub fn push(&mut self, text: &[u8]) {
        self.read(text, 0);
    }

    /// The same where a match may go on into what is pushed next.
    pub(crate) fn push_start(&mut self, text: &[u8]) {
        self.read(text, self.compressor.shortest_match + 1);
    }

    /// Leaves for later what ends within `margin` of the end.
    fn read(&mut self, text: &[u8], margin: usize) {
        let mut at = self.tallied;
        self.text.extend_from_slice(text);
        self.index();
        let mut found = self.longest_match(at, 0);
        while at < self.text.len() {
            // As zlib does, give a match up if a longer one starts at the next byte.
            let next = self.longest_match(at + 1, found.length);
            if at + found.length.max(next.length) + margin > self.text.len() {
                break;
            }
            if found.length == 0 || next.length > 0 {
                self.tally.symbols[usize::from(self.text[at])] += 1;
                (at, found) = (at + 1, next);
                continue;
            }
            self.count(found);
            at += found.length;
            found = self.longest_match(at, 0);
        }
        self.tallied = at;
    }

    fn index(&mut self) {
        let (compressor, heads, first) = (self.compressor, &mut self.heads[..], self.earlier.len());
        let starts = self.text[first..].windows(compressor.shortest_match).zip(first as u32 + 1..);
        self.earlier.extend(starts.map(|(bytes, next)| std::mem::replace(&mut heads[compressor.hash(bytes)], next)));
    }

    fn count(&mut self, found: Match) {
        let tally = &mut self.tally;
        let is_repeat = self.compressor.repeats_distances && found.distance == tally.last_distance;
        let distance = if is_repeat { (tally.distances.len() - 1, 0) } else { code(found.distance - 1, 1) };
        let length = code(found.length - 3, 2);
        tally.symbols[257 + length.0] += 1;
        tally.distances[distance.0] += 1;
        tally.extra_bits += length.1 + distance.1;
        tally.last_distance = found.distance;
    }

    /// An empty match, unless one is longer than `known`.
    #[inline(always)]
    fn longest_match(&self, at: usize, known: usize) -> Match {
        let (Some(&first), text, compressor) = (self.earlier.get(at), &self.text, &self.compressor) else {
            return Match::default();
        };
        let wanted = &text[at..text.len().min(at + compressor.longest_match)];
        let length_from = |start: usize| common_length(wanted, &text[start..]);
        let (mut best, mut to_beat) = (Match::default(), known.max(compressor.shortest_match - 1));
        if compressor.repeats_distances && self.tally.last_distance > 0 {
            let distance = self.tally.last_distance;
            let length = length_from(at - distance);
            if length > known.max(2) {
                // Another distance costs about two bytes more.
                (best, to_beat) = (Match { length, distance }, length + 2);
            }
        }
        let mut candidate = first as usize;
        for _ in 0..compressor.most_candidates {
            if candidate == 0 || at - candidate >= compressor.window || to_beat >= wanted.len() {
                break;
            }
            let start = candidate - 1;
            if text[start + to_beat] == wanted[to_beat] {
                let length = length_from(start);
                if length > to_beat && (length > 3 || at - start <= TOO_FAR) {
                    (best, to_beat) = (Match { length, distance: at - start }, length);
                }
            }
            candidate = self.earlier[start] as usize;
        }
        best
    }
}

#[inline(always)]
fn common_length(a: &[u8], b: &[u8]) -> usize {
    let differing = a.first_chunk().zip(b.first_chunk()).map(|(&a, &b)| u64::from_le_bytes(a) ^ u64::from_le_bytes(b));
    match differing {
        Some(bits @ 1..) => bits.trailing_zeros() as usize / 8,
        _ => a.iter().zip(b).take_while(|(a, b)| a == b).count(),
    }
}

/// The symbol of a length or distance, which keeps `leading` bits after the first, and how many bits follow it.
fn code(value: usize, leading: u32) -> (usize, u32) {
    let extra = value.max(1).ilog2().saturating_sub(leading);
    (((extra as usize) << leading) + (value >> extra), extra)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deflated(text: &str) -> u64 {
        let mut estimator = Estimator::for_shader(text.len());
        estimator.push(text.as_bytes());
        let Tally { symbols, distances, extra_bits, .. } = &estimator.tally;
        (3 + u64::from(*extra_bits) + block_size(symbols, distances) / BIT).div_ceil(8)
    }

    /// The sizes are those of zlib 1.2.13 at level 9, which takes the fixed codes for the first text.
    #[test]
    fn a_block_is_as_large_as_with_zlib() {
        assert_eq!(deflated("void main(){gl_FragColor=vec4(1);}"), 36);
        let line = |at: usize| {
            let (factor, lane) = (at * at % 23, ["x", "y"][at % 2]);
            format!("float v{at}=sin(time*{factor}.5+uv.{lane})/{}.;color+=v{at}*tint;", at + 3)
        };
        assert_eq!(deflated(&(0..12).map(line).collect::<String>()), 164);
    }
}
