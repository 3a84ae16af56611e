//! Stable sorts for code that is not hot.
//!
//! Each use of a slice's own sort adds several kilobytes to the WebAssembly module. These share one.

use std::cmp::Ordering;

pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let order = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    arrange(order, &mut |a, b| items.swap(a, b));
}

/// `key` is called once for each item.
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    if items.len() > 1 {
        let keys: Vec<K> = items.iter().map(key).collect();
        arrange(order(keys.len(), &|a, b| keys[a].cmp(&keys[b])), &mut |a, b| items.swap(a, b));
    }
}

pub fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

/// In ascending order, each once.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    ascending(&mut items);
    items.dedup();
    items
}

/// For each place, the index of the item that belongs there.
#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

/// Goes round each cycle of `order` once.
#[inline(never)]
fn arrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        while order[place] != start && order[place] != place {
            let next = std::mem::replace(&mut order[place], place);
            swap(place, next);
            place = next;
        }
        order[place] = place;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_short_list_is_sorted_as_a_slice_sorts_it() {
        for number in 0..5_usize.pow(5) {
            let items: Vec<(usize, u32)> = (0..5).map(|at| (number / 5_usize.pow(at) % 5, at)).collect();
            let [mut expected, mut compared, mut keyed] = [(); 3].map(|()| items.clone());
            expected.sort_by_key(|item| item.0);
            super::by(&mut compared, |a, b| a.0.cmp(&b.0));
            super::by_key(&mut keyed, |item| item.0);
            assert_eq!([compared, keyed], [expected.clone(), expected]);
        }
    }
}
