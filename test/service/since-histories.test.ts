import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { splitLines } from '../../src/conllu/lines';
import type { Finding } from '../../src/findings/finding';
import { nodeHost } from '../../src/host/node/host';
import { uriOfPath } from '../../src/host/uri';
import { Baseline } from '../../src/service/since/baseline';
import { validating } from '../../src/service/validator';
import { seededRandom, shuffled } from '../../src/trees/random';
import { scratch } from '../support/cli';
import { git } from '../support/git';
import { conllu } from '../support/sentences';
import { installation } from '../support/tiny-model';

/** A sentence keeps its words, which tell it from all others, whatever else becomes of it. */
interface Draft {
  readonly path: string;
  readonly rank: number;
  readonly id: string;
  readonly tags: readonly string[];
}
type Drafts = ReadonlyMap<string, Draft>;

const PATHS = ['d/a.conllu', 'd/b.conllu', 'd/c.txt', 'e/a.conllu', 'e/f/g.conllu'];
const TAGS = ['NOUN', 'NOUN', 'NOON', 'MOON'];

function filesOf(drafts: Drafts) {
  const files = new Map<string, string>();
  for (const [word, { path, id, tags }] of [...drafts].sort(([, a], [, b]) => a.rank - b.rank)) {
    const words = `${word}a/${tags[0]}/2/nsubj ${word}b/VERB/0/root ${word}c/${tags[1]}/2/obj`;
    files.set(path, (files.get(path) ?? '') + conllu(words, id));
  }
  return files;
}

/** Two branches of a real repository, on which people edit, rename and merge at random. */
class Team {
  readonly root = scratch();
  readonly commits = new Map<string, Drafts>();
  drafts = new Map<string, Draft>();
  private branch = 'work';
  private serial = 0;

  constructor(readonly random: () => number) {
    git(this.root, 'init', '--initial-branch=work');
    for (let count = 0; count < 8; count++) this.add();
    this.commit();
    git(this.root, 'branch', 'dev');
  }

  pick<Item>(items: Iterable<Item>) {
    return shuffled(items, this.random)[0];
  }

  edit() {
    const [word, draft] = this.pick(this.drafts);
    const change = (changes: Partial<Draft>) => this.drafts.set(word, { ...draft, ...changes });
    const path = this.pick(PATHS);
    this.pick<() => unknown>([
      () => this.add(),
      () => this.add({ path: draft.path, id: draft.id }),
      () => this.drafts.size > 1 && this.drafts.delete(word),
      () => change({ tags: draft.tags.with(this.pick([0, 1]), this.pick(TAGS)) }),
      () => change({ tags: [this.pick(TAGS), this.pick(TAGS)] }),
      () => change({ rank: this.random() }),
      () => change({ id: `s${++this.serial}` }),
      () => change({ path, id: `s${++this.serial}` }),
      () => this.rename(draft.path, path),
    ])();
  }

  commit() {
    this.write();
    git(this.root, 'add', '--all');
    git(this.root, 'commit', '--allow-empty', '--message', `Change ${++this.serial}`);
    this.commits.set(git(this.root, 'rev-parse', 'HEAD'), new Map(this.drafts));
  }

  switchTo(branch: string) {
    if (branch === this.branch) return;
    git(this.root, 'switch', (this.branch = branch));
    this.drafts = new Map(this.at('rev-parse', 'HEAD'));
  }

  /** Takes what the other branch has changed, and leaves the merge to be committed. */
  merge(other: string) {
    const [base, theirs] = [this.at('merge-base', 'HEAD', other), this.at('rev-parse', other)];
    git(this.root, 'merge', '--no-ff', '--no-commit', '--strategy=ours', other);
    for (const [word, draft] of theirs) if (draft !== base.get(word)) this.drafts.set(word, draft);
    for (const word of base.keys())
      if (!theirs.has(word) && this.drafts.size > 1) this.drafts.delete(word);
  }

  at(...command: string[]) {
    return this.commits.get(git(this.root, ...command))!;
  }

