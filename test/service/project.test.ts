import { describe, expect, it } from 'vitest';
import { addRule, silence } from '../../src/service/features/project';
import { MemoryEditor, ROOTS } from '../support/memory-host';
import { conllu } from '../support/sentences';

const PROJECT = 'treebank-lens.json';
const RULES = 'treebank-lens.rules';
const project = (values: object) => JSON.stringify({ version: 1, ...values }, null, 2);
const sound = conllu('Geese/NOUN/2/nsubj honk/VERB/0/root', 'geese');
const faulty = sound.replace('NOUN', 'NUON');
const rule = 'version 1\nrule verbs { pattern { V [upos=VERB] } }\n';

async function severityOf(editor: MemoryEditor, path: string, code = 'unknown-upos') {
  await editor.open(path);
  return (await editor.diagnostics(path)).find((found) => found.code === code)?.severity;
}

async function treebanksOf({ workspace, disk }: MemoryEditor) {
  const all = await workspace.treebanks.inWorkspace();
  return Object.fromEntries(all.map(({ name, uris }) => [name, uris.map(disk.describe)]));
}

describe('a project file', () => {
  it('governs its own repository, from not-to-release in one of UD', async () => {
    const editor = new MemoryEditor({
      [PROJECT]: project({ severity: { 'unknown-upos': 'off' } }),
      'loose.conllu': faulty,
      'clone/.git': '',
      'clone/a.conllu': faulty,
      'UD_Goose-Pond/b.conllu': faulty,
      [`UD_Goose-Pond/not-to-release/${RULES}`]: rule,
      [`UD_Goose-Pond/not-to-release/${PROJECT}`]: project({
        severity: { 'unknown-upos': 'info', 'rule/verbs': 'error' },
      }),
    });
    expect(await severityOf(editor, 'loose.conllu')).toBeUndefined();
    expect(await severityOf(editor, 'clone/a.conllu')).toBe('error');
    expect(await severityOf(editor, 'UD_Goose-Pond/b.conllu')).toBe('info');
    expect(await severityOf(editor, 'UD_Goose-Pond/b.conllu', 'rule/verbs')).toBe('error');
  });

  it('outranks the settings only where it speaks', async () => {
    const editor = new MemoryEditor(
      {
        'a.conllu': faulty,
        [PROJECT]: project({ thresholds: { budget: 0.2 }, severity: { 'unknown-upos': 'hint' } }),
      },
      {
        settings: {
          thresholds: { budget: 0.1, sureAbove: 0.7 },
          validation: { silenced: ['unknown-upos'] },
        },
      },
    );
    expect(await severityOf(editor, 'a.conllu')).toBe('hint');
    expect(editor.workspace.settings.of(editor.file('a.conllu')).thresholds).toEqual({
      unlikelyBelow: 0.01,
      sureAbove: 0.7,
      budget: 0.2,
    });
  });

  it('is followed as it is made, spoiled and deleted', async () => {
    const editor = new MemoryEditor({ 'a.conllu': faulty, [RULES]: rule });
    const both = async () => [
      await severityOf(editor, 'a.conllu'),
      await severityOf(editor, 'a.conllu', 'rule/verbs'),
    ];
    const quiet = project({ severity: { 'unknown-upos': 'warning', 'rule/verbs': 'off' } });
    expect(await both()).toEqual(['error', 'warning']);
    await editor.write(PROJECT, quiet);
    expect(await both()).toEqual(['warning', undefined]);
    await editor.write(PROJECT, quiet.replace('"off"', '"of"'));
    expect(await both()).toEqual(['error', 'warning']);
    expect(editor.workspace.settings.projects).toMatchObject([{ problems: [{ line: 4 }] }]);
    await editor.write(PROJECT, quiet);
    await editor.disk.remove(editor.uri(PROJECT));
    await editor.workspace.changedOnDisk(editor.uri(PROJECT));
    expect(await both()).toEqual(['error', 'warning']);
  });

  it.each(Object.values(ROOTS))('names treebanks and leaves files out, under %s', async (root) => {
    const paths = ['talk/a', 'radio/b', 'radio/old/c', 'drafts/d', 'books/e'];
    const editor = new MemoryEditor(
      {
        ...Object.fromEntries(paths.map((path) => [`${path}.conllu`, sound])),
        [PROJECT]: project({
          treebanks: { spoken: ['talk/*.conllu', './radio/'] },
          exclude: ['drafts/**', '**/old'],
        }),
      },
      { root, settings: { treebanks: { all: ['**/*.conllu'] } } },
    );
    expect(await treebanksOf(editor)).toEqual({
      spoken: ['radio/b.conllu', 'talk/a.conllu'],
      books: ['books/e.conllu'],
    });
    expect((await editor.open('talk/a.conllu')).treebank.members.uris).toHaveLength(2);
    expect((await editor.open('radio/old/c.conllu')).treebank.members.uris).toHaveLength(1);
    await editor.write(PROJECT, project({}));
    await editor.workspace.treebanks.settled();
    expect(editor.file('talk/a.conllu').treebank.members.uris).toHaveLength(5);
    await editor.write(PROJECT, project({ exclude: ['books'] }));
    await editor.workspace.treebanks.settled();
    expect(editor.file('talk/a.conllu').treebank.files.size).toBe(4);
  });

  it('names a model and a data folder only once the workspace is trusted', async () => {
    const editor = new MemoryEditor(
      {
        'a.conllu': sound,
        [PROJECT]: project({ model: 'own.model', validation: { dataFolder: '../data', level: 2 } }),
      },
      { settings: { isTrusted: false } },
    );
    const { settings, sources, host } = editor.workspace;
    editor.disk.put(editor.uri('own.model'), await editor.disk.read(host.bundledModel));
    const file = await editor.open('a.conllu');
    const state = async () => {
      const { level, dataFolder } = settings.of(file).validation;
      return [(await sources.analyzer(file, 'foreground')).source.name, dataFolder, level];
    };
    expect(await state()).toEqual(['Bundled model', undefined, 2]);
    settings.update({ isTrusted: true });
    expect(await state()).toEqual(['own.model', 'file:///home/data', 2]);
  });
});

