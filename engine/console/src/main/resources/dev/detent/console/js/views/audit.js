import { get } from '../core/api.js';
import { h } from '../core/dom.js';
import { count, words } from '../core/format.js';
import { text } from '../core/text.js';
import { badge, heading } from '../ui/parts.js';
import { shortList } from '../ui/short-list.js';
import { instantColumn, textColumn, textOrNone } from '../ui/table.js';

const LATEST = 200;
const TONES = { done: 'good', failed: 'warn', refused: 'bad' };

const ofKind = (wanted) => ({ kind }) => kind === wanted;

const deed = ({ kind, what, reason }) => [
  kind === 'view' && [badge('Viewed', 'info'), ' '],
  h('span.mono', textOrNone(what)),
  reason && h('small', text(reason)),
];

export const audit = () => [
  heading('Audit log', { about: `The latest ${LATEST} changes, refusals and views of bodies. The engine’s files have the rest.` }),
  shortList({
    noun: 'entries',
    load: async () => (await get('audit', { limit: LATEST })).entries,
    every: 5000,
    key: ({ time, what }) => time + what,
    kinds: { All: () => true, Changes: ofKind('change'), Refusals: ofKind('refusal'), Views: ofKind('view') },
    columns: [
      instantColumn('Time', 'time'),
      textColumn('Who', 'who'),
      { title: 'What', style: 'prose', cell: deed },
      { title: 'Outcome', cell: (entry) => [badge(words(entry.outcome.toUpperCase()), TONES[entry.outcome]), entry.count > 1 && ` × ${count(entry.count)}`] },
      textColumn('Through', 'via'),
      textColumn('From', 'from', 'mono'),
    ],
  }),
];
