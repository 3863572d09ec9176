// One queue: its figures and charts, and below them its messages, consumers or attributes.
import { address, go } from '../../core/address.js';
import { command, rowOfQueue } from '../../core/api.js';
import { h, patch } from '../../core/dom.js';
import { count, counted, duration } from '../../core/format.js';
import { record } from '../../core/history.js';
import { text } from '../../core/text.js';
import { preparing } from '../../ui/dialog.js';
import { live } from '../../ui/live.js';
import { button, figures, heading, tabs } from '../../ui/parts.js';
import { activity, perSecond } from '../activity.js';
import { consumersOf } from '../connections.js';
import { send } from '../message/send.js';
import { warnings } from '../queues.js';
import { alterDialog, attributesOf } from './attributes.js';
import { browser } from './browser.js';

const TABS = [['', 'Messages', browser], ['consumers', 'Consumers', consumersOf], ['attributes', 'Attributes', attributesOf]];

export function queue({ name = '', tab = '' }) {
  const charts = activity();
  const about = h('span.row');
  const [current, , content] = TABS.find(([key]) => key === tab) ?? TABS[0];
  const below = h('div.stack',
    tabs('This queue', ...TABS.map(([key, label]) => [label, address('queue', { name, tab: key }), key === current])),
    content(name));

  function render([{ row: status, at }, { row: definition }]) {
    const samples = record(name, status, at);
    charts.show(samples);
    below.hidden = false;
    patch(about, [definition.DESCR && text(definition.DESCR), warnings(definition)]);
    return summary(status, definition, samples);
  }

  function onFailure({ code }) {
    charts.fade();
    below.hidden = ['NOT_FOUND', 'STANDBY'].includes(code);
  }

  return [
    heading(name, {
      trail: h('a', { href: address('queues') }, 'Queues'),
      about,
      actions: [
        button('Delete queue', preparing(() => deleteDialog(name)), 'danger'),
        button('Alter', preparing(() => alterDialog(name))),
        button('Send a message', () => send({ queue: name }), 'primary'),
      ],
    }),
    live(() => Promise.all([rowOfQueue('queues', name), rowOfQueue('queue-definitions', name)]), render, { framed: true, onFailure }),
    charts,
    below,
  ];
}

function summary(status, { MAXDEPTH, QDEPTHHI }, samples) {
  const { rateIn, rateOut } = samples.at(-1);
  const bounded = typeof MAXDEPTH === 'number';
  return figures(
    ['Depth', count(status.CURDEPTH), bounded ? `of at most ${count(MAXDEPTH)}` : 'no limit', status.CURDEPTH >= MAXDEPTH * QDEPTHHI / 100 ? 'bad' : null],
    ['In', perSecond(rateIn), `${count(status.ENQUEUED)} arrived`],
    ['Out', perSecond(rateOut), `${count(status.ACKNOWLEDGED)} consumed`],
    ['Oldest', status.CURDEPTH ? duration(status.MSGAGE) : '–', `${count(status.EXPIRED)} expired`],
    ['Consumers', count(status.IPPROCS), `${count(status.HELD)} held`],
    ['Delayed', count(status.DELAYED), `${count(status.UNCOM)} uncommitted`],
    ['Dead-lettered', count(status.DEADLETTERED), 'since the start']);
}

async function deleteDialog(name) {
  const { row: { CURDEPTH } } = await rowOfQueue('queues', name);
  return {
    title: ['Delete the queue ', text(name), '?'],
    content: h('p', CURDEPTH ? `This discards its ${counted(CURDEPTH, 'message')} and any that arrive before you confirm. It cannot be undone.` : 'It has no messages.'),
    verb: 'Delete queue',
    danger: true,
    run: async () => {
      // Without PURGE, the engine refuses if a message has come since the user was told that there is none.
      await command('DELETE', 'QUEUE', name, { PURGE: CURDEPTH > 0 });
      return ['Deleted ', text(name), '.'];
    },
    after: () => go('queues'),
  };
}
