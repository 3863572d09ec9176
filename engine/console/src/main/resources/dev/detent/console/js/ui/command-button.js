import { command } from '../core/api.js';
import { h } from '../core/dom.js';
import { ask } from './dialog.js';
import { button } from './parts.js';

/** A button that says the `effect` of an admin command, and runs it once that is confirmed. */
export const commandButton = (verb, { title, effect, done, danger, run }) => button(verb, () => ask({
  title,
  content: h('p', effect),
  verb,
  danger,
  run: async () => {
    await command(...run);
    return done;
  },
}));