  write() {
    for (const path of PATHS) rmSync(join(this.root, path), { force: true });
    for (const [path, text] of filesOf(this.drafts)) {
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      writeFileSync(join(this.root, path), text);
    }
  }

  private add(given: Partial<Draft> = {}) {
    const word = Array.from({ length: 8 }, () => this.pick('bdfgklmnprst')).join('');
    const tags = [this.pick(TAGS), this.pick(TAGS)];
    const id = `s${++this.serial}`;
    const path = this.pick(PATHS);
    this.drafts.set(word, { path, rank: this.random(), id, tags, ...given });
  }

  private rename(from: string, to: string) {
    if (filesOf(this.drafts).has(to)) return;
    for (const [word, draft] of this.drafts)
      if (draft.path === from) this.drafts.set(word, { ...draft, path: to });
  }
}

const check = validating({});

/** As `word code`. A clash of ids goes by the first word of the sentence that is marked. */
function named(text: string, { line, code, span }: Finding) {
  const lines = splitLines(text);
  const word = lines.slice(line).find((one) => /^\d/.test(one))!;
  return `${word.split('\t')[1]} ${code} ${span ? lines[line].slice(span.start, span.end) : ''}`;
}

async function fullCheck(files: Map<string, string>) {
  const found = await check([...files].map(([uri, text]) => ({ uri, name: uri, text })));
  return [...found].flatMap(([path, all]) => all.map((finding) => ({ path, finding })));
}

it.each(Array.from({ length: 16 }, (_, seed) => seed))(
  'gives what full checks of the merge base and of the work imply, in history %i',
  async (seed) => {
    const team = new Team(seededRandom(seed));
    const edit = () => Array.from({ length: 4 }, () => team.edit());
    for (let step = 0; step < 5; step++) {
      const [branch, other] = shuffled(['work', 'dev'], team.random);
      team.switchTo(branch);
      if (team.random() < 0.25) team.merge(other);
      else edit();
      team.commit();
    }
    team.switchTo('work');
    const isMerging = team.random() < 0.2;
    const base = isMerging ? team.at('rev-parse', 'dev') : team.at('merge-base', 'dev', 'HEAD');
    if (isMerging) team.merge('dev');
    edit();
    team.write();

    const before = filesOf(base);
    const after = new Map([...filesOf(team.drafts)].filter(([path]) => path.endsWith('.conllu')));
    const old = (await fullCheck(before)).map(({ path, finding }) =>
      named(before.get(path)!, finding),
    );
    const present = await fullCheck(after);
    const [expected, reported] = [new Array<string>(), new Array<string>()];
    for (const [path, text] of after) {
      const findings = present.filter((one) => one.path === path).map(({ finding }) => finding);
      const uri = uriOfPath(join(team.root, path));
      const name = team.pick(['dev', 'dev...HEAD']);
      const baseline = await Baseline.read(nodeHost(installation), name, [uri], check);
      const fresh = baseline.novelty().newAmong(uri, findings);
      reported.push(...fresh.map((finding) => named(text, finding)));

      const others = findings.filter(({ code }) => code !== 'non-unique-sent-id');
      expected.push(...others.map((one) => named(text, one)).filter((one) => !old.includes(one)));
      // Of those that share an id, the ones that had it then are innocent, or else the first.
      const drafts = [...team.drafts].filter(([, draft]) => draft.path === path);
      for (const [, { id }] of new Map(drafts.map(([, draft]) => [draft.id, draft]))) {
        const holders = drafts.filter(([, draft]) => draft.id === id);
        holders.sort(([, a], [, b]) => a.rank - b.rank);
        const newcomers = holders.filter(([word]) => base.get(word)?.id !== id);
        if (newcomers.length === holders.length) {
          const known = holders.findIndex(([word]) => base.has(word));
          newcomers.splice(Math.max(known, 0), 1);
        }
        expected.push(...newcomers.map(([word]) => `${word}a non-unique-sent-id `));
      }
    }
    expect(reported.sort()).toEqual(expected.sort());
  },
);
