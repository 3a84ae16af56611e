import { create } from './dom.ts';
import type { Result } from './worker.ts';

export function sizeCards({ stats, gzipped }: Result): HTMLElement[] {
  const { inputBytes, outputBytes, inputCost, outputCost } = stats;
  const operations = inputCost && outputCost ? [card('Operations', inputCost.operations, outputCost.operations)] : [];
  return [card('Bytes', inputBytes, outputBytes), card('Gzipped', ...gzipped), ...operations];
}

function card(name: string, before: number, after: number): HTMLElement {
  const ratio = before === 0 ? 1 : after / before;
  return create(
    'div',
    {},
    create('small', { textContent: name }),
    create('small', { textContent: (ratio - 1).toLocaleString('en', { style: 'percent', signDisplay: 'exceptZero' }) }),
    create('strong', { textContent: `${before.toLocaleString('en')} → ${after.toLocaleString('en')}` }),
    create('progress', { value: ratio, ariaLabel: name }),
  );
}
