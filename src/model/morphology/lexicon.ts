import { applyRule, ruleBetween, UNCHANGED, type LemmaRule } from './lemma-rules';
import type { Tags } from './tag-set';

/** One way in which a form was annotated. Form and lemma are in lower case. */
export interface FormEntry extends Tags {
  readonly form: string;
  /** Empty if it had none. */
  readonly lemma: string;
  readonly count: number;
}

/** A rule, with the parts of speech in which it was met. */
interface RuleUse {
  readonly rule: LemmaRule;
  readonly tags: Set<string>;
  forms: number;
  lastForm: string;
}

/** No rule is looked for that takes off more than this. */
const LONGEST_ENDING = 12;
/** Finding a rule takes quadratic time. */
export const LONGEST_FORM = 40;

/**
 * What a language's words have been. While learning from a word, it is `leftOut`: its entry counts
 * one less, so a word that occurs once is as new as words will be later.
 */
export class FormIndex {
  private readonly byForm = new Map<string, FormEntry[]>();
  private readonly byLemma = new Map<string, FormEntry[]>();
  private readonly byEnding = new Map<string, RuleUse[]>();

  /** @param entries Those of one form stand together, the commonest first. */
  constructor(readonly entries: readonly FormEntry[]) {
    const uses = new Map<string, RuleUse>();
    for (const entry of entries) {
      const { form, lemma, upos } = entry;
      append(this.byForm, form, entry);
      if (lemma === '') continue;
      append(this.byLemma, lemma, entry);
      const rule = ruleBetween(form, lemma);
      if (rule === UNCHANGED) continue;
      const key = rule.join('\t');
      const use = uses.get(key) ?? { rule, tags: new Set<string>(), forms: 0, lastForm: '' };
      uses.set(key, use);
      use.tags.add(upos);
      use.forms += Number(use.lastForm !== form);
      use.lastForm = form;
    }
    for (const use of uses.values()) if (use.forms > 1) append(this.byEnding, use.rule[2], use);
  }

  get hasLemmas(): boolean {
    return this.byLemma.size > 0;
  }

  entriesOf(form: string, leftOut?: FormEntry): readonly FormEntry[] {
    const entries = this.byForm.get(form) ?? [];
    return leftOut ? without(entries, leftOut).sort(commonestFirst) : entries;
  }

  formsOf(lemma: string, leftOut?: FormEntry): readonly FormEntry[] {
    const entries = this.byLemma.get(lemma) ?? [];
    return leftOut?.lemma === lemma ? without(entries, leftOut) : entries;
  }

  /** What the form may be a form of, by each rule that served several others. */
  *derivations(form: string): Generator<{ lemma: string; rule: LemmaRule; tags?: Set<string> }> {
    yield { lemma: form, rule: UNCHANGED };
    for (let length = 0; length <= Math.min(form.length, LONGEST_ENDING); length++) {
      for (const { rule, tags } of this.byEnding.get(form.slice(form.length - length)) ?? []) {
        if (form.startsWith(rule[0]) && rule[0].length + length < form.length)
          yield { lemma: applyRule(rule, form), rule, tags };
      }
    }
  }
}

function without(entries: readonly FormEntry[], leftOut: FormEntry): FormEntry[] {
  return entries
    .map((entry) => (entry === leftOut ? { ...entry, count: entry.count - 1 } : entry))
    .filter(({ count }) => count > 0);
}

export function commonestFirst(a: FormEntry, b: FormEntry): number {
  return b.count - a.count;
}

function append<Value>(table: Map<string, Value[]>, key: string, value: Value): void {
  if (!table.get(key)?.push(value)) table.set(key, [value]);
}
