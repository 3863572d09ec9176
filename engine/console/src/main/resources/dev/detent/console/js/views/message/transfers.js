// Moves, redrives and deletes a choice of messages: `ids`, a `selector`, or `all`.
import { Failure, get, post, rowOfQueue } from '../../core/api.js';
import { h } from '../../core/dom.js';
import { count, counted } from '../../core/format.js';
import { text } from '../../core/text.js';
import { preparing } from '../../ui/dialog.js';
import { field, input } from '../../ui/fields.js';
import { button, notice } from '../../ui/parts.js';

const COUNTED_PAGES = 10;

const MOVE = { route: 'move', verb: 'Move', done: 'Moved', effect: 'The order, priorities and lifetimes stay as they are.' };
const REDRIVE = { route: 'redrive', verb: 'Redrive', done: 'Redrove', effect: 'Each dead letter goes back to where it came from, and is delivered again.' };
const DELETE = { route: 'delete', verb: 'Delete', done: 'Deleted', effect: 'This cannot be undone.', danger: true };
const PURGE = { ...DELETE, verb: 'Purge' };

export function transferButtons(queue, choice, hasDeadLetters, after) {
  return [hasDeadLetters && REDRIVE, MOVE, choice.all ? PURGE : DELETE].filter(Boolean).map((transfer) =>
    button(transfer.verb, preparing(() => question(transfer, queue, choice, after)), transfer.danger && 'danger'));
}

/** IDs are counted too, since the copies of a publication share theirs, and go together. */
async function howMany(queue, { all, ids = [], selector = `JMSMessageID IN ('${ids.join("', '")}')` }) {
  if (all) {
    return { found: (await rowOfQueue('queues', queue)).row.CURDEPTH };
  }
  let found = 0;
  let cursor;
  for (let pages = 0; pages < COUNTED_PAGES && cursor !== null; pages++) {
    const page = await get('messages', { queue, selector, cursor, limit: 500 });
    found += page.messages.length;
    cursor = page.cursor;
  }
  return { found: Math.max(found, ids.length), goesOn: cursor !== null };
}

async function question(transfer, queue, choice, after) {
  const { found, goesOn } = await howMany(queue, choice);
  return {
    title: [`${transfer.verb} ${goesOn ? 'at least ' : ''}${counted(found, 'message')} from `, text(queue), '?'],
    content: [
      choice.selector && h('div.command', h('pre', text(choice.selector))),
      found > choice.ids?.length && notice('warn', null, 'Messages with the same ID, such as the copies of one publication, go together.'),
      h('p', transfer.effect, !choice.ids && ' It includes any that are delayed or that arrive before you confirm, but none that a consumer holds.'),
      transfer === MOVE && field('To the queue', input('to', { required: true })),
    ],
    verb: transfer.verb,
    danger: transfer.danger,
    run: (values, dialog) => inSteps(transfer, { queue, ...values, ...choice }, dialog),
    after,
  };
}

async function inSteps(transfer, request, { progress, isCancelled }) {
  let done = 0;
  let skipped = 0;
  let cursor;
  const tally = () => `${transfer.done} ${counted(done, 'message')}`;
  do {
    const step = await post(`messages/${transfer.route}`, { ...request, cursor }).catch(({ code, message, done: before }) => {
      done += before;
      throw new Failure({ code, message: done ? `${tally()}, and then: ${message}` : message });
    });
    done += step.done;
    skipped += step.skipped;
    cursor = step.cursor;
    progress(`${tally()} so far.`);
  } while (cursor && !isCancelled());
  return `${tally()}${cursor ? ', and stopped there' : ''}.${skipped ? ` Skipped ${count(skipped)} that were held or had nowhere to go.` : ''}`;
}
