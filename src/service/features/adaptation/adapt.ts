import type { Sentence } from '../../../conllu/sentence';
import { haveSameBase } from '../../../model/model';
import { storedModel, type StoredModel, describeAdaptation } from '../../../storage/stored-model';
import type { AdaptationCalls } from '../../../workers/adaptation-worker';
import { toSend } from '../../../workers/sent-sentence';
import { Thread } from '../../../workers/thread';
import type { Service } from '../../service';
import type { Treebank } from '../../state/treebank';
import { learnableIn } from '../learning';

interface Work {
  readonly signal: AbortSignal;
  /** Told each share of the work that is done, and how long the rest may take. */
  readonly advance?: (share: number, note: string) => void;
}

export interface Adapted {
  readonly description: string;
  /** Than the base model, on sentences that it was not shown. */
  readonly isWorse: boolean;
}

/** Whether the treebank's adapted model was made from another base model than the present one. */
export async function hasOtherBase({ sources }: Service, treebank: Treebank): Promise<boolean> {
  const [adapted, base] = await Promise.all([
    sources.adapted.of(treebank),
    sources.baseModel(treebank),
  ]).catch(() => []);
  return adapted !== undefined && base !== undefined && !haveSameBase(adapted, base);
}

/**
 * Adapts to a treebank, whose files need no longer be open, and stores the result. An adapted model
 * serves until then, and is built on if it has the present base or `keepsBase`. Without one, a rough
 * model serves as soon as there is one. Rejects with a clause that says why it cannot.
 */
export async function adaptTo(
  service: Service,
  treebank: Treebank,
  work: Work,
  { keepsBase = false } = {},
): Promise<Adapted> {
  const { sources } = service;
  const sentences = await learnableSentences(service, treebank, work.signal);
  const earlier = await sources.adapted.of(treebank).catch(() => undefined);
  const buildsOn = earlier && (keepsBase || !(await hasOtherBase(service, treebank)));
  const start = buildsOn ? earlier : await sources.baseModel(treebank);
  const { language } = treebank;

  let latest: Uint8Array | undefined;
  try {
    for await (latest of trained(service, { start, language, sentences }, work))
      if (!earlier) await sources.replaceAdapted(treebank, latest);
  } catch (error) {
    if (latest && !earlier) await sources.replaceAdapted(treebank);
    throw error;
  }
  if (!latest) throw new Error('training gave no model');
  if (earlier) await sources.replaceAdapted(treebank, latest);
  const model = storedModel(latest);
  const { before = 0, after = 0 } = model.adaptation?.accuracy ?? {};
  return { description: describeAdaptation(model), isWorse: after < before };
}

async function learnableSentences(
  service: Service,
  { files, members }: Treebank,
  signal: AbortSignal,
): Promise<Sentence[]> {
  const { treebanks } = service;
  // Files may have come and gone since it was opened.
  const uri = [...files].find(({ isOpen }) => isOpen)?.uri ?? members.uris[0];
  const present = (await treebanks.discovery.treebankOf(uri)) ?? members;
  const hold = await treebanks.hold(present, signal);
  try {
    if (hold.failures.length > 0) throw hold.failures[0];
    const { sentences, shortfall } = await learnableIn(service, hold.treebank);
    if (shortfall) throw new Error(shortfall);
    return sentences;
  } finally {
    hold.dispose();
  }
}

/** Better and better models. */
async function* trained(
  { host: { installation } }: Service,
  {
    sentences,
    ...course
  }: { start: StoredModel; language?: string; sentences: readonly Sentence[] },
  { signal, advance }: Work,
): AsyncGenerator<Uint8Array> {
  const request = { ...course, sentences: sentences.map(toSend) };
  const kernels = await installation.kernels();
  signal.throwIfAborted();
  const thread = new Thread<AdaptationCalls>(installation, 'adaptation', kernels);
  signal.addEventListener('abort', () => void thread.stop());

  const started = Date.now();
  let told = 0;
  const onProgress = (done: number): void => {
    advance?.(done - told, timeLeft(done, Date.now() - started));
    told = done;
  };
  try {
    let bytes = await thread.call('adapt', request, onProgress);
    for (; bytes; bytes = await thread.call('improve', null, onProgress)) yield bytes;
  } finally {
    await thread.stop();
  }
}

function timeLeft(done: number, elapsedMs: number): string {
  if (done < 0.02) return 'starting';
  const seconds = ((1 - done) / done) * (elapsedMs / 1000);
  return seconds > 90
    ? `about ${Math.round(seconds / 60)} minutes left`
    : `about ${5 * Math.ceil(seconds / 5)} seconds left`;
}
