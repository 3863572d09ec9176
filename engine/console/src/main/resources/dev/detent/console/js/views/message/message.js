// One message: why it waits, its headers and properties, and on request its body.
import { address, go } from '../../core/address.js';
import { Failure, get } from '../../core/api.js';
import { h, patch } from '../../core/dom.js';
import { count, duration, instant } from '../../core/format.js';
import { text } from '../../core/text.js';
import { live } from '../../ui/live.js';
import { facts, heading, notice, panel } from '../../ui/parts.js';
import { queueLink } from '../queues.js';
import { body } from './body.js';
import { transferButtons } from './transfers.js';
import { isDeadLetter, shortId, typed, valueTable } from './values.js';

export function message({ queue = '', id = '', cursor }) {
  const actions = h('div.row');
  const bodyPanel = h('div.stack');

  async function load() {
    const { messages } = await get('messages', { queue, id });
    const found = messages.find((each) => each.cursor === cursor && each.id === id) ?? messages.find((each) => each.id === id);
    if (!found) {
      throw new Failure({ code: 'NOT_FOUND', message: 'A message cannot be browsed while it is held or delayed, or once it has left.' });
    }
    return found;
  }

  function render(found) {
    const properties = Object.entries(found.properties ?? {});
    patch(actions, transferButtons(queue, { ids: [id] }, isDeadLetter(found), () => go('queue', { name: queue })));
    if (!bodyPanel.hasChildNodes()) {
      bodyPanel.append(body(queue, found));
    }
    return h('div.columns',
      panel('Headers', headers(found)),
      panel('Properties', properties.length ? valueTable('Properties', properties) : h('p.padded.muted', 'It has none.')));
  }

  return [
    heading(`Message ${shortId(id)}`, { trail: [h('a', { href: address('queues') }, 'Queues'), queueLink(queue)], actions }),
    live(() => get('message/explanation', { queue, id }), explanation, { framed: true }),
    live(load, render, { every: null, framed: true }),
    bodyPanel,
  ];
}

const explanation = ({ found, lines }) =>
  notice(found ? 'info' : 'warn', found ? 'Why it waits' : 'Not on this queue', lines.map((line) => [text(line), ' ']));

function destination({ engine, ...named }) {
  const [[kind, name]] = Object.entries(named);
  return [h('span.muted', kind.replace('_', ' ')), ' ', text(name), engine && [' at ', text(engine)]];
}

const span = (millis) => millis && (millis % 1000 ? `${count(millis)} ms` : duration(millis / 1000));

const headers = (found) => facts([
  ['Message ID', h('span.mono', text(found.id))],
  ['Sent', Date.parse(found.timestamp) ? h('time', { title: found.timestamp }, instant(found.timestamp)) : null],
  ['Sent to', destination(found.destination)],
  ['Delivery', found.persistent ? 'Persistent' : 'Non-persistent'],
  ['Priority', found.priority],
  ['Time to live', span(found.timeToLive) || null],
  ['Delivery delay', span(found.delay) || null],
  ['Correlation ID', found.correlationId && [text(typed(found.correlationId).value), found.correlationId.bytes && h('span.muted', ' bytes, in Base64')]],
  ['Reply to', found.replyTo && destination(found.replyTo)],
  ['Type', found.type && text(found.type)],
  ['Delivery count', found.deliveryCount && `${found.deliveryCount}, when it is next delivered`],
]);
