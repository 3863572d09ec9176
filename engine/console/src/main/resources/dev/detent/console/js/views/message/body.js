// A message's body. To view one is a right of its own and is audited, so it is fetched only when asked for.
import { get, getBytes } from '../../core/api.js';
import { h } from '../../core/dom.js';
import { bytes, count } from '../../core/format.js';
import { lines } from '../../core/text.js';
import { segments } from '../../ui/fields.js';
import { explained } from '../../ui/live.js';
import { button, empty, notice, panel, sheet } from '../../ui/parts.js';
import { toastFailure } from '../../ui/toast.js';
import { hexDump } from './hex.js';
import { isJson, laidOut } from './json.js';
import { valueTable } from './values.js';

const MOST_ENTRIES = 1000;
const BODIES = ['text', 'bytes', 'object', 'map', 'stream'];

export function body(queue, { id, cursor, kind, size }) {
  const which = { queue, id, cursor };
  const tools = h('div.row');
  const content = h('div', { tabindex: -1 }, BODIES.includes(kind)
    ? h('div.empty', h('p', 'Viewing a body is recorded in the audit log.'), button('Show the body', show))
    : h('p.padded.muted', 'It has none.'));

  async function show() {
    try {
      const whole = await get('message', which);
      if (whole.withheld) {
        content.replaceChildren(empty('lock', 'Not permitted', 'Viewing bodies is a right of its own, which you lack on this queue.'));
      } else {
        present(whole);
      }
    } catch (failure) {
      content.replaceChildren(explained(failure));
    }
    content.focus({ preventScroll: true });
  }

  function present(whole) {
    const views = viewsOf(whole);
    const view = (name) => content.replaceChildren(h('div',
      whole.cut && notice('info', null, 'This is only the start. The download has it all.'),
      views[name]()));
    const names = Object.keys(views);
    tools.replaceChildren(h('div.row',
      names.length > 1 && segments('Show as', names.map((name) => [name, name]), names[0], view),
      button('Download', () => download(which).catch(toastFailure), 'small')));
    view(names[0]);
  }

  return panel(['Body ', BODIES.includes(kind) && h('span.muted.aside', `${kind}, ${bytes(size)}`)], content, tools);
}

function viewsOf(whole) {
  if (whole.map || whole.stream) {
    const entries = Object.entries(whole.map ?? whole.stream);
    return {
      Entries: () => [
        entries.length > MOST_ENTRIES && notice('info', null, `These are the first ${count(MOST_ENTRIES)} of ${count(entries.length)} entries.`),
        valueTable('Body', entries.slice(0, MOST_ENTRIES)),
      ],
    };
  }
  const encoded = whole.bytes ?? whole.object;
  if (typeof encoded === 'string') {
    const raw = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
    return { Hex: () => sheet('Body', hexDump(raw), 'hex'), 'UTF-8': () => sheet('Body', lines(new TextDecoder('utf-8', { ignoreBOM: true }).decode(raw))) };
  }
  if (typeof whole.text !== 'string') {
    return { Null: () => h('p.padded.muted', 'The body is null.') };
  }
  return {
    ...(isJson(whole.text) && { JSON: () => sheet('Body', laidOut(whole.text)) }),
    Text: () => sheet('Body', lines(whole.text)),
    Hex: () => sheet('Body', hexDump(new TextEncoder().encode(whole.text)), 'hex'),
  };
}

async function download(which) {
  // The type keeps a browser from ever showing the body as a page of this origin.
  const href = URL.createObjectURL(new Blob([await getBytes('message/body', which)], { type: 'application/octet-stream' }));
  h('a', { href, download: `${which.id.replace(':', '-')}.bin` }).click();
  URL.revokeObjectURL(href);
}
