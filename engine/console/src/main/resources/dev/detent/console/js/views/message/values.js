// Reads the forms that the API gives to a message's parts.
import { h } from '../../core/dom.js';
import { lines, text } from '../../core/text.js';
import { table } from '../../ui/table.js';

export const DEAD_LETTER_REASON = 'JMS_Detent_DeadLetterReason';

export const isDeadLetter = ({ properties = {} }) => DEAD_LETTER_REASON in properties;

/** An ID's end is where it differs from its neighbours'. */
export const shortId = (id) => `${id.slice(0, 7)}…${id.slice(-8)}`;

/** The type and the text of a property, or of an entry of a map or stream. */
export function typed(value) {
  if (value === null || typeof value !== 'object') {
    return { type: value === null ? 'null' : typeof value, value: String(value) };
  }
  const [[type, inner]] = Object.entries(value);
  return { type, value: String(inner) };
}

const COLUMNS = [
  { title: 'Name', style: 'name', cell: ({ name }) => text(name) },
  { title: 'Value', style: 'prose mono', cell: ({ value }) => h('bdi', lines(value)) },
  { title: 'Type', style: 'tight muted', cell: ({ type }) => type },
];

export const valueTable = (label, entries) =>
  table(label, COLUMNS, entries.map(([name, value]) => ({ name, ...typed(value) })), { key: ({ name }) => name });
