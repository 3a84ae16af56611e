//! What it takes to write symbols of given frequencies, in 256ths of a bit.

use smallvec::SmallVec;

pub const BIT: u64 = 256;

/// In 256ths of a bit. Integers make every build agree.
pub fn log2(number: u32) -> u32 {
    let whole = number.max(1).ilog2();
    let rest = (u64::from(number) << 8 >> whole) as u32 & 255;
    // A parabola lifts the straight line between two powers of two onto the curve.
    256 * whole + rest + rest * (256 - rest) / 739
}

/// The entropy of the symbols, and their share of the table that describes their code.
pub fn ideal_size(counts: &[u32]) -> u64 {
    let all = log2(counts.iter().sum());
    let (mut size, mut unused) = (0, 0);
    for &count in counts {
        if count == 0 {
            unused += 1;
            continue;
        }
        // Up to two unused symbols are listed, and more are skipped at once.
        let table_bits = 3 + 3 * std::mem::take(&mut unused).min(3);
        size += u64::from(count) * u64::from(all - log2(count)) + table_bits * BIT;
    }
    size
}

const END_OF_BLOCK: usize = 256;
const LONGEST_CODE: u8 = 15;

/// The size of one block of deflate, with its own codes or the fixed ones (RFC 1951, 3.2.6 and 3.2.7).
pub fn block_size(symbols: &[u32], distances: &[u32]) -> u64 {
    let mut symbols: [u32; 286] = std::array::from_fn(|symbol| symbols[symbol]);
    symbols[END_OF_BLOCK] = 1;
    let fixed_length = |symbol: usize| match symbol {
        144..256 => 9,
        256..280 => 7,
        _ => 8,
    };
    let fixed = symbols.iter().enumerate().map(|(symbol, count)| count * fixed_length(symbol)).sum::<u32>();
    let fixed = fixed + 5 * distances.iter().sum::<u32>();

    // The lengths of the two codes are written in a third.
    let (mut own, mut table) = (0, [0; 19]);
    for counts in [&symbols[..], distances] {
        let (bits, lengths) = huffman(counts);
        own += bits + count_runs(&lengths, &mut table);
    }
    let (bits, _) = huffman(&table);
    let order = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
    let listed = order.iter().rposition(|&length| table[length] > 0).map_or(4, |last| 4.max(last as u32 + 1));
    u64::from(fixed.min(own + bits + 14 + 3 * listed)) * BIT
}

/// A node of a Huffman tree. Of two that weigh the same, the lower one counts as lighter.
#[derive(Clone, Copy)]
struct Node {
    weight: u32,
    height: u16,
    index: u16,
}

/// The bits of all symbols under a Huffman code, and the lengths of that up to the last symbol which occurs.
///
/// Which of two equally frequent symbols gets the longer code shows in the table, so ties fall as in zlib's heap.
fn huffman(counts: &[u32]) -> (u32, SmallVec<[u8; 512]>) {
    let used = counts.iter().zip(0..).filter(|(count, _)| **count > 0);
    let mut heap: SmallVec<[Node; 128]> = used.map(|(&weight, index)| Node { weight, height: 0, index }).collect();
    let Some(&last) = heap.last() else { return (0, SmallVec::new()) };
    (0..heap.len() / 2).rev().for_each(|at| sink(&mut heap, at));
    let (symbols, mut bits, mut joins) = (last.index + 1, 0, SmallVec::<[[u16; 2]; 128]>::new());
    while heap.len() > 1 {
        let lightest = heap.swap_remove(0);
        sink(&mut heap, 0);
        let (weight, height) = (lightest.weight + heap[0].weight, lightest.height.max(heap[0].height) + 1);
        let index = symbols + joins.len() as u16;
        joins.push([lightest.index, heap[0].index]);
        (heap[0], bits) = (Node { weight, height, index }, bits + weight);
        sink(&mut heap, 0);
    }
    let mut lengths: SmallVec<[u8; 512]> = smallvec::smallvec![0; usize::from(symbols) + joins.len()];
    for (join, children) in joins.iter().enumerate().rev() {
        let length = LONGEST_CODE.min(lengths[usize::from(symbols) + join] + 1);
        children.iter().for_each(|&child| lengths[usize::from(child)] = length);
    }
    lengths.truncate(symbols.into());
    (bits.max(last.weight), lengths)
}

/// Moves a node down until none below it is lighter.
fn sink(heap: &mut [Node], mut at: usize) {
    let rank = |node: Node| u64::from(node.weight) << 16 | u64::from(node.height);
    while 2 * at + 1 < heap.len() {
        let left = 2 * at + 1;
        let child = left + usize::from(heap.get(left + 1).is_some_and(|&right| rank(right) <= rank(heap[left])));
        if rank(heap[at]) <= rank(heap[child]) {
            break;
        }
        heap.swap(at, child);
        at = child;
    }
}

/// Counts the symbols that write `lengths` in the `table`, and gives the bits that follow them.
fn count_runs(lengths: &[u8], table: &mut [u32; 19]) -> u32 {
    let mut bits = 0;
    for run in lengths.chunk_by(|a, b| a == b) {
        let (length, mut left) = (usize::from(run[0]), run.len());
        if length > 0 {
            table[length] += 1;
            left -= 1;
        }
        while left >= 3 {
            let (symbol, extra_bits, most) = match (length, left) {
                (0, 11..) => (18, 7, 138),
                (0, _) => (17, 3, 10),
                _ => (16, 2, 6),
            };
            table[symbol] += 1;
            (bits, left) = (bits + extra_bits, left.saturating_sub(most));
        }
        table[length] += left as u32;
    }
    bits
}