describe('silencing', () => {
  it('makes the file where UD allows it, and spares the release nothing', async () => {
    const path = 'UD_Goose-Pond/a.conllu';
    const editor = new MemoryEditor({ [path]: faulty });
    expect(await severityOf(editor, path)).toBe('error');
    const uri = await silence(editor.workspace, editor.uri(path), 'unknown-upos');
    expect(uri).toBe(editor.uri(`UD_Goose-Pond/not-to-release/${PROJECT}`));
    expect(await severityOf(editor, path)).toBeUndefined();
    const options = await editor.workspace.validation.options(editor.file(path), 'release');
    expect(options.silenced).toEqual([]);
  });

  it('keeps a byte order mark, and leaves a faulty file alone', async () => {
    const editor = new MemoryEditor({ 'a.conllu': faulty, [PROJECT]: `\uFEFF${project({})}` });
    const quieten = (code: string) => silence(editor.workspace, editor.uri('a.conllu'), code);
    await quieten('rule/verbs');
    expect(editor.stored(PROJECT)).toBe(`\uFEFF${project({ severity: { 'rule/verbs': 'off' } })}`);
    await editor.write(PROJECT, '{\n"version": 1,,');
    await expect(quieten('unknown-upos')).rejects.toThrow(`${PROJECT}:2: This is not JSON`);
    expect(editor.stored(PROJECT)).toBe('{\n"version": 1,,');
  });
});

describe('a saved rule', () => {
  const verbs = { name: 'verbs', message: 'A verb.', pattern: 'pattern { V [upos=VERB] }' };

  it('marks its own treebank alone, and can be saved for another', async () => {
    const paths = ['xx_a-ud-dev.conllu', 'xx_b-ud-dev.conllu', 'odd [1]/c.conllu'];
    const editor = new MemoryEditor(Object.fromEntries(paths.map((path) => [path, sound])));
    const marked = async () => {
      const codes = [];
      for (const path of paths) {
        await editor.open(path);
        const found = await editor.diagnostics(path);
        codes.push(found.flatMap(({ code }) => (code.startsWith('rule/') ? code : [])).join());
      }
      return codes;
    };
    await addRule(editor.workspace, await editor.open(paths[0]), verbs);
    expect(await marked()).toEqual(['rule/verbs', '', '']);
    for (const path of [paths[2], paths[0]])
      await addRule(editor.workspace, editor.file(path), verbs);
    expect(await marked()).toEqual(['rule/verbs', '', 'rule/verbs-2']);
    expect(editor.stored(RULES)).toContain('files "odd [1]"\n');
  });

  it('names no files where the rules govern one treebank', async () => {
    const editor = new MemoryEditor({ 'UD_Goose-Pond/a.conllu': sound, 'b.conllu': sound });
    await addRule(editor.workspace, await editor.open('UD_Goose-Pond/a.conllu'), verbs);
    expect(editor.stored(`UD_Goose-Pond/not-to-release/${RULES}`)).toBe(
      `version 1\n\nrule verbs {\n  message "A verb."\n  ${verbs.pattern}\n}\n`,
    );
  });
});
