// A worker that answers one question at a time, so that the page never waits for work.

/** A worker that has spent longer on a question that is out of date is replaced. */
const PATIENCE_MS = 500;

interface Asked<Question, Answer> {
  question: Question;
  resolve(answer: Answer): void;
  reject(reason: Error): void;
}

export class Helper<Question, Answer> {
  readonly #script: string;
  #worker: Worker | undefined;
  /** A worker that is still loading stays, since a new one would have to load too. */
  #hasLoaded = false;
  #running: Asked<Question, Answer> | undefined;
  #next: Asked<Question, Answer> | undefined;
  #timer: number | undefined;

  constructor(script: string) {
    this.#script = script;
  }

  /** The promise of an earlier question that is still open never settles. */
  ask(question: Question): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.#next = { question, resolve, reject };
      if (!this.#running) this.#proceed();
      else this.#hurry();
    });
  }

  #hurry(): void {
    if (this.#next && this.#hasLoaded) this.#timer ??= window.setTimeout(() => this.#replace(), PATIENCE_MS);
  }

  #proceed(): void {
    clearTimeout(this.#timer);
    [this.#running, this.#next, this.#timer] = [this.#next, undefined, undefined];
    if (!this.#running) return;
    this.#worker ??= this.#start();
    this.#worker.postMessage(this.#running.question);
  }

  #start(): Worker {
    const worker = new Worker(this.#script, { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Answer | 'loaded'>) => {
      this.#hasLoaded = true;
      if (data === 'loaded') return this.#hurry();
      if (!this.#next) this.#running?.resolve(data);
      this.#proceed();
    };
    worker.onerror = () => {
      if (!this.#next) this.#running?.reject(new Error(`${this.#script} did not load`));
      this.#replace();
    };
    return worker;
  }

  #replace(): void {
    this.#worker?.terminate();
    [this.#worker, this.#hasLoaded] = [undefined, false];
    this.#proceed();
  }
}
