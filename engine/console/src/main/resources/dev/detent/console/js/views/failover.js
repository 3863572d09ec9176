import { get } from '../core/api.js';
import { h } from '../core/dom.js';
import { bytes, words } from '../core/format.js';
import { text } from '../core/text.js';
import { commandButton } from '../ui/command-button.js';
import { live } from '../ui/live.js';
import { badge, empty, heading } from '../ui/parts.js';
import { actionColumn, numberColumn, table, textColumn } from '../ui/table.js';

const TONES = { ACTIVE: 'good', STANDBY: 'info', JOINING: 'warn', DAMAGED: 'bad', ABSENT: 'bad' };

export function failover() {
  // Only a Raft group hands over on request. A standby, or a user who may not see settings, is offered nothing.
  const isRaft = get('settings', { name: 'store' }).then(({ rows }) => rows[0]?.VALUE === 'raft', () => false);
  return [
    heading('Failover', { about: 'The members that share this store. One is active, and a standby takes over if it fails.' }),
    h('section.panel', live(async () => ({ ...await get('members'), canHandOver: await isRaft }), render)),
  ];
}

function render({ rows, canHandOver }) {
  if (!rows.length) {
    return empty('failover', 'This engine stands alone', 'For failover, run several engines on one database, or as a Raft group.');
  }
  return table('Members', [
    textColumn('Member', 'MEMBER', 'name'),
    { title: 'Role', cell: ({ ROLE }) => badge(words(ROLE), TONES[ROLE]) },
    textColumn('Address', 'ADDRESS', 'mono'),
    numberColumn('Lag', 'LAG', bytes),
    actionColumn(({ MEMBER, ROLE }) => canHandOver && ROLE === 'STANDBY' && commandButton('Hand over', {
      title: ['Hand over to ', text(MEMBER), '?'],
      effect: 'Clients reconnect to that member, and their open transactions are rolled back. This engine becomes a standby.',
      done: 'The handover has begun.',
      run: ['HANDOVER', 'MEMBER', MEMBER],
    })),
  ], rows, { key: (row) => row.MEMBER });
}
