import { describe, expect, it } from 'vitest';
import { Outline } from '../../src/service/features/outline';
import { Alignment, type AlignedSentence } from '../../src/service/features/typing/alignment';
import { cellAt } from '../../src/service/features/typing/cell-at';
import { completionsAt } from '../../src/service/features/typing/completion';
import { MemoryEditor } from '../support/memory-host';
import { conllu } from '../support/sentences';

const ROWS = [
  '1 She she PRON _ Case=Nom|PronType=Prs 2 nsubj _ _',
  '2 cut cut VERB _ Tense=Past 0 root _ _',
  '3 her her PRON _ Case=Gen|Poss=Yes|PronType=Prs 4 nmod:poss _ _',
  '4 bread bread NOUN _ Number=Sing|Style=Coll 2 obj _ _',
  '5 today today NOUN _ Number=Sing 2 obl _ _',
];
const textOf = (rows: string[]) => `${rows.join('\n').replaceAll(' ', '\t')}\n\n`;

/** Opens the sentence, and types over one row. `^` marks the cursor. */
async function completions(row: string, scores?: object) {
  const line = Number.parseInt(row) - 1;
  const editor = new MemoryEditor({
    'a.conllu': textOf(ROWS),
    ...(scores && { 'a.scores.jsonl': JSON.stringify(scores) }),
  });
  const file = await editor.open('a.conllu');
  editor.type('a.conllu', () => textOf(ROWS.with(line, row.replace('^', ''))));
  // The list of heads does not wait long for a worker to start.
  if (scores) await editor.workspace.scheduler.finish(file.treebank);
  const position = { line, character: row.indexOf('^') };
  return (await completionsAt(editor.workspace, file, position, new AbortController().signal))!;
}

const labels = (items: { text: string; name?: string }[]) =>
  items.map(({ text, name }) => name ?? text);

it('finds the cell at a cursor, and none where the text has just been deleted', async () => {
  const file = await new MemoryEditor({ 'a.conllu': conllu('Go/VERB/0/root') }).open('a.conllu');
  expect(cellAt(file, { line: 2, character: 3 })).toMatchObject({ column: 'form', text: 'Go' });
  expect(cellAt(file, { line: 5, character: 3 })).toBeUndefined();
});

describe('completion', () => {
  it('offers the 17 tags, the commonest first, and moves on in a new row', async () => {
    const items = await completions('5 today today N^');
    expect(items).toHaveLength(17);
    expect(items[0]).toMatchObject({ insertion: 'PRON\t', span: { start: 14, end: 15 } });
  });

  it('counts the tags as they stand after an edit, without the one that is being typed', async () => {
    const items = await completions('1 She she VERB^ _ _ 2 nsubj _ _');
    expect(labels(items).slice(0, 3)).toEqual(['VERB', 'NOUN', 'PRON']);
    expect(items.slice(0, 3).map(({ description }) => description?.slice(-2))).toEqual([
      '1×',
      '2×',
      '1×',
    ]);
  });

  it('offers feature names, those of this tag first, but none that the cell has', async () => {
    const names = labels(await completions('5 today today NOUN _ Number=Sing|^ 2 obl _ _'));
    expect(names[0]).toBe('Style=');
    expect(names.filter((name) => /^(Tense|Abbr|Number)=/.test(name))).toEqual(['Tense=', 'Abbr=']);
  });

  it('offers values, the treebank’s own first, in place of one value', async () => {
    const items = await completions('1 She she PRON _ Case=N^o|PronType=Prs 2 nsubj _ _');
    expect(labels(items).slice(0, 2)).toEqual(['Gen', 'Abe']);
    expect(items[0].span).toEqual({ start: 22, end: 24 });
  });

  it('offers the treebank’s subtypes first, and not what is half typed', async () => {
    const relations = labels(await completions('5 today today NOUN _ _ 2 obl:t^ _ _'));
    expect(relations[0]).toBe('nmod:poss');
    expect(relations).toHaveLength(38);
  });

  const probabilities = [
    [0, 0, 1, 0, 0, 0],
    [1, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 1, 0],
    [0, 0, 1, 0, 0, 0],
    [0, 0.2, 0.7, 0, 0.1, 0],
  ];
  it.each(['_ ^ obl _ _', '_ ^', '_ br^ obl _ _'])(
    'offers heads as words, the likeliest first, in ‘%s’',
    async (row) => {
      const items = await completions(`5 today today NOUN _ ${row}`, { probabilities });
      expect(labels(items)).toEqual(['cut', 'She', 'bread', 'her', 'ROOT']);
      expect([items[0].insertion.trim(), items[0].description]).toEqual(['2', '70%']);
    },
  );

  it('offers the nearest heads when there is no distribution, and keeps the typed one chosen', async () => {
    const items = await completions('4 bread bread NOUN _ _ 2^ obj _ _', {
      sent_id: 'other',
      probabilities,
    });
    expect(labels(items)).toEqual(['today', 'cut', 'She', 'ROOT', 'her']);
    expect(labels(items.filter(({ isPresent }) => isPresent))).toEqual(['cut']);
  });
});

