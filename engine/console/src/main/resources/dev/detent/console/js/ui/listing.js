// One of the API's listings, a page at a time. The engine filters and sorts, so the page stays small.
import { here, remember } from '../core/address.js';
import { get } from '../core/api.js';
import { h } from '../core/dom.js';
import { count } from '../core/format.js';
import { text } from '../core/text.js';
import { searchBox } from './fields.js';
import { live } from './live.js';
import { empty, pager } from './parts.js';
import { table } from './table.js';

const PAGE_ROWS = 50;
/** Where the API ends a sorted listing. */
const SORTED_ROWS = 20_000;
const TYPING_MILLIS = 150;

/**
 * `nothing` is what an empty listing shows. `controls(state, change)` adds to the toolbar, `query(state)` to the
 * request, and `enrich(row, at)` to each row. The state is kept in the address.
 */
export function listing({ route, noun, columns, key, nothing, order, controls, query, enrich = (row) => row }) {
  const state = { sort: order, ...here().parameters };
  const lastOffset = () => (state.sort ? SORTED_ROWS - PAGE_ROWS : Infinity);
  const offset = () => Math.min(lastOffset(), Math.max(0, Number.parseInt(state.offset, 10) || 0));
  let typing;

  function change(changes) {
    if (region.isConnected) {
      Object.assign(state, { offset: '' }, changes);
      remember({ offset: '', ...changes });
      region.reload();
    }
  }

  const load = () => get(route, { filter: state.filter, sort: state.sort, offset: offset(), limit: PAGE_ROWS, ...query?.(state) });

  function render({ rows, total, at }) {
    if (!rows.length && offset() > 0) {
      change({});
      return null;
    }
    if (!rows.length) {
      return state.filter ? empty('search', `No ${noun} match`, ['Nothing has ', h('q', text(state.filter)), ' in its name.']) : nothing();
    }
    const end = offset() + rows.length;
    const isCut = end < total && offset() === lastOffset();
    return [
      table(noun, columns, rows.map((row) => enrich(row, at)), { key, order: state.sort, reorder: (sort) => change({ sort }) }),
      pager(`${count(offset() + 1)}–${count(end)} of ${count(total)}${isCut ? '. A sorted listing ends here: filter it, or reverse it.' : ''}`,
        offset() > 0 && (() => change({ offset: Math.max(0, offset() - PAGE_ROWS) })),
        end < total && !isCut && (() => change({ offset: end }))),
    ];
  }

  function filter({ target }) {
    clearTimeout(typing);
    typing = setTimeout(() => change({ filter: target.value }), TYPING_MILLIS);
  }

  const region = live(load, render);
  return h('section.panel',
    h('div.toolbar', searchBox(`Filter ${noun}`, { value: state.filter, oninput: filter }), controls?.(state, change)),
    region);
}
