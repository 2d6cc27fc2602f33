import pLimit from 'p-limit';
import { bareText } from '../../conllu/identity';
import { wordCount, type Sentence } from '../../conllu/sentence';
import type { Host } from '../../host/host';
import { joined, type Uri } from '../../host/uri';
import { hasTextOf } from '../../model/folds';
import { InputError } from '../../storage/input-error';
import { openModel, storedModel, type StoredModel } from '../../storage/stored-model';
import { readCard, writeCard, type ModelCard } from './model-cards';
import type { Treebank } from './treebank';
import type { Treebanks } from './treebanks';

const NAME = 'Adapted model';
/** So many sentences, evenly spread, tell whether a model knows a treebank. */
const MOST_TRIED = 300;
/** Unrelated treebanks share a few, such as "Thank you." */
const FEWEST_KNOWN = 5;

/** A model's address without its ending. Its card has the same. */
type Stem = Uri;

interface Orphan {
  readonly stem: Stem;
  readonly card: ModelCard;
  /** How many of the treebank's words. */
  readonly known: number;
}

/**
 * Each treebank's adapted model, kept in the extension's own storage and never in the repository.
 * A treebank owns the one that is named after its place. Without one it may have been moved, so it
 * takes over a model that knows its sentences and whose owner has gone.
 */
