import { svg } from '../core/dom.js';

const WIDTH = 96;
const HEIGHT = 22;

/** The shape of some values over time, from zero to their highest. */
export function sparkline(values) {
  const highest = Math.max(0, ...values);
  // A level line along the top would look like a limit that has been reached.
  const top = values.every((value) => value === highest) ? 2 * highest : highest;
  const points = (values.length > 1 ? values : [highest, highest]).map((value, index, all) =>
    [(index * WIDTH / (all.length - 1)).toFixed(1), (HEIGHT - 2 - (HEIGHT - 4) * value / (top || 1)).toFixed(1)]);
  const [cx, cy] = points.at(-1);
  return svg('svg.sparkline', { class: highest ? null : 'flat', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, 'aria-hidden': 'true' },
    svg('path.area', { d: `M0,${HEIGHT - 2}L${points.join('L')}V${HEIGHT - 2}z` }),
    svg('path.line', { d: `M${points.join('L')}` }),
    svg('circle', { cx, cy, r: 1.8 }));
}
