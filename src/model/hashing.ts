// Features are known by their hashes alone. Stored models depend on every detail of this file.

/** FNV-1a of a one-letter kind and a stretch of text, with a final mix. 30 bits. */
export function hashOf(kind: string, text: string, start = 0, end = text.length): number {
  let hash = Math.imul(0x811c9dc5 ^ kind.charCodeAt(0), 0x01000193);
  for (let index = start; index < end; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return mixed(hash);
}

/** The hash of two things together, in their order. 30 bits. */
export function joined(first: number, second: number): number {
  return mixed(Math.imul(first, 0x9e3779b1) ^ second);
}

function mixed(hash: number): number {
  const spread = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  return (spread ^ (spread >>> 13)) >>> 2;
}
