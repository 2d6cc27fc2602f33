import { detach } from './cell-cache';
import { HeldViolations } from './held-violations';
import type { Id } from './metadata';
import type { Fault } from './report';

const SUFFIXES = ['alt', 'part'] as const;

/** The numbers in a parallel id. 0 stands for none. */
type Instance = Record<(typeof SUFFIXES)[number], number>;

/**
 * What the files of one treebank must agree on. It holds copies of the ids and nothing else of the
 * text, so a stream of any length can pass through it.
 */
export class TreebankRegister {
  /** Whether the first parsed sentence had an enhanced graph. */
  hasEnhancedGraphs: boolean | undefined;
  hasEmptyNodes = false;
  hasEnhancedOrphans = false;

  /** From each id to its sentence, counted through all the files: a small integer takes no memory. */
  private readonly sentIds = new Map<string, number>();
  private readonly parallelIds = new Map<string, number>();
  private readonly lastInstances = new Map<string, Instance>();
  private readonly files: { name: string; sentencesBefore: number }[] = [];
  private lastSentence = 0;

  /**
   * @param held Whoever gives the register to a `FileValidator` calls `held.end` after the last file.
   * @param repeatedIds The only ids worth recording, for a caller that knows them beforehand.
   */
  constructor(
    readonly held = new HeldViolations(),
    private readonly repeatedIds?: ReadonlySet<string>,
  ) {}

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

  addParallelId(id: string, sentenceNumber: number): Fault[] {
    const owner = this.claim(this.parallelIds, id, sentenceNumber);
    if (owner) {
      const message = `${owner} has this parallel id. Tell them apart by /alt1 and /alt2, or /part1 and /part2.`;
      return [
        { code: 'non-unique-parallel-id', message: message[0].toUpperCase() + message.slice(1) },
      ];
    }
    const [corpus, sentence, suffix = ''] = id.split('/');
    const number = (pattern: RegExp): number => Number(pattern.exec(suffix)?.[1] ?? 0);
    const instance = { alt: number(/alt(\d+)/), part: number(/part(\d+)/) };
    const key = detach(`${corpus}/${sentence}`);
    const last = this.lastInstances.get(key);
    this.lastInstances.set(key, instance);
    // The official validator counts the two apart, so each must rise at every instance, or never occur.
    return SUFFIXES.filter((name) => !isNext(instance[name], last?.[name])).map((name) => ({
      code: `parallel-id-${name}`,
      message: `Number all sentences of ${key} in file order as ${name}1, ${name}2 and so on, or none.`,
    }));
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

function isNext(number: number, last: number | undefined): boolean {
  return last === undefined ? number <= 1 : number === (last && last + 1);
}
