import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';

/** Public treebanks and exact answers. They are not part of the repository. */
const folder = resolve(process.env.TREEBANK_LENS_DATA ?? '../shared/data');

/** Tests that need the data use `describe.skipIf(!hasData)`. */
export const hasData = existsSync(folder);

export function dataPath(name: string) {
  return resolve(folder, name);
}

export function readData(name: string) {
  const bytes = readFileSync(dataPath(name));
  return (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString('utf8');
}
