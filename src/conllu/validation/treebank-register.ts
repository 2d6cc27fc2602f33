import { detach } from './cell-cache';
import type { Id } from './metadata';
import type { Fault } from './report';

interface Instance {
  readonly alt: number;
  readonly part: number;
}

/**
 * What the files of one treebank must agree on. It holds copies of the ids and nothing else of the
 * text, so a stream of any length can pass through it.
 */
export class TreebankRegister {
  /** Whether the first parsed sentence had an enhanced graph. */
  hasEnhancedGraphs: boolean | undefined;
  hasFeatures = false;
  hasEmptyNodes = false;
  hasEnhancedOrphans = false;

  /** From each id to its sentence, counted through all the files: a small integer takes no memory. */
  private readonly sentIds = new Map<string, number>();
  private readonly parallelIds = new Map<string, number>();
  private readonly lastInstances = new Map<string, Instance>();
  private readonly files: { name: string; sentencesBefore: number }[] = [];
  private lastSentence = 0;

  /** @param repeatedIds The only ids worth recording, for a caller that knows them beforehand. */
  constructor(private readonly repeatedIds?: ReadonlySet<string>) {}

  /** Files pass through one after the other. */
  startFile(name: string): void {
    this.files.push({ name, sentencesBefore: this.lastSentence });
  }

  addSentId(id: Id, sentenceNumber: number): Fault | undefined {
    if (this.repeatedIds?.size === 0 || this.repeatedIds?.has(id.value) === false) return undefined;
    const owner = this.claim(this.sentIds, id.value, sentenceNumber);
    return owner
      ? { code: 'non-unique-sent-id', message: `Choose another id: ${owner} has this one.` }
      : undefined;
  }

  addParallelId(id: string, sentenceNumber: number): Fault | undefined {
    const owner = this.claim(this.parallelIds, id, sentenceNumber);
    if (owner) {
      const message = `${owner} has this parallel id. Tell them apart by /alt1 and /alt2, or /part1 and /part2.`;
      return {
        code: 'non-unique-parallel-id',
        message: message[0].toUpperCase() + message.slice(1),
      };
    }
    const [corpus, sentence, suffix = ''] = id.split('/');
    const number = (pattern: RegExp): number => Number(pattern.exec(suffix)?.[1] ?? 0);
    const instance = { alt: number(/alt(\d+)/), part: number(/part(\d+)/) };
    const key = detach(`${corpus}/${sentence}`);
    const last = this.lastInstances.get(key);
    this.lastInstances.set(key, instance);
    return sequenceFault(key, instance, last);
  }

  /** Records an id, or names the sentence that has it already. */
  private claim(ids: Map<string, number>, id: string, sentenceNumber: number): string | undefined {
    const current = this.files[this.files.length - 1];
    const owner = ids.get(id);
    if (owner === undefined) {
      this.lastSentence = current.sentencesBefore + sentenceNumber;
      ids.set(detach(id), this.lastSentence);
      return undefined;
    }
    const file = this.files.findLast(({ sentencesBefore }) => sentencesBefore < owner) ?? current;
    return `sentence ${owner - file.sentencesBefore}${file === current ? '' : ` of ${file.name}`}`;
  }
}

/** Translations of one sentence count alt1, alt2…, and the pieces of each count part1, part2… */
function sequenceFault(
  key: string,
  { alt, part }: Instance,
  last: Instance | undefined,
): Fault | undefined {
  const continuesLast = last !== undefined && alt === last.alt;
  const startsNext = last ? last.alt > 0 && alt === last.alt + 1 : alt <= 1;
  if (!continuesLast && !startsNext) {
    const message = `Number all translations of ${key} in file order: alt1, alt2 and so on.`;
    return { code: 'parallel-id-alt', message };
  }
  if (continuesLast ? last.part > 0 && part === last.part + 1 : part <= 1) return undefined;
  return {
    code: 'parallel-id-part',
    message: `Number all parts of ${key} in file order: part1, part2 and so on.`,
  };
}
