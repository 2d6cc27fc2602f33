import * as v from 'valibot';
import { counted } from '../findings/wording';
import type { FileSystem } from '../host/host';
import { joined, nameOf, type Uri } from '../host/uri';
import { decodeTreebank } from './encoding';
import { InputError } from './input-error';
import { loadLanguageData, tableIn, TABLES } from './language-data';

export const OFFICIAL_DATA =
  'https://raw.githubusercontent.com/UniversalDependencies/tools/master/data';

/** Says when the tables beside it were fetched, and marks them as ours to replace. */
const RECEIPT = 'treebank-lens-download.json';
const Receipt = v.object({
  version: v.literal(1),
  source: v.string(),
  date: v.pipe(v.string(), v.isoTimestamp()),
});

const TIME_LIMIT_MS = 300_000;
const MOST_TRIES = 4;
const LONGEST_WAIT_MS = 60_000;
const DAY_MS = 86_400_000;

/**
 * Fetches the official validator's tables. Nothing is written until all have come and can be read.
 * @param source The address of a `data` folder.
 * @throws InputError
 */
export async function downloadLanguageData(
  files: FileSystem,
  folder: Uri,
  source: string,
  signal?: AbortSignal,
): Promise<void> {
  if (!/^https?:\/\//i.test(source))
    throw new InputError(source, 'this is no http or https address');
  const isFirst = !(await isDownloaded(files, folder));
  for (const name of isFirst ? TABLES : []) {
    const own = await tableIn(files, folder, name);
    if (own)
      throw new InputError(
        files.describe(own),
        'this file is no earlier download, so it is not replaced; name another folder',
      );
  }

  const addressOf = (uri: Uri): string =>
    uri === folder ? source : `${source.replace(/\/$/, '')}/${nameOf(uri)}`;
  const fetched = new Map<Uri, Uint8Array>();
  for (const uri of TABLES.map((name) => joined(folder, `${name}.json`)))
    fetched.set(uri, await fetchBytes(addressOf(uri), signal));
  const unsaved = {
    stat: async () => ({ size: 0, stamp: '' }),
    read: async (uri: Uri) => fetched.get(uri) as Uint8Array,
    describe: addressOf,
  };
  await loadLanguageData(unsaved, folder);

  const receipt = { version: 1, source, date: new Date().toISOString() };
  const writes = [...fetched];
  // After a failure halfway, a new folder must count as ours, and an old one must keep its date.
  writes.splice(isFirst ? 0 : writes.length, 0, [
    joined(folder, RECEIPT),
    new TextEncoder().encode(`${JSON.stringify(receipt)}\n`),
  ]);
  for (const [uri, bytes] of writes)
    await files.replace(uri, bytes, (await files.stat(uri))?.stamp ?? null);
}

export async function isDownloaded(files: FileSystem, folder: Uri): Promise<boolean> {
  return (await files.stat(joined(folder, RECEIPT))) !== undefined;
}

/** Goes by the download, or for the user's own copy by the dates that its lists of auxiliaries carry. */
export async function describeDataAge(
  files: FileSystem,
  folder: Uri,
  now = Date.now(),
): Promise<string> {
  const textOf = async (uri: Uri | undefined): Promise<string> =>
    uri && (await files.stat(uri))
      ? decodeTreebank(await files.read(uri), files.describe(uri))
      : '';
  const dated = (date: string): string => {
    const days = Math.floor((now - Date.parse(date)) / DAY_MS);
    return `${date.slice(0, 10)}, ${days < 1 ? 'less than a day' : counted(days, 'day')} ago`;
  };
  const receipt = v.safeParse(
    v.pipe(v.string(), v.parseJson(), Receipt),
    await textOf(joined(folder, RECEIPT)),
  );
  if (receipt.success)
    return `The validator’s data was downloaded on ${dated(receipt.output.date)}.`;

  const auxiliaries = await textOf(await tableIn(files, folder, 'data'));
  const newest = auxiliaries
    .match(/(?<="lastchanged":\s*")\d{4}-\d\d-\d\d/g)
    ?.sort()
    .at(-1);
  return newest
    ? `The newest auxiliary in the validator’s data was entered on ${dated(newest)}.`
    : 'The validator’s data does not say how old it is.';
}

async function fetchBytes(address: string, signal?: AbortSignal): Promise<Uint8Array> {
  const limit = AbortSignal.timeout(TIME_LIMIT_MS);
  const either = signal ? AbortSignal.any([signal, limit]) : limit;
  try {
    for (let tries = 1; ; tries++) {
      const response = await fetch(address, { signal: either });
      const bytes = new Uint8Array(await response.arrayBuffer());
      if (response.ok) return bytes;
      const answer = `the server answered ${response.status}`;
      if (![429, 502, 503, 504].includes(response.status)) throw new Error(answer);
      const wait = askedWait(response) ?? 1000 * 2 ** (tries - 1);
      if (wait > LONGEST_WAIT_MS)
        throw new Error(`${answer}; try again in ${counted(Math.ceil(wait / 60_000), 'minute')}`);
      if (tries === MOST_TRIES) throw new Error(`${answer} ${tries} times; try again later`);
      await pause(wait, either);
    }
  } catch (error) {
    signal?.throwIfAborted();
    // Node's own message is always ‘fetch failed’.
    const { message, cause } = error as Error;
    const reason = (cause instanceof Error && cause.message) || message;
    throw new InputError(address, `nothing was downloaded: ${reason}`);
  }
}

/** `Retry-After` is a number of seconds, or a date. */
function askedWait({ headers }: Response): number | undefined {
  const asked = headers.get('Retry-After') ?? '';
  const wait = /^\d+$/.test(asked) ? 1000 * Number(asked) : Date.parse(asked) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}

/** Ends early on the signal, which the next request then reports. */
function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, signal.aborted ? 0 : ms);
    signal.addEventListener('abort', () => (clearTimeout(timer), resolve()), { once: true });
  });
}
