// The worker that compiles and draws, since either can take seconds.

import { answerWith } from '../answer.ts';
import type { Remark } from '../dom.ts';
import { type Draw, Painter, Refusal } from './painter.ts';
import type { Job } from './program.ts';
import type { Moment } from './uniforms.ts';
import { compare } from './verdict.ts';

/** With a job, its shaders are loaded and compared. Without one, those of the last job are drawn again. */
export interface Order {
  job?: Job;
  moment: Moment;
}

/** Without pictures, the remark says why. */
export interface Drawing {
  pictures?: ImageData[];
  remark?: Remark;
}

/** A slow shader is drawn smaller, so that it leaves the machine to the user. */
const WIDTHS = [64, 128, 240, 480];
const FULL_WIDTH = 480;
const FRAME_MS = 150;

/** The verdict comes from the same moments every time, so it does not change while the pictures move. */
const COMPARED_SECONDS = [1, 7.3];

class OutputRefusal extends Error {}

class Pair {
  readonly #painter: Painter;
  readonly #draws: [Draw, Draw];
  #width = 0;

  constructor(painter: Painter, draws: [Draw, Draw]) {
    this.#painter = painter;
    this.#draws = draws;
  }

  draw(moment: Moment): [Uint8Array, Uint8Array] {
    const scene = { ...moment, width: this.#width, height: heightFor(this.#width) };
    return [this.#draws[0](scene), this.#draws[1](scene)];
  }

  /** Takes the greatest width at which a frame should be quick. */
  fit(moment: Moment): void {
    const isQuick = () => {
      const start = performance.now();
      this.draw(moment);
      // The next width has four times the pixels.
      return 4 * (performance.now() - start) < FRAME_MS;
    };
    for (const width of WIDTHS) {
      this.#width = width;
      // One slow frame may be the driver's compiler, or other work on the machine.
      if (width < FULL_WIDTH && !isQuick() && !isQuick()) return;
    }
  }

  pictures(moment: Moment): ImageData[] {
    return this.draw(moment).map((pixels) => {
      const picture = new ImageData(this.#width, heightFor(this.#width));
      const row = 4 * picture.width;
      for (let at = 0; at < pixels.length; at += row) {
        picture.data.set(pixels.subarray(at, at + row), pixels.length - row - at);
      }
      for (let alpha = 3; alpha < pixels.length; alpha += 4) picture.data[alpha] = 255;
      return picture;
    });
  }

  release(): void {
    this.#painter.release();
  }
}

function heightFor(width: number): number {
  return (width * 9) / 16;
}

function load({ texts: [source, output], wrappers }: Job): Pair {
  let refusal: unknown;
  for (const wrapper of wrappers) {
    const painter = new Painter(wrapper.isWebGl2, FULL_WIDTH, heightFor(FULL_WIDTH));
    let before: Draw | undefined;
    try {
      before = painter.load(wrapper, source);
      return new Pair(painter, [before, painter.load(wrapper, output)]);
    } catch (error) {
      painter.release();
      if (!(error instanceof Refusal)) throw error;
      if (before) throw new OutputRefusal(error.message);
      refusal ??= new Error(`WebGL refuses the source: ${error.message}`);
    }
  }
  throw refusal;
}

let pair: Pair | undefined;

function fulfil({ job, moment }: Order): Drawing {
  if (!job) return pair ? { pictures: pair.pictures(moment) } : {};
  pair?.release();
  pair = undefined;
  const loaded = load(job);
  pair = loaded;
  loaded.fit(moment);
  const remark = compare(COMPARED_SECONDS.map((seconds) => loaded.draw({ seconds, mouse: [0, 0] })));
  return { pictures: loaded.pictures(moment), remark };
}

answerWith((order: Order): Drawing => {
  try {
    return fulfil(order);
  } catch (error) {
    const { message } = error as Error;
    if (!(error instanceof OutputRefusal)) return { remark: [`No pictures: ${message}`, 'neutral'] };
    if (order.job?.isForWebGl) return { remark: [`WebGL refuses the output: ${message}`, 'bad'] };
    return { remark: [`No pictures: the output is for another target, and WebGL says ${message}`, 'neutral'] };
  }
});
