import { get } from '../core/api.js';
import { h } from '../core/dom.js';
import { text } from '../core/text.js';
import { badge, heading } from '../ui/parts.js';
import { shortList } from '../ui/short-list.js';
import { textColumn } from '../ui/table.js';

const LAYERS = { ADMIN: 'Given at the start', FILE: 'File', SYSTEM: 'System property' };

export const settings = () => [
  heading('Settings', { about: 'The values in effect, and where each comes from. A change takes a restart.' }),
  shortList({
    noun: 'settings',
    load: async () => (await get('settings', { limit: 1000 })).rows,
    every: 30_000,
    key: (row) => row.SETTING,
    kinds: { All: () => true, 'Not default': (row) => row.LAYER !== 'DEFAULT' },
    columns: [
      textColumn('Setting', 'SETTING', 'mono'),
      textColumn('Value', 'VALUE', 'prose mono'),
      {
        title: 'Source',
        style: 'prose',
        cell: ({ LAYER, SOURCE }) => (LAYER in LAYERS ? [badge(LAYERS[LAYER], 'info'), ' ', h('span.muted', text(SOURCE))] : h('span.muted', 'Default')),
      },
    ],
  }),
];
