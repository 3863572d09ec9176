import { post } from '../../core/api.js';
import { h } from '../../core/dom.js';
import { text } from '../../core/text.js';
import { ask } from '../../ui/dialog.js';
import { checkbox, field, input, select } from '../../ui/fields.js';
import { icon } from '../../ui/icon.js';
import { button } from '../../ui/parts.js';
import { shortId } from './values.js';

const BOOLEANS = new Map([['true', true], ['false', false]]);

/** What is not of its type stays a string, for the engine to refuse. */
const TYPES = {
  string: (value) => value,
  int: (value) => ({ int: /^-?\d+$/.test(value) ? Number(value) : value }),
  long: (long) => ({ long }),
  double: (double) => ({ double }),
  boolean: (value) => BOOLEANS.get(value) ?? refuse('A boolean property is true or false.'),
};

function refuse(reason) {
  throw new Error(reason);
}

/** `to` names a queue or a topic. A topic's name can be changed in the dialog. */
export function send(to) {
  const properties = h('div.stack.properties');
  const add = button([icon('add'), 'Add a property'], addProperty, 'small');

  function addProperty() {
    const row = h('div.property',
      input(null, { 'aria-label': 'Property name', placeholder: 'Name', required: true }),
      select(null, Object.keys(TYPES), 'string', { 'aria-label': 'Property type' }),
      input(null, { 'aria-label': 'Property value', placeholder: 'Value' }),
      h('button.button.plain', { type: 'button', 'aria-label': 'Remove the property', onclick: () => { row.remove(); add.focus(); } }, icon('close')));
    properties.append(row);
    row.firstChild.focus();
  }

  function readProperties() {
    const entries = [...properties.children].map(({ children: [name, type, value] }) => [name.value, TYPES[type.value](value.value)]);
    return new Map(entries).size === entries.length ? Object.fromEntries(entries) : refuse('Two properties have the same name.');
  }

  const seconds = { type: 'number', min: 0, step: 0.001 };
  ask({
    title: to.queue ? ['Send a message to ', text(to.queue)] : 'Publish a message',
    content: [
      !to.queue && field('Topic', input('topic', { value: to.topic, required: true })),
      field('Text', h('textarea', { name: 'text', rows: 8, spellcheck: 'false' })),
      properties,
      h('div', add),
      h('details', h('summary', 'Headers'), h('div.fields',
        field('Priority', select('priority', [...'0123456789'], '4')),
        field('Time to live (s)', input('timeToLive', { ...seconds, placeholder: 'No limit' })),
        field('Delivery delay (s)', input('delay', { ...seconds, placeholder: 'None' })),
        field('Correlation ID', input('correlationId')),
        field('Reply to queue', input('replyTo')),
        field('Type', input('type')),
        checkbox('Persistent', { name: 'persistent', checked: true }))),
    ],
    verb: to.queue ? 'Send' : 'Publish',
    wide: true,
    run: async (values) => {
      const millis = (value) => Math.round(value * 1000) || undefined;
      const { id } = await post('messages', {
        queue: to.queue,
        topic: values.topic,
        persistent: 'persistent' in values,
        priority: Number(values.priority),
        timeToLive: millis(values.timeToLive),
        delay: millis(values.delay),
        correlationId: values.correlationId || undefined,
        replyTo: values.replyTo ? { queue: values.replyTo } : undefined,
        type: values.type || undefined,
        properties: readProperties(),
        text: values.text,
      });
      return `Sent ${shortId(id)}.`;
    },
  });
}
