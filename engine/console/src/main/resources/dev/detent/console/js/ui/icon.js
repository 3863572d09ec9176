import { svg } from '../core/dom.js';

const RING = 'M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8';

const PATHS = {
  overview: `${RING}M8 8l2.6-3M4.2 8h.4M8 4.2v.4M11.4 8h.4`,
  queue: 'M2.5 4v8M6 4v8M9.5 4v8M12 6l2 2-2 2',
  topic: 'M2 8h4M6 8c3 0 2-4.5 5.5-4.5H14M6 8h8M6 8c3 0 2 4.5 5.5 4.5H14',
  connection: 'M6 2v3M10 2v3M4 5h8v2.5a4 4 0 0 1-8 0zM8 11.5V14',
  doubt: 'M4 2h8M4 14h8M5 2c0 4 6 8 6 12M11 2c0 4-6 8-6 12',
  failover: 'M2.5 2.5h11v4h-11zM2.5 9.5h11v4h-11zM5 4.5h.1M5 11.5h.1',
  link: 'M2 5.5h11l-2.5-2.5M14 10.5H3l2.5 2.5',
  settings: 'M2 4.5h7M12 4.5h2M2 11.5h2M7 11.5h7M9 2.8h3v3.4H9zM4 9.8h3v3.4H4z',
  audit: 'M3.5 2h9v12h-9zM6 5.5h4M6 8h4M6 10.5h2',
  message: 'M2 3.5h12v9H2zM2 4.5l6 4.5 6-4.5',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.4 10.4 13.5 13.5',
  theme: `${RING}M8 1.8v12.4M8 5l3.6-1.8M8 8l5.4-2.7M8 11l6-3`,
  keys: 'M1.5 4h13v8h-13zM4.5 6.7h.1M7 6.7h.1M9.3 6.7h.1M11.5 6.7h.1M5.5 9.5h5',
  leave: 'M6.5 2.5H3v11h3.5M7 8h7M11.5 5.5 14 8l-2.5 2.5',
  lock: 'M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2',
  good: `${RING}M5.3 8.2l1.9 1.9 3.5-4`,
  info: `${RING}M8 7.5V11M8 5.2v.1`,
  warn: 'M8 2.2l6.3 11H1.7zM8 6.5v3M8 11.3v.1',
  bad: `${RING}M8 4.8v3.7M8 11v.1`,
  add: 'M8 3v10M3 8h10',
  close: 'M4 4l8 8M12 4l-8 8',
  open: 'M6 4l4 4-4 4',
};

export const icon = (name) => svg('svg.icon', { viewBox: '0 0 16 16', 'aria-hidden': 'true' }, svg('path', { d: PATHS[name] }));
