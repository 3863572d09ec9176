// A chart of samples over time. Its caption gives the latest values, or those under the pointer.
import uPlot from '../../uplot/uPlot.esm.js';
import { h, patch } from '../core/dom.js';
import { timeOfDay } from '../core/format.js';
import { themeChanges } from '../core/theme.js';
import { onLeaving } from '../core/view.js';

const HEIGHT = 164;
const SHORTEST_SPAN_SECONDS = 60;

/** There are one or two `lines`, each with a `label` and the `key` of its value in a sample. The element has `show(samples)`. */
export function chart(title, lines, { format, tick, steps }) {
  const readings = lines.map((line, index) => h('span.reading', { class: index && 'brass' }));
  const area = h('div.plot', { 'aria-hidden': 'true' });
  const figure = h('figure.panel.chart', h('figcaption', h('h2', title), readings), area);

  // A canvas knows nothing of styles, so it borrows the colours of what stands around it.
  const colourOf = (index) => getComputedStyle(readings[index], '::before').borderTopColor;
  const axis = {
    font: `11px ${getComputedStyle(document.body).fontFamily}`,
    stroke: () => getComputedStyle(readings[0]).color,
    grid: { width: 1, stroke: () => getComputedStyle(figure).borderTopColor },
  };

  function caption({ data, cursor }) {
    lines.forEach(({ label }, index) => {
      const value = data[index + 1]?.at(cursor.idx ?? -1) ?? null;
      patch(readings[index], [label, ' ', h('b', value === null ? '–' : format(value))]);
    });
  }

  const plot = new uPlot({
    width: 300,
    height: HEIGHT,
    padding: [14, 6, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, points: { show: false } },
    scales: {
      x: { range: ({ data: [times] }) => (times.length ? [Math.min(times[0], times.at(-1) - SHORTEST_SPAN_SECONDS), times.at(-1)] : [null, null]) },
      y: { range: (_, least, most) => [0, Math.max(2, most * 1.15)] },
    },
    axes: [
      {
        ...axis,
        size: 28,
        gap: 3,
        space: 84,
        grid: { show: false },
        ticks: { ...axis.grid, size: 5 },
        values: ({ scales }, times) => times.map((time) => (scales.x.max - time < (scales.x.max - scales.x.min) / 14 ? '' : timeOfDay(time * 1000))),
      },
      { ...axis, size: 46, space: 30, incrs: steps, ticks: { show: false }, values: (_, values) => values.map(tick) },
    ],
    series: [{}, ...lines.map((_, index) => ({
      stroke: () => colourOf(index),
      fill: index ? null : () => `rgb(from ${colourOf(0) || 'transparent'} r g b / 0.1)`,
      dash: index ? [5, 3] : [],
      width: 1.6,
      points: { show: false },
    }))],
    hooks: { setCursor: [caption], setData: [caption] },
  }, [[], ...lines.map(() => [])], area);

  const resizes = new ResizeObserver(() => area.clientWidth && plot.setSize({ width: area.clientWidth, height: HEIGHT }));
  const redraw = () => plot.redraw(false, true);
  resizes.observe(area);
  themeChanges.addEventListener('change', redraw);
  onLeaving(() => {
    themeChanges.removeEventListener('change', redraw);
    resizes.disconnect();
    plot.destroy();
  });

  const show = (samples) => plot.setData(['time', ...lines.map(({ key }) => key)].map((key) => samples.map((sample) => sample[key] ?? null)));
  return Object.assign(figure, { show });
}
