// Browses and searches a queue's messages. The list stands still until it is asked for again, so a choice holds.
import { address, here, remember } from '../../core/address.js';
import { get } from '../../core/api.js';
import { h, patch } from '../../core/dom.js';
import { bytes, count, counted, instant, timeOfDay } from '../../core/format.js';
import { shortened, text } from '../../core/text.js';
import { searchBox, segments } from '../../ui/fields.js';
import { live } from '../../ui/live.js';
import { badge, button, empty, none, pager } from '../../ui/parts.js';
import { table } from '../../ui/table.js';
import { transferButtons } from '../message/transfers.js';
import { DEAD_LETTER_REASON, isDeadLetter, shortId, typed } from '../message/values.js';

const PAGE_MESSAGES = 25;
const SHOWN_PROPERTIES = 3;

const SEARCHES = {
  selector: ['Selector', 'A selector, such as region = \'north\' AND amount > 100'],
  text: ['Body', 'Text in the body. The search is audited'],
  id: ['ID', 'A message ID'],
};

export function browser(queue) {
  const { parameters } = here();
  let by = Object.hasOwn(SEARCHES, parameters.by) ? parameters.by : 'selector';
  let search = parameters.find ? { [by]: parameters.find } : {};
  let cursors = parameters.cursors?.split(' ') ?? [];
  const chosen = new Set();

  const box = searchBox('Search messages', { value: parameters.find, placeholder: SEARCHES[by][1] });
  const field = box.querySelector('input');
  const actions = h('div.row.choice');
  const withdrawActions = () => patch(actions, null);
  const region = live(load, render, { every: null, onFailure: withdrawActions });

  async function load() {
    return { ...await get('messages', { queue, ...search, cursor: cursors.at(-1), limit: PAGE_MESSAGES }), readAt: Date.now() };
  }

  function turnTo(trail) {
    cursors = trail;
    remember({ cursors: cursors.join(' ') });
    region.reload();
  }

  function find(event) {
    event.preventDefault();
    search = field.value ? { [by]: field.value } : {};
    remember({ by: field.value && by, find: field.value });
    // Purge must not stand beside a selector that it knows nothing of.
    withdrawActions();
    turnTo([]);
  }

  function searchBy(way) {
    by = way;
    field.placeholder = SEARCHES[by][1];
    field.focus();
  }

  function choose(messages, on) {
    messages.forEach(({ id }) => (on ? chosen.add(id) : chosen.delete(id)));
    region.redraw();
  }

  function showActions(messages) {
    const concerned = messages.filter(({ id }) => !chosen.size || chosen.has(id));
    let choice = null;
    if (chosen.size) {
      choice = { ids: [...chosen] };
    } else if (concerned.length && !search.text && !search.id) {
      choice = search.selector ? search : { all: true };
    }
    patch(actions, choice && [
      h('span.muted', (choice.ids && `${count(concerned.length)} selected`) || (choice.all ? 'All messages' : 'All that match')),
      transferButtons(queue, choice, concerned.some(isDeadLetter)),
    ]);
  }

  const tick = (label, messages) => h('input', {
    type: 'checkbox', 'aria-label': label, checked: messages.every(({ id }) => chosen.has(id)), onchange: ({ target }) => choose(messages, target.checked),
  });

  function render({ messages, cursor, readAt }) {
    [...chosen].filter((id) => !messages.some((message) => message.id === id)).forEach((id) => chosen.delete(id));
    showActions(messages);
    const ticks = { title: tick('Select all on this page', messages), style: 'tight', cell: (each) => tick(`Select ${each.id}`, [each]) };
    return [
      messages.length ? table('Messages', [ticks, ...columns(queue)], messages, { key: (each) => each.cursor }) : nothing(cursor, Object.keys(search).length),
      pager(
        h('span.row', `${counted(messages.length, 'message')} on page ${cursors.length + 1}, as of ${timeOfDay(readAt)}`, button('Refresh', region.reload, 'small')),
        cursors.length > 0 && (() => turnTo(cursors.slice(0, -1))),
        cursor && (() => turnTo([...cursors, cursor]))),
    ];
  }

  return h('section.panel',
    h('form.toolbar.searching', { role: 'search', onsubmit: find },
      segments('Search by', Object.entries(SEARCHES).map(([way, [label]]) => [way, label]), by, searchBy),
      box,
      h('button.button', 'Search'),
      actions),
    region);
}

function nothing(goesOn, isSearch) {
  if (goesOn) {
    return empty('search', 'Nothing so far', 'The search has not reached the end of the queue. Next goes on with it.');
  }
  return empty('message', isSearch ? 'No messages match' : 'No messages to show', 'Those that are held, delayed or uncommitted are not listed.');
}

const columns = (queue) => [
  {
    title: 'Message',
    cell: ({ id, cursor, persistent }) => [
      h('a.mono', { href: address('message', { queue, id, cursor }), title: id }, shortId(id)),
      !persistent && badge('Non-persistent'),
    ],
  },
  { title: 'Sent', style: 'time', cell: ({ timestamp }) => (Date.parse(timestamp) ? instant(timestamp) : none()) },
  { title: 'Properties', style: 'prose', cell: glimpse },
  { title: 'Priority', style: 'number', cell: ({ priority }) => priority },
  { title: 'Body', style: 'number', cell: ({ kind, size }) => [h('span.muted', kind), ' ', bytes(size)] },
];

function glimpse(message) {
  if (isDeadLetter(message)) {
    return h('span.bad', text(shortened(typed(message.properties[DEAD_LETTER_REASON]).value, 120)));
  }
  const all = Object.entries(message.properties ?? {});
  const shown = all.slice(0, SHOWN_PROPERTIES).map(([name, value]) =>
    h('span', h('span.muted', text(shortened(name, 24))), ' ', text(shortened(typed(value).value, 32))));
  return all.length ? h('span.pairs', shown, all.length > shown.length && h('span.muted', `+${all.length - shown.length}`)) : none();
}
