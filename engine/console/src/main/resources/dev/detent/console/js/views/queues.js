import { address } from '../core/address.js';
import { h } from '../core/dom.js';
import { rate } from '../core/format.js';
import { record } from '../core/history.js';
import { text } from '../core/text.js';
import { preparing } from '../ui/dialog.js';
import { checkbox, segments } from '../ui/fields.js';
import { icon } from '../ui/icon.js';
import { listing } from '../ui/listing.js';
import { badge, button, empty, heading, tabs } from '../ui/parts.js';
import { sparkline } from '../ui/sparkline.js';
import { figure, instantColumn, numberColumn, oldestColumn, textColumn, textOrNone } from '../ui/table.js';
import { defineDialog } from './queue/attributes.js';

const TREND_SAMPLES = 40;
const TYPES = { QLOCAL: 'Local', QALIAS: 'Alias', QMODEL: 'Model', QREMOTE: 'Remote' };

export const queueLink = (name) => h('a', { href: address('queue', { name }) }, text(name));

export const withHistory = (row, at) => ({ ...row, samples: record(row.QUEUE, row, at) });

const rateColumn = (title, key) => ({ title, style: 'number', cell: ({ samples }) => figure(samples.at(-1)[key], rate) });

export const QUEUE_COLUMNS = [
  { title: 'Queue', sort: 'QUEUE', style: 'name', cell: (row) => [queueLink(row.QUEUE), warnings(row)] },
  numberColumn('Depth', 'CURDEPTH'),
  {
    title: 'Trend',
    style: 'tight',
    cell: ({ samples }) => sparkline(samples.slice(-TREND_SAMPLES).flatMap(({ depth }) => depth ?? [])),
  },
  rateColumn('In /s', 'rateIn'),
  rateColumn('Out /s', 'rateOut'),
  oldestColumn,
  numberColumn('Consumers', 'IPPROCS'),
  numberColumn('Held', 'HELD'),
  numberColumn('Arrived', 'ENQUEUED'),
];

const top = (view) => [
  heading('Queues', { actions: button([icon('add'), 'Define a queue'], preparing(defineDialog), 'primary') }),
  tabs('Queues', ['Status', address('queues'), view === 'queues'], ['Definitions', address('definitions'), view === 'definitions']),
];

const systemSwitch = (state, change) => checkbox('Include all system queues', {
  checked: Boolean(state.system),
  onchange: ({ target }) => change({ system: target.checked ? 'true' : '' }),
});

const common = {
  noun: 'queues',
  order: 'QUEUE',
  key: (row) => row.QUEUE,
  query: (state) => ({ system: Boolean(state.system), nonzero: state.nonzero }),
  nothing: () => empty('queue', 'No queues to show', 'A queue appears when it is defined or first used.'),
};

export const queues = () => [...top('queues'), listing({
  ...common,
  route: 'queues',
  columns: QUEUE_COLUMNS,
  enrich: withHistory,
  controls: (state, change) => [
    segments('Show', [['', 'All'], ['CURDEPTH', 'With messages'], ['IPPROCS', 'With consumers']], state.nonzero ?? '', (nonzero) => change({ nonzero })),
    systemSwitch(state, change),
  ],
})];

export const definitions = () => [...top('definitions'), listing({
  ...common,
  route: 'queue-definitions',
  controls: systemSwitch,
  columns: [
    { title: 'Queue', sort: 'QUEUE', style: 'name', cell: (row) => (row.TYPE === 'QLOCAL' ? queueLink(row.QUEUE) : text(row.QUEUE)) },
    { title: 'Type', sort: 'TYPE', cell: (row) => [badge(TYPES[row.TYPE]), warnings(row)] },
    { title: 'Stands for', cell: (row) => textOrNone(row.TARGET ?? [row.RNAME, row.RQMNAME].filter(Boolean).join(' at ')) },
    textColumn('Description', 'DESCR', 'prose'),
    instantColumn('Altered', 'ALTERED'),
  ],
})];

export const warnings = (row) => [
  row.CURDEPTH >= row.MAXDEPTH && badge('Full', 'bad'),
  row.PUT === 'DISABLED' && badge('Sends disabled', 'warn'),
  row.GET === 'DISABLED' && badge('Gets disabled', 'warn'),
];
