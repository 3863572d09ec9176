// The views, and where the rail lists them.
import { audit } from '../views/audit.js';
import { connections, consumers } from '../views/connections.js';
import { failover } from '../views/failover.js';
import { links } from '../views/links.js';
import { message } from '../views/message/message.js';
import { overview } from '../views/overview.js';
import { queue } from '../views/queue/queue.js';
import { definitions, queues } from '../views/queues.js';
import { settings } from '../views/settings.js';
import { subscriptions, topics } from '../views/topics.js';
import { transactions } from '../views/transactions.js';

/** A place has a `group` in the rail, or else is `under` one that has. One without a label needs parameters. */
export const PLACES = [
  { view: '', render: overview, label: 'Overview', symbol: 'overview', group: '' },
  { view: 'queues', render: queues, label: 'Queues', symbol: 'queue', group: 'Messaging' },
  { view: 'definitions', render: definitions, label: 'Queue definitions', symbol: 'queue', under: 'queues' },
  { view: 'queue', render: queue, under: 'queues' },
  { view: 'message', render: message, under: 'queues' },
  { view: 'topics', render: topics, label: 'Topics', symbol: 'topic', group: 'Messaging' },
  { view: 'subscriptions', render: subscriptions, label: 'Subscriptions', symbol: 'topic', under: 'topics' },
  { view: 'connections', render: connections, label: 'Connections', symbol: 'connection', group: 'Messaging' },
  { view: 'consumers', render: consumers, label: 'Consumers', symbol: 'connection', under: 'connections' },
  { view: 'transactions', render: transactions, label: 'Transactions', symbol: 'doubt', group: 'Messaging' },
  { view: 'failover', render: failover, label: 'Failover', symbol: 'failover', group: 'Engine' },
  { view: 'links', render: links, label: 'Links', symbol: 'link', group: 'Engine' },
  { view: 'settings', render: settings, label: 'Settings', symbol: 'settings', group: 'Engine' },
  { view: 'audit', render: audit, label: 'Audit log', symbol: 'audit', group: 'Engine' },
];
