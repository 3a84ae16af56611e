//! A draft with its names filled in, on which `-Oz` tries small changes.

use glsl_opt_ir::{IdMap, Swizzle};

use crate::draft::{Draft, Entity, Event, Joint, Piece, Row};
use crate::names::Names;

pub struct Sheet {
    pub text: String,
    /// Where the name of each entity stands.
    pub places: IdMap<Entity, Vec<usize>>,
    pub rows: Vec<Row>,
    pub joints: Vec<Joint>,
    pub swizzles: Vec<(Swizzle, usize)>,
}

/// From the offset `from` on, the text has moved by `by` more bytes.
pub struct Shift {
    pub from: usize,
    pub by: isize,
}

impl Sheet {
    pub fn new(draft: &Draft, names: &Names) -> Self {
        let (rows, joints, swizzles) = (draft.rows.clone(), draft.joints.clone(), draft.swizzles.clone());
        let mut sheet = Sheet { text: draft.fill(names), places: IdMap::default(), rows, joints, swizzles };
        let mut shifts = Vec::new();
        for event in &draft.events {
            if let Event::Mention { entity, offset, .. } = *event {
                sheet.places[entity].push(offset as usize);
                shifts.push(Shift { from: offset as usize + 1, by: names.of(entity).len() as isize - 1 });
            }
        }
        sheet.follow(shifts);
        sheet
    }

    /// Moves all offsets as the text has moved. The `shifts` ascend.
    pub fn follow(&mut self, mut shifts: Vec<Shift>) {
        (1..shifts.len()).for_each(|index| shifts[index].by += shifts[index - 1].by);
        let ends = self.rows.iter_mut().flatten().flat_map(|Piece { range, .. }| [&mut range.start, &mut range.end]);
        let joints = self.joints.iter_mut().flat_map(|Joint { comma, head }| [comma, &mut head.start, &mut head.end]);
        let swizzles = self.swizzles.iter_mut().map(|(_, offset)| offset);
        for offset in self.places.values_mut().flatten().chain(ends).chain(joints).chain(swizzles) {
            let passed = &shifts[..shifts.partition_point(|shift| shift.from <= *offset)];
            *offset = offset.wrapping_add_signed(passed.last().map_or(0, |shift| shift.by));
        }
    }
}
