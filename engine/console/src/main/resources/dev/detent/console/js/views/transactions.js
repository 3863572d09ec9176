import { h } from '../core/dom.js';
import { counted, duration, words } from '../core/format.js';
import { text } from '../core/text.js';
import { commandButton } from '../ui/command-button.js';
import { listing } from '../ui/listing.js';
import { badge, empty, heading } from '../ui/parts.js';
import { actionColumn, numberColumn, textColumn } from '../ui/table.js';

const CAUTION = 'Decide it only if its transaction manager will not come back, and as its other resources were decided.';

export const transactions = () => [
  heading('Transactions', { about: 'XA branches. One that is in doubt has been prepared, and waits for its transaction manager.' }),
  listing({
    route: 'transactions',
    noun: 'transactions',
    order: '-AGE',
    key: (row) => row.XID,
    nothing: () => empty('doubt', 'Nothing is in doubt', 'No XA branch is open, prepared or waiting to be forgotten.'),
    columns: [
      textColumn('XID', 'XID', 'name mono'),
      { title: 'State', sort: 'STATE', cell: ({ STATE }) => (STATE === 'PREPARED' ? badge('In doubt', 'warn') : badge(words(STATE))) },
      textColumn('Started by', 'ORIGIN', 'name'),
      numberColumn('Age', 'AGE', duration),
      numberColumn('Sent', 'SENT'),
      numberColumn('Received', 'RECEIVED'),
      actionColumn(decisions),
    ],
  }),
];

function decisions({ XID, STATE, SENT, RECEIVED }) {
  const decision = (label, verb, effect, done) => commandButton(label, {
    title: `${label} this branch?`,
    effect: [h('code', text(XID)), h('br'), h('br'), effect],
    done,
    danger: true,
    run: [verb, 'BRANCH', XID],
  });
  const [sent, received] = [counted(SENT, 'sent message'), counted(RECEIVED, 'received message')];
  if (STATE === 'PREPARED') {
    return [
      decision('Commit', 'COMMIT', `This delivers ${sent}, and removes ${received}. ${CAUTION}`, 'Committed the branch.'),
      decision('Roll back', 'ROLLBACK', `This discards ${sent}, and puts back ${received}. ${CAUTION}`, 'Rolled the branch back.'),
    ];
  }
  return STATE.startsWith('HEURISTIC')
    && decision('Forget', 'FORGET', 'A transaction manager that comes back will not learn how it was decided.', 'Forgot the branch.');
}
