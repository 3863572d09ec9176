// What the diagnosis finds, with the evidence and the cure.
import { get, post } from '../core/api.js';
import { h } from '../core/dom.js';
import { counted, words } from '../core/format.js';
import { lines, text } from '../core/text.js';
import { ask, preparing, tell } from '../ui/dialog.js';
import { icon } from '../ui/icon.js';
import { live } from '../ui/live.js';
import { badge, button, notice, panel, sheet } from '../ui/parts.js';
import { toast } from '../ui/toast.js';

const EVERY_MILLIS = 10_000;

/** Messages still flow with these. */
const MILD = new Set(['ABANDONED_REPLIES', 'SCROLLING_SELECTOR', 'TOO_MANY_CONSUMERS', 'POLLING', 'CONNECT_PER_MESSAGE']);

export const findings = () => live(() => get('findings'), render, { every: EVERY_MILLIS, framed: true });

function render({ findings: all }) {
  if (!all.length) {
    return notice('good', 'No findings.', 'The diagnosis sees nothing stuck, stalled or wasteful.');
  }
  return panel(counted(all.length, 'finding'), all.map(finding), all.length > 1 && h('span.muted', 'The gravest first'));
}

function finding({ kind, headline, evidence, remedy }, index) {
  // The key outlasts the figures in a headline, so that an open finding stays open.
  return h('details.finding', { open: index === 0, 'data-key': kind + headline.replace(/'[^']*'|\d+/g, (part) => (part.startsWith('\'') ? part : '')) },
    h('summary', badge(words(kind), MILD.has(kind) ? 'warn' : 'bad'), h('span.headline', text(headline)), icon('open')),
    h('div',
      h('section', h('h3.engraved', 'Evidence'), h('ul', evidence.map((line) => h('li', text(line))))),
      h('section', h('h3.engraved', 'Cure'), remedy.map(({ advice, commands }) => [
        h('p', text(advice)),
        commands.map((command) => h('div.command',
          h('pre', text(command)),
          navigator.clipboard && button('Copy', () => copy(command), 'small'),
          command.startsWith('DISPLAY ')
            ? button('Show', preparing(() => display(command), tell), 'small')
            : button('Run', () => run(command, advice), 'small'))),
      ]))));
}

const copy = (command) => navigator.clipboard.writeText(command).then(() => toast('Copied.'), () => toast('The browser does not allow copying.'));

async function linesOf(command) {
  const answer = await post('mqsc', { command });
  if (answer.outcome !== 'DONE') {
    throw new Error(answer.lines.join(' '));
  }
  return answer.lines;
}

const run = (command, advice) => ask({
  title: 'Run this command?',
  content: [h('p', text(advice)), h('div.command', h('pre', text(command)))],
  verb: 'Run',
  danger: true,
  run: async () => text((await linesOf(command)).join(' ')),
});

const display = async (command) => ({ title: text(command), content: sheet('Answer', lines((await linesOf(command)).join('\n'))), wide: true });
