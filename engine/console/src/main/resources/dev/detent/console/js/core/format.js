// Numbers, sizes and times as people read them.

const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const fine = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const brief = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const count = (value) => whole.format(value);
export const compact = (value) => brief.format(value);
export const rate = (value) => (value > 0 && value < 100 ? value.toFixed(1) : count(value));
export const counted = (value, noun) => `${count(value)} ${noun}${Number(value) === 1 ? '' : 's'}`;

const SPANS = [['d', 86400], ['h', 3600], ['min', 60], ['s', 1]];

/** Seconds in their two largest units. */
export function duration(seconds) {
  const total = Math.round(seconds);
  const first = SPANS.findIndex(([, size]) => total >= size);
  if (first < 0) {
    return '0 s';
  }
  const [[unit, size], [nextUnit, nextSize] = []] = SPANS.slice(first);
  const rest = Math.floor((total % size) / nextSize);
  return `${Math.floor(total / size)} ${unit}${rest ? ` ${rest} ${nextUnit}` : ''}`;
}

export function bytes(value) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, value)) / 10));
  return `${fine.format(value / 1024 ** power)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

/** In the browser's time zone. Swedish is the locale that writes dates as ISO 8601 does. */
export const instant = (value) => new Date(value).toLocaleString('sv');
export const timeOfDay = (value) => new Date(value).toLocaleTimeString('sv');

/** STUCK_CONSUMER as "Stuck consumer". */
export const words = (constant) => constant.charAt(0) + constant.slice(1).toLowerCase().replaceAll('_', ' ');
