// Shows the source and the output side by side, at the same moment.

import { byId, type Remark, say } from '../dom.ts';
import { Helper } from '../helper.ts';
import type { Drawing, Order } from './drawer.ts';
import type { Plan } from './program.ts';
import type { Moment } from './uniforms.ts';

/** After a shader that was slow to load, the next waits as long, up to this, for the typing to end. */
const LONGEST_WAIT_MS = 1500;

const sleep = (milliseconds: number) => new Promise((rested) => setTimeout(rested, milliseconds));

export class Pictures {
  readonly #canvases = [byId<HTMLCanvasElement>('before'), byId<HTMLCanvasElement>('after')];
  readonly #drawer = new Helper<Order, Drawing>('drawer.js');
  readonly #moment: Moment = { seconds: 1, mouse: [0, 0] };
  /** Counts the calls of `hold`, each of which ends the work that was begun before it. */
  #holds = 0;
  #isPaused = false;
  #loadMs = 0;

  constructor() {
    this.#pause(matchMedia('(prefers-reduced-motion)').matches);
    byId('pause').onclick = () => this.#pause(!this.#isPaused);
    byId('previews').onpointermove = (event) => this.#point(event);
  }

  /** Stops drawing, since the source is changing. */
  hold(): void {
    this.#holds++;
    say('verdict', '');
    byId('verdict').ariaBusy = 'true';
  }

  async show(plan: Plan): Promise<void> {
    const holds = ++this.#holds;
    if ('obstacle' in plan) return void this.#put({ remark: [`No pictures: ${plan.obstacle}`, 'neutral'] });
    say('verdict', 'Drawing…');
    const isCurrent = () => holds === this.#holds;
    await sleep(Math.min(this.#loadMs, LONGEST_WAIT_MS));
    if (isCurrent() && (await this.#draw({ job: plan, moment: this.#moment }, isCurrent))) await this.#play(isCurrent);
  }

  async #play(isCurrent: () => boolean): Promise<void> {
    for (let last = performance.now(); ; ) {
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      if (!isCurrent()) return;
      if (!this.#isPaused) {
        this.#moment.seconds += (now - last) / 1000;
        if (!(await this.#draw({ moment: this.#moment }, isCurrent))) return;
        // Half of the time is left to the rest of the machine.
        await sleep(performance.now() - now);
      }
      last = now;
    }
  }

  /** Returns whether new pictures are shown. */
  async #draw(order: Order, isCurrent: () => boolean): Promise<boolean> {
    const start = performance.now();
    const drawing = await this.#drawer.ask(order).catch(failed);
    if (order.job) this.#loadMs = performance.now() - start;
    return isCurrent() && this.#put(drawing);
  }

  /** Returns whether there are pictures. */
  #put({ pictures, remark }: Drawing): boolean {
    if (remark) say('verdict', ...remark);
    byId('verdict').ariaBusy = 'false';
    byId('previews').classList.remove('stale');
    byId('previews').hidden = byId('pause').hidden = !pictures;
    this.#canvases.forEach((canvas, side) => {
      const picture = pictures?.[side];
      if (!picture) return;
      if (canvas.width !== picture.width) Object.assign(canvas, { width: picture.width, height: picture.height });
      canvas.getContext('2d')?.putImageData(picture, 0, 0);
    });
    return Boolean(pictures);
  }

  #pause(isPaused: boolean): void {
    this.#isPaused = isPaused;
    byId('pause').textContent = isPaused ? 'Play' : 'Pause';
  }

  #point({ target, offsetX, offsetY }: PointerEvent): void {
    if (!(target instanceof HTMLCanvasElement)) return;
    this.#moment.mouse = [offsetX / target.clientWidth, 1 - offsetY / target.clientHeight];
  }
}

function failed({ message }: Error): Drawing {
  return { remark: [`No pictures: ${message}`, 'neutral'] satisfies Remark };
}
