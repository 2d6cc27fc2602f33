import { applyEdits, setCells } from '../../conllu/edits';
import { bareText } from '../../conllu/identity';
import { readSentence } from '../../conllu/read';
import { metadata, type Row, type Sentence } from '../../conllu/sentence';
import { hashText } from '../../trees/random';

/** `keep`: a person looked at a finding and let it stand. `unreviewed`: the model filled the arc in. */
export type Status = 'keep' | 'unreviewed';

/** The cells that a decision is about. When any of them changes, it lapses. */
export type DecidedArc = Pick<Row, 'id' | 'form' | 'head' | 'deprel'>;

export interface Decision {
  /** Finds the sentence wherever it moves, and whatever its id becomes. */
  readonly textHash: string;
  /** Finds it after its text is corrected. Empty if it has none. */
  readonly sentId: string;
  readonly status: Status;
  readonly arcs: readonly DecidedArc[];
  readonly note: string;
}

/** An immutable set of review decisions. Words count from 1. */
export class Decisions {
  private readonly byKey = new Map<string, Decision[]>();

  constructor(readonly all: readonly Decision[] = []) {
    for (const decision of all) {
      for (const key of keysOf(decision))
        this.byKey.set(key, [...(this.byKey.get(key) ?? []), decision]);
    }
  }

  /** The words of a sentence whose present arcs have this status. */
  words(status: Status, sentence: Sentence): number[] {
    const arcs = this.about(status, sentence).flatMap((decision) => decision.arcs);
    if (arcs.length === 0) return [];
    return sentence.words.flatMap((row, index) =>
      arcs.some((arc) => isSameArc(arc, row)) ? index + 1 : [],
    );
  }

  /** Each kept arc has a line of its own, so that two people's decisions merge. */
  keeping(entries: readonly { sentence: Sentence; word: number }[], note: string): Decisions {
    const kept = entries.map(({ sentence, word }) => decisionOn(sentence, 'keep', [word], note));
    const replaced = new Set(
      entries.flatMap(({ sentence, word }) =>
        this.about('keep', sentence).filter(
          ({ arcs }) => arcs[0].id === sentence.words[word - 1].id,
        ),
      ),
    );
    return new Decisions([...this.all.filter((old) => !replaced.has(old)), ...kept]);
  }

  /** Makes exactly these the unreviewed words of each sentence. */
  withUnreviewed(entries: readonly { sentence: Sentence; words: readonly number[] }[]): Decisions {
    const isAbout =
      (sentence: Sentence) =>
      (old: Decision): boolean =>
        old.textHash === identityOf(sentence).textHash ||
        old.arcs.some((arc) => sentence.words.some((row) => isSameArc(arc, row)));
    const replaced = new Set(
      entries.flatMap(({ sentence }) =>
        this.about('unreviewed', sentence).filter(isAbout(sentence)),
      ),
    );
    const marked = entries
      .filter(({ words }) => words.length > 0)
      .map(({ sentence, words }) => decisionOn(sentence, 'unreviewed', words, ''));
    return new Decisions([...this.all.filter((old) => !replaced.has(old)), ...marked]);
  }

  /** The sentence without the arcs that only the model vouches for. */
  reviewedPart(sentence: Sentence): Sentence {
    const edits = this.words('unreviewed', sentence).flatMap((word) =>
      setCells(sentence, sentence.words[word - 1], { head: '_', deprel: '_' }),
    );
    return edits.length > 0
      ? readSentence(applyEdits(sentence.source, edits), sentence.layout)
      : sentence;
  }

  private about(status: Status, sentence: Sentence): Decision[] {
    if (this.all.length === 0) return [];
    const found = keysOf(identityOf(sentence)).flatMap((key) => this.byKey.get(key) ?? []);
    return [...new Set(found)].filter((decision) => decision.status === status);
  }
}

type Identity = Pick<Decision, 'textHash' | 'sentId'>;

const identities = new WeakMap<Sentence, Identity>();

function identityOf(sentence: Sentence): Identity {
  const identity = identities.get(sentence) ?? {
    textHash: hashText(bareText(sentence)).toString(16).padStart(14, '0'),
    sentId: metadata(sentence, 'sent_id') ?? '',
  };
  identities.set(sentence, identity);
  return identity;
}

function keysOf({ textHash, sentId }: Identity): string[] {
  return sentId === '' ? [textHash] : [textHash, `#${sentId}`];
}

function decisionOn(
  sentence: Sentence,
  status: Status,
  words: readonly number[],
  note: string,
): Decision {
  const arcs = [...new Set(words)].sort((a, b) => a - b).map((word) => sentence.words[word - 1]);
  return {
    ...identityOf(sentence),
    status,
    note,
    arcs: arcs.map(({ id, form, head, deprel }) => ({ id, form, head, deprel })),
  };
}

function isSameArc(a: DecidedArc, b: DecidedArc): boolean {
  return a.id === b.id && a.form === b.form && a.head === b.head && a.deprel === b.deprel;
}
