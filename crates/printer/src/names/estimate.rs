//! Estimates a text's compressed size. A compressor counts whole bytes, and most changes of a name save a few bits.

use super::log2;

/// Further back, a match of three bytes costs more than its letters.
const TOO_FAR: usize = 4096;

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
    /// Deflate on one shader.
    pub(crate) const SMALL_DEFLATE: Self = Self {
        shortest_match: 3,
        longest_match: 258,
        window: 1 << 15,
        repeats_distances: false,
        most_candidates: 32,
        hash_bits: 13,
    };
    pub const DEFLATE: Self = Self { most_candidates: 128, hash_bits: 15, ..Self::SMALL_DEFLATE };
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
    pub fn new(compressor: Compressor) -> Self {
        let heads = vec![0; 1 << compressor.hash_bits];
        Estimator { compressor, text: Vec::new(), heads, earlier: Vec::new(), tallied: 0, tally: NOTHING }
    }

    /// The size of all that was pushed.
    fn size(&self) -> u64 {
        let Tally { symbols, distances, extra_bits, .. } = &self.tally;
        u64::from(*extra_bits) * u64::from(log2(2)) + coded_size(symbols) + coded_size(distances)
    }

    /// What the size would be after pushing `text`. It takes time for that text alone.
    pub fn size_with(&mut self, text: &[u8]) -> u64 {
        let (length, indexed, tallied, tally) = (self.text.len(), self.earlier.len(), self.tallied, self.tally);
        // Copying the table is quicker than taking many entries back.
        let heads = (text.len() > self.heads.len() / 16).then(|| self.heads.clone());
        self.push(text);
        let size = self.size();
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
