// Keeps asking for what is on show, but not in a hidden tab or during a pause.
import { onLeaving } from './view.js';

const BEAT_MILLIS = 2000;
const LONGEST_REST_MILLIS = 10_000;

const polls = new Set();
let paused = false;

/** Loads at once and then `every` so many milliseconds, or if that is null only on demand. */
export class Poll {
  #job;
  #timer;
  #turn = 0;

  constructor({ load, show, fail, every = BEAT_MILLIS }) {
    this.#job = { load, show, fail, every };
    polls.add(this);
    this.now();
  }

  /** An answer that is still on its way is dropped, since it may be to an older question. */
  async now() {
    const { load, show, fail, every } = this.#job;
    const turn = ++this.#turn;
    const began = performance.now();
    clearTimeout(this.#timer);
    const [outcome] = await Promise.allSettled([load()]);
    if (turn !== this.#turn) {
      return;
    }
    // Each refusal goes into the audit log, so one is not asked for again and again.
    if (every && outcome.reason?.code !== 'NOT_AUTHORISED') {
      // An engine that is slow to answer is asked less often.
      const rest = Math.max(every, Math.min(LONGEST_REST_MILLIS, 5 * (performance.now() - began)));
      this.#timer = setTimeout(() => this.resume(), rest);
    }
    if (outcome.status === 'fulfilled') {
      show(outcome.value);
    } else {
      fail(outcome.reason);
    }
  }

  resume() {
    if (this.#job.every && !paused && !document.hidden) {
      this.now();
    }
  }

  stop() {
    this.#turn++;
    clearTimeout(this.#timer);
    polls.delete(this);
  }

  stopWithView() {
    onLeaving(() => this.stop());
    return this;
  }
}

export const refreshAll = () => polls.forEach((poll) => poll.now());
export const isPaused = () => paused;

const resumeAll = () => polls.forEach((poll) => poll.resume());

export function togglePause() {
  paused = !paused;
  resumeAll();
}

document.addEventListener('visibilitychange', resumeAll);
