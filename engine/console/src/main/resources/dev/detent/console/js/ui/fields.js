// Inputs with their labels.
import { h } from '../core/dom.js';
import { icon } from './icon.js';

let ids = 0;

export function field(label, control, hint) {
  control.id = `field-${++ids}`;
  const note = hint && h('small', { id: `${control.id}-hint` }, hint);
  if (note) {
    control.setAttribute('aria-describedby', note.id);
  }
  return h('div.field', h('label', { for: control.id }, label), control, note);
}

export const input = (name, attributes) => h('input', { name, autocomplete: 'off', spellcheck: 'false', ...attributes });

export const select = (name, choices, chosen, attributes = {}) => h('select', { name, ...attributes },
  choices.map((choice) => h('option', { selected: choice === chosen }, choice)));

export const checkbox = (label, attributes) => h('label.check', h('input', { type: 'checkbox', ...attributes }), label);

/** The box that the key / leads to. */
export const searchBox = (label, attributes) => h('div.search',
  icon('search'),
  input('search', { type: 'search', 'aria-label': label, placeholder: label, ...attributes }),
  h('kbd', { 'aria-hidden': 'true' }, '/'));

/** One of a few choices, each a [value, label]. */
export function segments(label, choices, chosen, choose) {
  const buttons = choices.map(([value, name]) => h('button', {
    type: 'button',
    'aria-pressed': String(value === chosen),
    onclick: ({ currentTarget }) => {
      buttons.forEach((each) => each.setAttribute('aria-pressed', each === currentTarget));
      choose(value);
    },
  }, name));
  return h('div.segments', { role: 'group', 'aria-label': label }, buttons);
}
