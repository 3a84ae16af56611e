// What two sets of pictures say about the output.

import type { Remark } from '../dom.ts';

function isFlat(pixels: Uint8Array): boolean {
  return pixels.every((value, index) => index % 4 === 3 || value === pixels[index % 4]);
}

/** Each pair has the source's and the output's pixels at one moment. */
export function compare(pairs: [Uint8Array, Uint8Array][]): Remark {
  let [total, count, greatest] = [0, 0, 0];
  for (const [before, after] of pairs) {
    total += before.length;
    before.forEach((value, index) => {
      const difference = Math.abs(value - (after[index] ?? 0));
      if (difference > 0) count++;
      greatest = Math.max(greatest, difference);
    });
  }
  if (count === 0 && pairs.every(([before]) => isFlat(before))) {
    return ['Both pictures are one flat colour, which shows little', 'neutral'];
  }
  if (count === 0) return ['Every pixel is the same', 'good'];
  const share = (count / total).toLocaleString('en', { style: 'percent', maximumSignificantDigits: 2 });
  if (greatest === 1) return [`The same but for rounding: ${share} of the values are off by 1 of 255`, 'good'];
  return [`${share} of the values differ, by at most ${greatest} of 255`, 'bad'];
}
