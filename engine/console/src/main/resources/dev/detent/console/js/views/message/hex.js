const ROW_BYTES = 16;

const hex = (value, digits) => value.toString(16).padStart(digits, '0');
const letter = (byte) => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '.');

/** Rows of an offset, the bytes, and those of them that are printable in ASCII. */
export function hexDump(bytes) {
  return Array.from({ length: Math.ceil(bytes.length / ROW_BYTES) }, (_, index) => {
    const row = [...bytes.subarray(index * ROW_BYTES, (index + 1) * ROW_BYTES)];
    const digits = row.map((byte) => hex(byte, 2)).join(' ').padEnd(3 * ROW_BYTES);
    return `${hex(index * ROW_BYTES, 8)}  ${digits} ${row.map(letter).join('')}`;
  }).join('\n');
}
