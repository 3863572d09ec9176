import { address } from '../core/address.js';
import { h } from '../core/dom.js';
import { text } from '../core/text.js';
import { commandButton } from '../ui/command-button.js';
import { listing } from '../ui/listing.js';
import { empty, heading, tabs } from '../ui/parts.js';
import { actionColumn, instantColumn, numberColumn, textColumn, textOrNone } from '../ui/table.js';
import { queueLink } from './queues.js';

const top = (view) => [
  heading('Connections'),
  tabs('Connections', ['Connections', address('connections'), view === 'connections'], ['Consumers', address('consumers'), view === 'consumers']),
];

const ORIGIN = [
  textColumn('Application', 'APPLTAG', 'name'),
  { title: 'Connection', sort: 'CONN', cell: ({ CONN }) => CONN },
  textColumn('User', 'USERID'),
  textColumn('Client ID', 'CLIENTID'),
  textColumn('Address', 'CONNAME', 'mono'),
];

const STOP = actionColumn(({ CONN, APPLTAG, CONNAME }) => commandButton('Disconnect', {
  title: `Close connection ${CONN}?`,
  effect: ['The open work of ', text(APPLTAG), ' at ', text(CONNAME), ' is rolled back, and its client does not reconnect.'],
  done: `Closed connection ${CONN}.`,
  danger: true,
  run: ['STOP', 'CONNECTION', CONN],
}));

export const connections = () => [...top('connections'), listing({
  route: 'connections',
  noun: 'connections',
  order: 'APPLTAG',
  key: (row) => row.CONN,
  nothing: () => empty('connection', 'No connections', 'No application is connected to this engine.'),
  columns: [...ORIGIN, instantColumn('Connected', 'CONNECTED'), numberColumn('Sessions', 'SESSIONS'), numberColumn('Consumers', 'CONSUMERS'), STOP],
})];

const consumerListing = (first, name) => listing({
  route: 'consumers',
  noun: 'consumers',
  query: () => ({ name }),
  key: (row) => `${row.CONN} ${row.QUEUE}`,
  nothing: () => empty('connection', 'No consumers', `No application is receiving from ${name ? 'this' : 'a'} queue.`),
  columns: [
    ...first,
    ...ORIGIN,
    { title: 'Selector', style: 'prose', cell: ({ SELECTOR }) => h('span.mono', textOrNone(SELECTOR)) },
    numberColumn('Held', 'HELD'),
    STOP,
  ],
});

export const consumers = () => [
  ...top('consumers'),
  consumerListing([{ title: 'Queue', sort: 'QUEUE', style: 'name', cell: (row) => queueLink(row.QUEUE) }]),
];

export const consumersOf = (queue) => consumerListing([], queue);