/** Holds up the parser, which would otherwise go through a large file on this thread. */
const NEVER = new Promise(() => {});

/** Five lines each. */
const manySentences = (count: number) =>
  Array.from({ length: count }, (_, id) =>
    conllu('Owls/NOUN/2/nsubj hoot/VERB/0/root', `s${id + 1}`),
  ).join('');

describe('alignment', () => {
  async function aligned(text: string, showsHints = false) {
    const editor = new MemoryEditor({ 'a.conllu': text });
    editor.workers.gate = NEVER;
    const file = await editor.open('a.conllu');
    const alignment = new Alignment(editor.workspace, {
      shortens: true,
      widthBeforeHead: 40,
      showsHints,
    });
    return { editor, file, alignment };
  }

  /** The lines as an editor would draw them, with a space for a tab. */
  function drawn(rows: string[], [{ parts }]: AlignedSentence[]) {
    return rows.map((row, line) =>
      parts
        .filter((part) => part.line === line)
        .reduceRight((text, part) => {
          const shown = part.kind === 'gap' ? ' '.repeat(1 + part.extra) : '…';
          return text.slice(0, part.start) + shown + text.slice(part.end);
        }, row),
    );
  }

  it('starts each column at one place, and shortens FEATS to keep HEAD in view', async () => {
    const { file, alignment } = await aligned(textOf(ROWS));
    const lines = drawn(ROWS, alignment.inView(file, [[0, 5]], []));
    const starts = lines.map((line) => [...line.matchAll(/\S+/g)].map(({ index }) => index));
    expect(new Set(starts.map(String)).size).toBe(1);
    expect(starts[0][6]).toBeLessThanOrEqual(40);
    expect(lines[2]).toContain('…');
  });

  it('shows a cell whole under the cursor, and where it has an error', async () => {
    const { file, alignment } = await aligned(textOf(ROWS));
    expect(
      drawn(ROWS, alignment.inView(file, [[0, 5]], [{ line: 2, character: 20 }]))[2],
    ).toContain('Case=Gen|Poss=Yes|PronType=Prs');

    const rows = ROWS.with(2, ROWS[2].replace('=Prs', '=prs'));
    const faulty = await aligned(textOf(rows));
    await faulty.editor.workspace.validation.current(faulty.file);
    expect(drawn(rows, faulty.alignment.inView(faulty.file, [[0, 5]], []))[2]).toContain(
      'PronType=prs',
    );
  });

  it('lays out only what is near the view, and after a key only the sentence and its neighbours', async () => {
    const { editor, file, alignment } = await aligned(manySentences(200));
    const before = alignment.inView(file, [[500, 530]], []);
    expect([before[0].firstLine, before.at(-1)!.firstLine]).toEqual([460, 570]);
    editor.type('a.conllu', (text) => text.replace('= s103\n', '= s103b\n'));
    const after = alignment.inView(file, [[500, 530]], []);
    const fresh = after.filter((sentence) => !before.includes(sentence));
    expect(fresh.map(({ firstLine }) => firstLine)).toEqual([505, 510, 515]);
  });

  it('leaves room for the hints of a sentence whose rows have been read again', async () => {
    const { file, alignment } = await aligned(manySentences(500), true);
    const [{ parts }] = alignment.inView(file, [[0, 4]], []);
    expect(parts.filter((part) => part.kind === 'gap' && part.afterHint)).toHaveLength(1);
    for (const { rows } of file.sentences) expect(rows).toHaveLength(2);
    expect(alignment.inView(file, [[0, 4]], [{ line: 0, character: 0 }])[0].parts).toEqual(parts);
  });
});

describe('the outline', () => {
  it('has every sentence of a small file, and in a large one those around the cursor and the view', async () => {
    const editor = new MemoryEditor({
      'small.conllu': manySentences(1000),
      'large.conllu': manySentences(1500),
    });
    editor.workers.gate = NEVER;
    const outline = new Outline(editor.workspace);
    expect(outline.of(await editor.open('small.conllu'))).toHaveLength(1000);

    const file = await editor.open('large.conllu');
    editor.workspace.view.moveCursor({ uri: file.uri, line: 2 });
    editor.workspace.view.show(new Map([[file.uri, [[5 * 1250, 5 * 1260]]]]));
    const numbers = (first: number, count: number) =>
      Array.from({ length: count }, (_, at) => first + at);
    expect(outline.of(file).map(([{ number }]) => number)).toEqual([
      ...numbers(1, 200),
      ...numbers(1101, 300),
    ]);
  });

  it('names a sentence of CoNLL-U Plus by its source', async () => {
    const text = '# global.columns = ID FORM\n# source_sent_id = . . hill-7\n1\tGo\n\n';
    const editor = new MemoryEditor({ 'a.conllup': text });
    const [[, heading]] = new Outline(editor.workspace).of(await editor.open('a.conllup'));
    expect(heading).toMatchObject({ text: 'Go', id: 'hill-7' });
  });
});
