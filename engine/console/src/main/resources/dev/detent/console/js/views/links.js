import { h } from '../core/dom.js';
import { duration, words } from '../core/format.js';
import { text } from '../core/text.js';
import { commandButton } from '../ui/command-button.js';
import { listing } from '../ui/listing.js';
import { badge, empty, heading } from '../ui/parts.js';
import { actionColumn, numberColumn, textOrNone } from '../ui/table.js';

const TONES = { RUNNING: 'good', BINDING: 'info', PAUSED: 'warn', STOPPING: 'warn', RETRYING: 'bad' };

export const links = () => [
  heading('Links', { about: 'The channels that store and forward messages between this engine and others.' }),
  listing({
    route: 'links',
    noun: 'links',
    order: 'CHANNEL',
    key: (row) => JSON.stringify([row.CHANNEL, row.RQMNAME]),
    nothing: () => empty('link', 'No links', 'A sender appears once it is defined, and a receiver once an engine has sent to it.'),
    columns: [
      { title: 'Channel', sort: 'CHANNEL', cell: (row) => [text(row.CHANNEL), h('small', row.CHLTYPE === 'SDR' ? 'Sender' : 'Receiver')] },
      { title: 'Status', sort: 'STATUS', style: 'prose', cell: status },
      { title: 'Other engine', sort: 'RQMNAME', cell: (row) => [textOrNone(row.RQMNAME), h('small.mono', text(row.CONNAME))] },
      numberColumn('Waiting', 'XQMSGSA'),
      numberColumn('In doubt', 'CURMSGS'),
      numberColumn('Carried', 'MSGS'),
      actionColumn(controls),
    ],
  }),
];

const status = ({ STATUS, STATUSAGE, OUTOFSTEP, LASTERROR }) => [
  badge(words(STATUS), TONES[STATUS]),
  OUTOFSTEP === 'YES' && badge('Out of step', 'bad'),
  Number.isFinite(STATUSAGE) && h('span.muted', ` for ${duration(STATUSAGE)}`),
  LASTERROR && h('small', text(LASTERROR)),
];

function controls({ CHANNEL, CHLTYPE, STATUS }) {
  const control = (label, verb, effect) => commandButton(label, {
    title: [`${label} `, text(CHANNEL), '?'],
    effect,
    done: [text(CHANNEL), ` was told to ${verb.toLowerCase()}.`],
    danger: verb === 'STOP',
    run: [verb, 'CHANNEL', CHANNEL],
  });
  if (STATUS === 'STOPPED') {
    return control('Start', 'START', 'It carries messages again, also after a restart.');
  }
  return control('Stop', 'STOP', CHLTYPE === 'SDR'
    ? 'It stops once nothing is in doubt. Messages then wait on its transmission queue.'
    : 'It refuses all its senders until it is started again.');
}
