// A list that is short enough to be loaded whole, and is filtered in the page by any of its values.
import { here, remember } from '../core/address.js';
import { h } from '../core/dom.js';
import { searchBox, segments } from './fields.js';
import { live } from './live.js';
import { empty } from './parts.js';
import { table } from './table.js';

/** `kinds` has a test of a row for each choice in the toolbar. The first is the default. */
export function shortList({ noun, load, every, key, kinds, columns }) {
  const names = Object.keys(kinds);
  const state = { filter: '', ...here().parameters };
  const kind = () => (names.includes(state.kind) ? state.kind : names[0]);
  const region = live(load, render, { every });

  function render(all) {
    const wanted = state.filter.toLowerCase();
    const rows = all.filter(kinds[kind()]).filter((row) => Object.values(row).some((value) => String(value).toLowerCase().includes(wanted)));
    return rows.length ? table(noun, columns, rows, { key }) : empty('search', all.length ? `No ${noun} match` : `No ${noun} yet`);
  }

  function change(changes) {
    Object.assign(state, changes);
    remember(changes);
    region.redraw();
  }

  return h('section.panel',
    h('div.toolbar',
      searchBox(`Filter ${noun}`, { value: state.filter, oninput: ({ target }) => change({ filter: target.value }) }),
      segments('Show', names.map((name) => [name, name]), kind(), (chosen) => change({ kind: chosen }))),
    region);
}
