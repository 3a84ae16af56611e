//! Spellings that are no shorter, and may compress better.

use glsl_opt_ir::sort;

use crate::estimate::Estimator;
use crate::judge::Judge;
use crate::sheet::{Sheet, Shift};

/// The most time that each search takes, in readings of the whole text.
const READINGS: usize = 48;

/// What a raw byte is worth after compression.
const RAW_BYTE: u64 = Estimator::BYTE / 8;

/// `float a,b;` becomes `float a;float b;` in a struct or block, where `;float ` has stood before such names.
pub fn repeat_types(sheet: &mut Sheet, wanted_length: usize) {
    let (text, mut estimator) = (&sheet.text, Estimator::for_shader(sheet.text.len()));
    let spelled = |split: &[usize]| {
        let (mut spelled, mut copied) = (String::new(), 0);
        for joint in split.iter().map(|&index| &sheet.joints[index]) {
            spelled.extend([&text[copied..joint.comma], ";", &text[joint.head.clone()], " "]);
            copied = joint.comma + 1;
        }
        spelled + &text[copied..]
    };
    let growth = |index: usize| sheet.joints[index].head.len() + 1;
    let (mut split, mut room, mut smallest) = (Vec::new(), wanted_length.saturating_sub(text.len()), None);
    for index in 0..sheet.joints.len().min(READINGS) {
        let Some(left) = room.checked_sub(growth(index)) else { continue };
        let before = *smallest.get_or_insert_with(|| estimator.size_with(text.as_bytes()));
        split.push(index);
        let size = estimator.size_with(spelled(&split).as_bytes());
        if size + growth(index) as u64 * RAW_BYTE <= before {
            (smallest, room) = (Some(size), left);
        } else {
            split.pop();
        }
    }
    let shift = |&index: &usize| Shift { from: sheet.joints[index].comma + 1, by: growth(index) as isize };
    let shifts = split.iter().map(shift).collect();
    sheet.text = spelled(&split);
    sheet.follow(shifts);
}

/// Gives all swizzles of the same components the letters that suit them, as in `.r`, `.t` and `.ba`.
pub fn swizzles(sheet: &mut Sheet) {
    let mut judge = Judge::new(std::mem::take(&mut sheet.text), READINGS);
    sort::by(&mut sheet.swizzles, |a, b| a.0.lanes().cmp(b.0.lanes()));
    for alike in sheet.swizzles.chunk_by(|a, b| a.0 == b.0) {
        let (lanes, first) = (alike[0].0.lanes(), alike[0].1);
        for letters in [b"rgba", b"stpq", b"xyzw"] {
            let difference = |at: usize| judge.text[first + at] ^ letters[usize::from(lanes[at])];
            let differences: Vec<u8> = (0..lanes.len()).map(difference).collect();
            if differences[0] == 0 {
                continue;
            }
            judge.look_at(0..judge.text.len());
            judge.keeps(|text| {
                for &(_, offset) in alike {
                    text[offset..].iter_mut().zip(&differences).for_each(|(byte, difference)| *byte ^= difference);
                }
            });
        }
    }
    sheet.text = judge.into_text();
}