export class AdaptedModels {
  private loaded = new WeakMap<Treebank, Promise<StoredModel | undefined>>();
  /** Those that nothing could find again, such as an untitled document's. */
  private readonly passing = new WeakMap<Treebank, StoredModel | undefined>();
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly host: Host,
    private readonly treebanks: Treebanks,
  ) {}

  /** Rejects if the stored model is damaged. */
  of(treebank: Treebank): Promise<StoredModel | undefined> {
    const model = this.loaded.get(treebank) ?? this.inTurn(() => this.load(treebank));
    this.loaded.set(treebank, model);
    return model;
  }

  /** Without `bytes`, goes back to the base model. */
  async replace(treebank: Treebank, bytes?: Uint8Array): Promise<void> {
    const model = bytes && storedModel(bytes, NAME);
    await this.inTurn(async () => {
      const stem = await this.stemOf(treebank);
      if (stem) await this.store(stem, treebank, model);
      else this.passing.set(treebank, model);
    });
    // It may have been closed and opened again since the caller got it.
    for (const other of [treebank, ...this.treebanks.all])
      if (other.members.key === treebank.members.key) this.loaded.delete(other);
  }

  unload(): void {
    this.loaded = new WeakMap();
  }

  private async load(treebank: Treebank): Promise<StoredModel | undefined> {
    const stem = await this.stemOf(treebank);
    if (!stem) return this.passing.get(treebank);
    const { uris } = treebank.members;
    const own = await this.read(stem);
    const card = await this.cardAt(stem, own);
    if (card && String(card.owner?.uris) !== String(uris))
      await this.putCard(stem, { ...card, owner: { uris: [...uris] } }).catch(() => {});
    if (own || card) return own;

    const orphan = await this.bestOrphan(treebank);
    const model = orphan && (await this.read(orphan.stem).catch(() => undefined));
    if (!model) return undefined;
    // If it cannot be moved, it serves from where it is. An unknown owner may still come for it.
    await this.store(stem, treebank, model).then(
      () => orphan.card.owner && this.remove(orphan.stem),
      () => {},
    );
    return model;
  }

  /** Of the models whose owner is gone or unknown, the one that knows most of the treebank. */
  private async bestOrphan(treebank: Treebank): Promise<Orphan | undefined> {
    const names = await this.host.files.namesIn(this.folder);
    const stems = names.flatMap((name) => /^\w+(?=\.model$)/.exec(name) ?? []);
    if (stems.length === 0) return undefined;
    // The file that was opened may be a new one, so the sample of the others counts too.
    if (sentencesOf(treebank).length < MOST_TRIED) await this.treebanks.settled();
    const sentences = sentencesOf(treebank);
    const members = new Set(treebank.members.uris);

    let best: Orphan | undefined;
    for (const stem of stems.map((name) => joined(this.folder, name))) {
      const card = await this.cardAt(stem);
      const known = card ? wordsKnownTo(card, sentences) : 0;
      if (!card || known <= (best?.known ?? 0)) continue;
      const elsewhere = card.owner?.uris.filter((uri) => !members.has(uri)) ?? [];
      if (!(await this.hasAny(elsewhere))) best = { stem, card, known };
    }
    return best;
  }

  /** Made anew from the model if it is missing, damaged or older. Undefined if that fails too. */
  private async cardAt(stem: Stem, model?: StoredModel): Promise<ModelCard | undefined> {
    const { files } = this.host;
    const stamp = await this.stampOf(`${stem}.model`);
    const stored = await files
      .read(`${stem}.card`)
      .then(readCard)
      .catch(() => undefined);
    if (stored?.stamp === stamp) return stored;
    model ??= await this.read(stem).catch(() => undefined);
    if (!model) return undefined;
    const card = { ...knowledgeOf(model), stamp, owner: stored?.owner };
    await this.putCard(stem, card).catch(() => {});
    return card;
  }

  /** A card without a model keeps an orphan from taking the place of the one that was forgotten. */
  private async store(stem: Stem, { members }: Treebank, model?: StoredModel): Promise<void> {
    const { files } = this.host;
    const uri = `${stem}.model`;
    if (model) await files.replace(uri, new Uint8Array(model.bytes), await this.stampOf(uri));
    else await files.remove(uri);
    const card = { ...knowledgeOf(model), owner: { uris: [...members.uris] } };
    await this.putCard(stem, { ...card, stamp: await this.stampOf(uri) }).catch(() => {});
  }

  private async read(stem: Stem): Promise<StoredModel | undefined> {
    const { files } = this.host;
    const uri = `${stem}.model`;
    return (await files.stat(uri)) && storedModel(await files.read(uri), files.describe(uri));
  }

  private async putCard(stem: Stem, card: ModelCard): Promise<void> {
    const uri = `${stem}.card`;
    await this.host.files.replace(uri, writeCard(card), await this.stampOf(uri));
  }

  private async remove(stem: Stem): Promise<void> {
    for (const ending of ['model', 'card']) await this.host.files.remove(`${stem}.${ending}`);
  }

  private async stampOf(uri: Uri): Promise<string | null> {
    return (await this.host.files.stat(uri))?.stamp ?? null;
  }

  /** A file that cannot be looked at may well be there. */
  private async hasAny(uris: readonly Uri[]): Promise<boolean> {
    for (const uri of uris) if (await this.host.files.stat(uri).catch(() => true)) return true;
    return false;
  }

  private get folder(): Uri {
    return joined(this.host.editor?.storage.global ?? '', 'models');
  }

  /** None if its model cannot be kept. Some were stored under a drive letter in upper case. */
  private async stemOf({ members: { key, uris } }: Treebank): Promise<Stem | undefined> {
    if (!this.host.editor || !this.host.files.isStored(uris[0])) return undefined;
    const keys = [key, key.replace(/^\/[a-z]:/, (drive) => drive.toUpperCase())];
    const [stem, older] = (await Promise.all(keys.map(hashed))).map((name) =>
      joined(this.folder, name),
    );
    const isOlder =
      !(await this.stampOf(`${stem}.model`)) && (await this.stampOf(`${older}.model`));
    return isOlder ? older : stem;
  }
}

/** A damaged model knows nothing. The damage is reported when it is used. */
function knowledgeOf(model: StoredModel | undefined): Pick<ModelCard, 'anchors' | 'words'> {
  let anchors;
  try {
    anchors = model && openModel(model).folds?.anchors;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return { anchors: anchors ?? new Float64Array(), words: model?.adaptation?.words ?? 0 };
}

function sentencesOf({ orderedFiles }: Treebank): Sentence[] {
  return orderedFiles.flatMap(({ sentences }) => sentences);
}

/** An estimate, or 0 unless that is half of the treebank or half of what the model learned from. */
function wordsKnownTo({ anchors, words }: ModelCard, sentences: readonly Sentence[]): number {
  const stride = Math.ceil(sentences.length / MOST_TRIED);
  const known = sentences.filter(
    (sentence, index) => index % stride === 0 && hasTextOf(anchors, sentence),
  );
  const knownWords = stride * wordCount(known);
  const isEnough =
    new Set(known.map(bareText)).size >= FEWEST_KNOWN &&
    2 * knownWords >= Math.min(wordCount(sentences), words);
  return isEnough ? knownWords : 0;
}

async function hashed(key: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(key));
  return new DataView(digest).getBigUint64(0).toString(16).padStart(16, '0');
}
