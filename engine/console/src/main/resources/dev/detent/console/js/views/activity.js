// The three charts of a queue, or of all of them.
import { h } from '../core/dom.js';
import { compact, count, duration, rate } from '../core/format.js';
import { chart } from '../ui/chart.js';

const ROUND_NUMBERS = Array.from({ length: 10 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();
const ROUND_SECONDS = [
  1, 2, 5, 10, 20, 30,
  ...[1, 2, 5, 10, 20].map((minutes) => minutes * 60),
  ...[1, 2, 6].map((hours) => hours * 3600),
  ...ROUND_NUMBERS.map((days) => days * 86400),
];

/** An axis has room for one unit. */
const inOneUnit = (seconds) => (seconds < 100 ? `${seconds} s` : duration(seconds).replace(/ (\w)\w* (\d+).*/, '$1 $2'));

/** The element has `show(samples)`, and `fade()`, which marks the charts as stale. */
export function activity() {
  const numbers = { tick: compact, steps: ROUND_NUMBERS };
  const charts = [
    chart('Depth', [{ label: 'Messages', key: 'depth' }], { ...numbers, format: count }),
    chart('Rates', [{ label: 'In', key: 'rateIn' }, { label: 'Out', key: 'rateOut' }], { ...numbers, format: (value) => `${rate(value)}/s` }),
    chart('Oldest message', [{ label: 'Age', key: 'age' }], { format: duration, tick: inOneUnit, steps: ROUND_SECONDS }),
  ];
  const element = h('div.charts', { hidden: true }, charts);

  function show(samples) {
    element.hidden = false;
    element.classList.remove('stale');
    charts.forEach((each) => each.show(samples));
  }

  return Object.assign(element, { show, fade: () => element.classList.add('stale') });
}

/** A rate takes two samples. */
export const perSecond = (value) => (value === undefined ? '–' : [rate(value), h('small', '/s')]);
