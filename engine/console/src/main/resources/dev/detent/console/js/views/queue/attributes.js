// Shows, defines and alters a queue's attributes, from the engine's own reference.
import { go } from '../../core/address.js';
import { command, get, rowOfQueue } from '../../core/api.js';
import { h } from '../../core/dom.js';
import { text } from '../../core/text.js';
import { field, input, select } from '../../ui/fields.js';
import { live } from '../../ui/live.js';
import { badge } from '../../ui/parts.js';
import { table, textOrNone } from '../../ui/table.js';

const USUAL = new Set(['DESCR', 'MAXDEPTH', 'MAXMSGL', 'PUT', 'GET', 'BOTHRESH', 'BOQNAME']);

const reference = async () => (await get('attributes', { subject: 'QUEUE' })).attributes;
const withoutMarkdown = (meaning) => meaning.replace(/`|\[|\]\([^)]*\)/g, '');

async function valuesOf(name) {
  const [attributes, { row }] = await Promise.all([reference(), rowOfQueue('queue-definitions', name)]);
  return attributes.map((attribute) => ({ ...attribute, value: String(row[attribute.name] ?? '') }));
}

const COLUMNS = [
  { title: 'Attribute', style: 'mono', cell: ({ name }) => name },
  { title: 'Value', style: 'name', cell: (each) => [textOrNone(each.value), each.value !== String(each.default) && badge('Not default', 'info')] },
  { title: 'Meaning', style: 'prose', cell: ({ meaning }) => h('span.muted', withoutMarkdown(meaning)) },
];

export const attributesOf = (name) => h('section.panel',
  live(() => valuesOf(name), (attributes) => table('Attributes', COLUMNS, attributes, { key: (each) => each.name }), { every: 10_000 }));

function fields(attributes) {
  const fieldOf = ({ name, kind, words, value, meaning }) => field(
    name,
    kind === 'CHOICE' || kind === 'FLAG' ? select(name, words, value) : input(name, { value }),
    withoutMarkdown(meaning));
  const { true: usual, false: others } = Object.groupBy(attributes, ({ name }) => USUAL.has(name));
  return [h('div.fields', usual.map(fieldOf)), h('details', h('summary', 'More attributes'), h('div.fields', others.map(fieldOf)))];
}

/** Only these are sent, so that what someone else has altered meanwhile stays. */
const changes = (attributes, values) => Object.fromEntries(
  attributes.filter(({ name, value }) => values[name] !== value).map(({ name }) => [name, values[name]]));

export async function defineDialog() {
  // Whoever may not see the default queue gets its values all the same, for the fields that are left blank.
  const attributes = await valuesOf('SYSTEM.DEFAULT.LOCAL.QUEUE')
    .catch(async () => (await reference()).map((attribute) => ({ ...attribute, words: ['', ...attribute.words], value: '' })));
  return {
    title: 'Define a queue',
    content: [field('Name', input('name', { required: true })), fields(attributes)],
    verb: 'Define',
    wide: true,
    run: async (values) => {
      await command('DEFINE', 'QUEUE', values.name, changes(attributes, values));
      return ['Defined ', text(values.name), '.'];
    },
    after: ({ name }) => go('queue', { name }),
  };
}

export async function alterDialog(name) {
  const attributes = await valuesOf(name);
  return {
    title: ['Alter ', text(name)],
    content: fields(attributes),
    verb: 'Save',
    wide: true,
    run: async (values) => {
      const changed = changes(attributes, values);
      if (!Object.keys(changed).length) {
        return 'Nothing was changed.';
      }
      await command('ALTER', 'QUEUE', name, changed);
      return `Altered ${Object.keys(changed).join(', ')}.`;
    },
  };
}
