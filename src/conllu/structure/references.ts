import { cellSpans } from '../cells';
import { COLUMNS } from '../sentence';
import type { Head, Line, MiscItem, NodesById } from './draft';
import { nameOf, valueOf } from './misc';

/** Their values are lists of `5`, `5.1`, `4-6` or `5:label`, separated by commas. */
const REFERENCES = new Set([
  'CxnElt',
  'CopyOf',
  'CopiedFrom',
  'CheckAttachment',
  'Edep',
  'MentionSpan',
]);
/** Attributes and CoNLL-U Plus columns whose numbers are known to be no IDs. */
const OTHER_NUMBERS =
  /^(L?Translit|[LM]?Gloss|LId|LNumValue|LDeriv|MSeg|Morf|Entity|TokenRange|Align.*|Correct.*|.*Form|.*Lemma|parseme:mwe)$/i;
const LEADING_IDS = /^(\d+(?:\.\d+)?)(?:-(\d+(?:\.\d+)?))?(?=$|:)/;

/** Rewrites the IDs in one sentence's MISC, and notes what it could not or dared not rewrite. */
export class References {
  private readonly dropped: string[] = [];
  private readonly suspects = new Set<string>();

  constructor(private readonly ids: ReadonlyMap<Head, string>) {}

  miscOf(line: Line): string {
    this.suspectExtraColumns(line);
    const items = line.misc.flatMap((item) => {
      if (REFERENCES.has(nameOf(item))) return this.renumbered(item, line);
      this.suspect(nameOf(item), valueOf(item), line, item.scope);
      return item.text;
    });
    return items.length > 0 ? items.join('|') : '_';
  }

  get warnings(): string[] {
    const { dropped, suspects } = this;
    return [
      dropped.length > 0 && `Removed references to words that are gone: ${dropped.join(', ')}.`,
      suspects.size > 0 &&
        `Left as they were, but they may name IDs that changed: ${[...suspects].join(', ')}.`,
    ].filter((warning) => warning !== false);
  }

  private renumbered(item: MiscItem, { form }: Line): string[] {
    const parts = valueOf(item)
      .split(',')
      .flatMap((part) => {
        const [match, ...ends] = LEADING_IDS.exec(part) ?? [];
        const nodes = ends.filter(Boolean).map((id) => item.scope?.get(id));
        if (!match || !nodes.every((node) => node !== undefined)) return part;
        const ids = nodes.map((node) => this.ids.get(node.mergedInto ?? node));
        if (ids.every(Boolean)) return ids.join('-') + part.slice(match.length);
        this.dropped.push(`${nameOf(item)}=${part} on ‘${form}’`);
        return [];
      });
    const start = item.text.slice(0, nameOf(item).length + 1);
    return parts.length > 0 ? [start + parts.join(',')] : [];
  }

  private suspectExtraColumns(line: Line): void {
    if (!line.origin || line.origin.sentence.layout === COLUMNS) return;
    const { sentence, row, scope } = line.origin;
    cellSpans(row).forEach(({ start, end }, index) => {
      const column = sentence.layout[index];
      if (!(COLUMNS as readonly string[]).includes(column))
        this.suspect(column.toUpperCase(), row.source.slice(start, end), line, scope);
    });
  }

  private suspect(name: string, value: string, line: Line, scope: NodesById | undefined): void {
    if (OTHER_NUMBERS.test(name) || value === line.form || value === line.lemma) return;
    // A number that is set off by punctuation, as in 5, 5:obj or ARG0:5.
    const numbers = value.match(/(?<![\p{L}\d._])\d+(\.\d+)?(?![\p{L}\d_])/gu) ?? [];
    const hasMoved = (id: string): boolean => {
      const node = scope?.get(id);
      return node !== undefined && this.ids.get(node) !== id;
    };
    if (numbers.some(hasMoved)) this.suspects.add(name);
  }
}
