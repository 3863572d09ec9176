// The engine keeps no history, so the page remembers the figures that it has seen.

const KEPT_SECONDS = 15 * 60;
const KEPT_QUEUES = 500;
const SHORTEST_STEP_MILLIS = 900;
const LONGEST_STEP_MILLIS = 15_000;
const WAYS_OUT = ['ACKNOWLEDGED', 'EXPIRED', 'DEADLETTERED', 'MOVED', 'CLEARED'];

/** The keys that a listing must add up for a sample of all queues. */
export const SUMMED = ['CURDEPTH', 'ENQUEUED', ...WAYS_OUT].join();

/** The name under which the sums are kept. No queue can have it. */
export const ALL_QUEUES = '*';

const histories = new Map();

/** Notes a row of a queue's status, and returns the samples so far: each a time (s), depth, age and two rates. */
export function record(name, row, at) {
  const samples = histories.get(name) ?? [];
  histories.delete(name);
  histories.set(name, samples);
  if (histories.size > KEPT_QUEUES) {
    histories.delete(histories.keys().next().value);
  }

  const last = samples.at(-1);
  const next = {
    time: Date.now() / 1000,
    at,
    depth: row.CURDEPTH,
    age: row.MSGAGE ?? 0,
    arrived: row.ENQUEUED,
    left: WAYS_OUT.reduce((sum, key) => sum + row[key], 0),
  };
  const step = at - last?.at;
  if (Math.abs(step) < SHORTEST_STEP_MILLIS) {
    Object.assign(last, { depth: next.depth, age: next.age });
    return samples;
  }
  if (last && (step < 0 || step > LONGEST_STEP_MILLIS || next.time <= last.time)) {
    // Nobody looked, or the engine or the clock is another: the lines break off.
    samples.length = samples.findLastIndex((sample) => sample.time < next.time - 0.1) + 1;
    samples.push({ time: next.time - 0.1 });
  } else if (last && next.arrived >= last.arrived && next.left >= last.left) {
    next.rateIn = (next.arrived - last.arrived) * 1000 / step;
    next.rateOut = (next.left - last.left) * 1000 / step;
  }
  samples.push(next);
  samples.splice(0, samples.findIndex((sample) => sample.time > next.time - KEPT_SECONDS));
  return samples;
}

export const forgetHistory = () => histories.clear();
