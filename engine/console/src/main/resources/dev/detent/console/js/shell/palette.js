// Jumps to a view or a queue by a part of its name.
import { address } from '../core/address.js';
import { get } from '../core/api.js';
import { h, patch } from '../core/dom.js';
import { text } from '../core/text.js';
import { openDialog } from '../ui/dialog.js';
import { input } from '../ui/fields.js';
import { icon } from '../ui/icon.js';
import { PLACES } from './places.js';

const MOST_QUEUES = 8;
const TYPING_MILLIS = 100;

export function openPalette() {
  const list = h('ul', { id: 'targets', role: 'listbox', 'aria-label': 'Places' });
  const remark = h('p', { role: 'status' });
  const box = input('target', {
    role: 'combobox',
    'aria-label': 'Jump to',
    'aria-controls': list.id,
    'aria-expanded': 'true',
    placeholder: 'Jump to a queue or a view',
    oninput: search,
    onkeydown: steer,
  });
  const dialog = openDialog('dialog.palette', { 'aria-label': 'Jump to', closedby: 'any' }, box, list, remark);
  let targets = [];
  let chosen = 0;
  let typing;

  function search() {
    const wanted = box.value;
    targets = PLACES
      .filter(({ label }) => label?.toLowerCase().includes(wanted.toLowerCase()))
      .map(({ view, label, symbol }) => ({ href: address(view), label, symbol }));
    chosen = 0;
    show();
    clearTimeout(typing);
    if (wanted) {
      typing = setTimeout(() => addQueues(wanted), TYPING_MILLIS);
    }
  }

  async function addQueues(filter) {
    const [starting, containing] = await Promise.all([{ name: `${filter}*` }, { filter }]
      .map((query) => get('queues', { ...query, limit: MOST_QUEUES }).catch(({ message }) => ({ rows: [], message }))));
    if (filter === box.value) {
      const names = new Set([...starting.rows, ...containing.rows].map((row) => row.QUEUE));
      const found = [...names].slice(0, MOST_QUEUES).map((name) => ({ href: address('queue', { name }), label: name, symbol: 'queue', isQueue: true }));
      targets = [...targets.filter(({ isQueue }) => !isQueue), ...found];
      show(containing.message ?? (!targets.length && 'Nothing has such a name.'));
    }
  }

  function show(note) {
    patch(list, targets.map((target, index) => h('li',
      { id: `target-${index}`, role: 'option', 'aria-selected': String(index === chosen), onclick: () => jump(target) },
      icon(target.symbol), text(target.label))));
    patch(remark, note && text(note));
    box.setAttribute('aria-activedescendant', list.children[chosen]?.id ?? '');
    list.children[chosen]?.scrollIntoView({ block: 'nearest' });
  }

  function steer(event) {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || !targets.length) {
      return;
    }
    event.preventDefault();
    chosen = (chosen + step + targets.length) % targets.length;
    if (step) {
      show();
    } else {
      jump(targets[chosen]);
    }
  }

  function jump({ href }) {
    dialog.close();
    location.hash = href;
  }

  search();
}
