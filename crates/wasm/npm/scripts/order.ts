// gzip looks back only 32 KB, and the copies of a generic function lie all over a module.

/** The length of the runs of bytes that are compared. */
const RUN = 6;
/** A run that more functions have is in every window anyway. */
const MOST_HOLDERS = 100;
const WINDOW_BYTES = 24_000;

/** The indices of `bodies`. Each next one is that which shares most with those just before it. */
export function likeBesideLike(bodies: readonly Uint8Array[]): number[] {
  const byText = new Map<string, { holders: number[]; inWindow: number }>();
  const functions = bodies.map((body, index) => {
    const text = Buffer.from(body).toString('latin1');
    const texts = new Set(Array.from({ length: text.length - RUN + 1 }, (_, at) => text.slice(at, at + RUN)));
    const runs = Array.from(texts, (key) => {
      const run = byText.get(key) ?? { holders: [], inWindow: 0 };
      run.holders.push(index);
      byText.set(key, run);
      return run;
    });
    return { index, runs, bytes: body.length };
  });
  const shared = new Float64Array(bodies.length);
  let windowBytes = 0;
  const count = ({ runs, bytes }: (typeof functions)[number], step: 1 | -1) => {
    windowBytes += step * bytes;
    for (const run of runs.filter(({ holders }) => holders.length <= MOST_HOLDERS)) {
      const wasIn = run.inWindow > 0;
      run.inWindow += step;
      if (wasIn === run.inWindow > 0) continue;
      for (const holder of run.holders) shared[holder] = (shared[holder] ?? 0) + step / Math.sqrt(run.holders.length);
    }
  };
  const share = ({ index, bytes }: (typeof functions)[number]) => (shared[index] ?? 0) / (bytes + 20);
  const [waiting, window, order] = [new Set(functions), [] as typeof functions, [] as number[]];
  while (waiting.size > 0) {
    const next = [...waiting].reduce((best, other) => (share(other) > share(best) ? other : best));
    waiting.delete(next);
    order.push(next.index);
    window.push(next);
    count(next, 1);
    while (windowBytes > WINDOW_BYTES && window.length > 1) for (const old of window.splice(0, 1)) count(old, -1);
  }
  return order;
}
