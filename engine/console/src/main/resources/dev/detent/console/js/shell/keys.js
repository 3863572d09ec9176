import { h } from '../core/dom.js';
import { tell } from '../ui/dialog.js';
import { facts } from '../ui/parts.js';
import { openPalette } from './palette.js';

const KEYS = [
  [['Ctrl K', '⌘ K'], 'Jump to a queue or a view'],
  [['/'], 'Filter or search this view'],
  [['↑', '↓'], 'Move between the rows of a table'],
  [['Esc'], 'Close a dialog'],
  [['?'], 'Show these keys'],
];

export const showKeys = () => tell({
  title: 'Keys',
  content: facts(KEYS.map(([keys, effect]) => [h('span.row', keys.map((key) => h('kbd', key))), effect])),
});

function startSearching() {
  const box = document.querySelector('main .search input');
  if (box) {
    box.focus();
    box.select();
  } else {
    openPalette();
  }
}

function actionFor({ key, ctrlKey, metaKey, target }) {
  if (ctrlKey || metaKey) {
    return key === 'k' && openPalette;
  }
  return !target.matches('input:not([type=checkbox]), textarea, select') && { '/': startSearching, '?': showKeys }[key];
}

export function onKey(event) {
  const action = !document.querySelector('dialog[open]') && actionFor(event);
  if (action) {
    event.preventDefault();
    action();
  }
}
