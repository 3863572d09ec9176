import { address } from '../core/address.js';
import { get } from '../core/api.js';
import { h } from '../core/dom.js';
import { count, counted, duration, instant } from '../core/format.js';
import { ALL_QUEUES, record, SUMMED } from '../core/history.js';
import { live } from '../ui/live.js';
import { empty, figures, heading, panel } from '../ui/parts.js';
import { table } from '../ui/table.js';
import { activity, perSecond } from './activity.js';
import { findings } from './findings.js';
import { QUEUE_COLUMNS, withHistory } from './queues.js';

const DEEPEST = 6;

export function overview() {
  const charts = activity();

  function render({ engine, deadLetters, totals, at }) {
    const samples = record(ALL_QUEUES, totals, at);
    charts.show(samples);
    return summary(engine, deadLetters, samples);
  }

  return [
    heading('Overview'),
    findings(),
    live(readEngine, render, { framed: true, onFailure: charts.fade }),
    charts,
    panel('Deepest queues',
      live(() => get('queues', { sort: '-CURDEPTH', system: false, limit: DEEPEST }), deepest),
      h('a', { href: address('queues') }, 'All queues')),
  ];
}

async function readEngine() {
  const [{ engine }, { rows: [oldest], sums, at }] = await Promise.all([
    get('engine'),
    get('queues', { sort: '-MSGAGE', limit: 1, sum: SUMMED }),
  ]);
  const { rows: [deadLetters] } = await get('queues', { name: engine.DEADQ || 'SYSTEM.DEAD.LETTER.QUEUE' });
  return { engine, deadLetters, totals: { ...sums, MSGAGE: oldest?.MSGAGE }, at };
}

function summary(engine, deadLetters, samples) {
  const { depth, rateIn, rateOut } = samples.at(-1);
  const to = (view, label, parameters) => h('a', { href: address(view, parameters) }, label);
  return figures(
    ['Queued', count(depth), to('queues', counted(engine.QUEUES, 'queue'))],
    ['In', perSecond(rateIn), 'to all queues'],
    ['Out', perSecond(rateOut), 'from all queues'],
    ['Dead letters', deadLetters ? count(deadLetters.CURDEPTH) : '–', deadLetters && to('queue', 'Browse', { name: deadLetters.QUEUE }), deadLetters?.CURDEPTH ? 'bad' : null],
    ['In doubt', count(engine.INDOUBT), to('transactions', 'Transactions'), engine.INDOUBT ? 'warn' : null],
    ['Connections', count(engine.CONNECTIONS), to('consumers', 'Consumers')],
    ['Uptime', duration(engine.UPTIME), `since ${instant(Date.now() - 1000 * engine.UPTIME).slice(0, 10)}`]);
}

function deepest({ rows, at }) {
  if (!rows.length) {
    return empty('queue', 'No queues yet', 'A queue appears when it is defined or first used.');
  }
  return table('Deepest queues', QUEUE_COLUMNS, rows.map((row) => withHistory(row, at)), { key: (row) => row.QUEUE });
}
