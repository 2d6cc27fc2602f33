import { describe, expect, it } from 'vitest';
import { contributes } from '../package.json';

interface Entry {
  readonly command?: string;
  readonly when?: string;
  readonly key?: string;
  readonly mac?: string;
}

const { commandPalette, ...menus } = contributes.menus as Record<string, Entry[]>;
const keys: Entry[] = contributes.keybindings;
const ids = contributes.commands.map(({ command }) => command);
const conditionOf = (id: string) => commandPalette.find(({ command }) => command === id)?.when;
const inPalette = ids.filter((id) => conditionOf(id) !== 'false');

describe('the palette', () => {
  it('has at most 40 commands', () => {
    expect(inPalette.length).toBeLessThanOrEqual(40);
  });

  it('shows in an empty window only the commands that need nothing to be open', () => {
    expect(inPalette.filter((id) => !conditionOf(id)).map((id) => id.split('.')[1])).toEqual([
      'openSample',
      'openTemperatureSample',
      'parseText',
      'importTextFile',
      'checkFile',
      'browseFromDisk',
    ]);
  });

  it('leaves out only what a menu, a key or a quick fix leads to', () => {
    const reached = [...Object.values(menus).flat(), ...keys].map(({ command }) => command);
    reached.push('treebankLens.keepAttachment', 'treebankLens.keepTag');
    expect(ids.filter((id) => !inPalette.includes(id) && !reached.includes(id))).toEqual([]);
  });
});

it('has one side bar icon, whose first view is the treebank', () => {
  expect(contributes.viewsContainers.activitybar).toHaveLength(1);
  expect(Object.values(contributes.views).map(([{ id }]) => id)).toEqual(['treebankLens.treebank']);
});

it('binds no function key, which desktops take, and on a Mac no Alt key, which types a letter', () => {
  const unfit = keys.filter(({ key = '', mac = key }) => /f\d+$/.test(key) || mac.includes('alt'));
  expect(unfit).toEqual([]);
});
