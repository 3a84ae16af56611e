// Draws the source and the output side by side, at the same moment, and compares their pixels.

import { byId, type Mood, say } from './dom.ts';
import { type Moment, Painter } from './painter.ts';
import { complete, isDrawable } from './program.ts';

const COMPARE_EVERY_MS = 500;

export class Preview {
  readonly #before = new Painter(byId('before'));
  readonly #after = new Painter(byId('after'));
  readonly #moment: Moment = { seconds: 1, mouse: [0, 0] };
  #isLoaded = false;
  #isPaused = false;
  #drawnAt = performance.now();
  #comparedAt = 0;

  constructor() {
    this.#pause(matchMedia('(prefers-reduced-motion)').matches);
    byId('pause').onclick = () => this.#pause(!this.#isPaused);
    byId('previews').onpointermove = (event) => this.#point(event);
    requestAnimationFrame((now) => this.#tick(now));
  }

  show(source: string, optimized: string, defines: Record<string, string>): void {
    const problem = isDrawable(source)
      ? (load(this.#before, source, defines, ['No preview, since WebGL refuses the source', 'neutral']) ??
        load(this.#after, optimized, defines, ['WebGL refuses the output', 'bad']))
      : (['Only a fragment shader with an entry point has a preview', 'neutral'] satisfies Remark);
    this.#isLoaded = !problem;
    if (problem) {
      this.#before.clear();
      this.#after.clear();
      say('verdict', ...problem);
    } else {
      this.#draw();
      this.#compare();
    }
  }

  #pause(isPaused: boolean): void {
    this.#isPaused = isPaused;
    byId('pause').textContent = isPaused ? 'Play' : 'Pause';
  }

  #point({ target, offsetX, offsetY }: PointerEvent): void {
    if (!(target instanceof HTMLCanvasElement)) return;
    const scale = target.width / target.clientWidth;
    this.#moment.mouse = [offsetX * scale, target.height - offsetY * scale];
  }

  #tick(now: number): void {
    if (this.#isLoaded && !this.#isPaused) {
      this.#moment.seconds += (now - this.#drawnAt) / 1000;
      this.#draw();
      if (now - this.#comparedAt > COMPARE_EVERY_MS) this.#compare();
    }
    this.#drawnAt = now;
    requestAnimationFrame((next) => this.#tick(next));
  }

  #draw(): void {
    this.#before.draw(this.#moment);
    this.#after.draw(this.#moment);
  }

  #compare(): void {
    this.#comparedAt = performance.now();
    say('verdict', ...compare(this.#before.pixels(), this.#after.pixels()));
  }
}

type Remark = [text: string, mood: Mood];

function load(painter: Painter, shader: string, defines: Record<string, string>, [lead, mood]: Remark) {
  try {
    return void painter.load(complete(shader, defines));
  } catch (error) {
    return [`${lead}: ${(error as Error).message}`, mood] satisfies Remark;
  }
}

function compare(before: Uint8ClampedArray, after: Uint8ClampedArray): Remark {
  let [count, greatest] = [0, 0];
  for (let index = 0; index < before.length; index++) {
    const difference = Math.abs((before[index] ?? 0) - (after[index] ?? 0));
    if (difference > 0) count++;
    greatest = Math.max(greatest, difference);
  }
  if (count === 0) return ['Every pixel is the same', 'good'];
  const share = (count / before.length).toLocaleString('en', { style: 'percent', maximumSignificantDigits: 2 });
  return [`${share} of the values differ, by at most ${greatest} of 255`, greatest > 1 ? 'bad' : 'neutral'];
}
