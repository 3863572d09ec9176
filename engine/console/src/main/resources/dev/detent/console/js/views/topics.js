import { address } from '../core/address.js';
import { h } from '../core/dom.js';
import { bytes, counted } from '../core/format.js';
import { text } from '../core/text.js';
import { commandButton } from '../ui/command-button.js';
import { listing } from '../ui/listing.js';
import { badge, button, empty, heading, tabs } from '../ui/parts.js';
import { actionColumn, instantColumn, numberColumn, oldestColumn, textColumn, textOrNone } from '../ui/table.js';
import { send } from './message/send.js';

const top = (view) => [
  heading('Topics', { actions: button('Publish a message', () => send({}), 'primary') }),
  tabs('Topics', ['Topics', address('topics'), view === 'topics'], ['Subscriptions', address('subscriptions'), view === 'subscriptions']),
];

export const topics = () => [...top('topics'), listing({
  route: 'topics',
  noun: 'topics',
  order: 'TOPICSTR',
  key: (row) => row.TOPICSTR,
  nothing: () => empty('topic', 'No topics', 'A topic appears when it has a subscription or a definition.'),
  columns: [
    {
      title: 'Topic',
      sort: 'TOPICSTR',
      style: 'name',
      cell: ({ TOPICSTR, PUB, SUB }) => [
        TOPICSTR ? h('a', { href: address('subscriptions', { filter: TOPICSTR }) }, text(TOPICSTR)) : h('span.muted', 'The top of the tree'),
        PUB === 'DISABLED' && badge('Publishing disabled', 'warn'),
        SUB === 'DISABLED' && badge('Subscribing disabled', 'warn'),
      ],
    },
    textColumn('Topic object', 'ADMIN'),
    numberColumn('Subscriptions', 'SUBCOUNT'),
    numberColumn('Retained', 'RETMSGS'),
    numberColumn('Retained size', 'RETBYTES', bytes),
    actionColumn(({ TOPICSTR }) => TOPICSTR && button('Publish', () => send({ topic: TOPICSTR }))),
  ],
})];

export const subscriptions = () => [...top('subscriptions'), listing({
  route: 'subscriptions',
  noun: 'subscriptions',
  order: 'SUB',
  key: (row) => JSON.stringify([row.SUB, row.CLIENTID]),
  nothing: () => empty('topic', 'No subscriptions', 'One appears when an application subscribes to a topic.'),
  columns: [
    { ...textColumn('Subscription', 'SUB', 'name'), cell: (row) => [textOrNone(row.SUB), row.DURABLE === 'YES' && badge('Durable', 'info')] },
    textColumn('Topic', 'TOPIC', 'name'),
    textColumn('Client ID', 'CLIENTID'),
    numberColumn('Depth', 'CURDEPTH'),
    oldestColumn,
    numberColumn('Consumers', 'IPPROCS'),
    numberColumn('Arrived', 'NUMMSGS'),
    instantColumn('Last message', 'LASTMSG'),
    actionColumn(({ SUB, CLIENTID, DURABLE, CURDEPTH }) => DURABLE === 'YES' && commandButton('Delete', {
      title: ['Delete the subscription ', text(SUB), '?'],
      effect: `This discards its ${counted(CURDEPTH, 'message')} and any that have arrived since, and it gets no further publications.`,
      done: ['Deleted ', text(SUB), '.'],
      danger: true,
      run: ['DELETE', 'SUBSCRIPTION', SUB, { CLIENTID }],
    })),
  ],
})];
