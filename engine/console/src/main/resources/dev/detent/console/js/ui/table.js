import { h } from '../core/dom.js';
import { count, duration, instant } from '../core/format.js';
import { text } from '../core/text.js';
import { none } from './parts.js';

/**
 * A column has a `title` and a `cell` for a row, and may have a `style` and a key to `sort` by. `order` is such a key,
 * with - before it for the highest first.
 */
export function table(label, columns, rows, { key, order, reorder }) {
  return h('div.scroller', h('table', { 'aria-label': label, onkeydown: moveBetweenRows },
    h('thead', h('tr', columns.map((column) => header(column, order, reorder)))),
    h('tbody', rows.map((row) => h('tr', { 'data-key': key(row) },
      columns.map(({ cell, style }) => h('td', { class: style }, cell(row))))))));
}

function header({ title, style, sort }, order, reorder) {
  if (!sort || !reorder) {
    return h('th', { scope: 'col', class: style }, title);
  }
  const [first, second] = style === 'number' ? [`-${sort}`, sort] : [sort, `-${sort}`];
  const direction = { [sort]: 'ascending', [`-${sort}`]: 'descending' }[order];
  return h('th', { scope: 'col', class: style, 'aria-sort': direction },
    h('button', { type: 'button', onclick: () => reorder(order === first ? second : first) }, title));
}

function moveBetweenRows(event) {
  const way = { ArrowDown: 'nextElementSibling', ArrowUp: 'previousElementSibling' }[event.key];
  const cell = event.target.closest('td');
  const target = way && cell?.parentElement[way]?.cells[cell.cellIndex].querySelector('a, button, input');
  if (target) {
    event.preventDefault();
    target.focus();
  }
}

/** A zero is faint, so that the eye finds what is not. */
export function figure(value, format = count) {
  if ((value ?? null) === null) {
    return none();
  }
  return value === 0 ? h('span.muted', format(0)) : format(value);
}

export const textOrNone = (value) => ((value ?? '') === '' ? none() : text(value));

export const textColumn = (title, key, style) => ({ title, sort: key, style, cell: (row) => textOrNone(row[key]) });
export const numberColumn = (title, key, format) => ({ title, sort: key, style: 'number', cell: (row) => figure(row[key], format) });
export const instantColumn = (title, key) => ({ title, sort: key, style: 'time', cell: (row) => (row[key] ? instant(row[key]) : none()) });
export const actionColumn = (cell) => ({ title: h('span.spoken', 'Actions'), style: 'actions', cell });

export const oldestColumn = { ...numberColumn('Oldest', 'MSGAGE'), cell: (row) => (row.CURDEPTH ? figure(row.MSGAGE, duration) : none()) };
