import { costOfCommand } from '../measuring/command';
import { inTurns, type Measurement } from '../measuring/measurement';
import { CHANGES, JobFiles } from './jobs';
import { PythonPeer } from './peers';

const WORDS = 255_000;

const QUERY = 'pattern { V -[nsubj]-> S; V -[obj]-> O }';
const PYTHON_QUERY =
  'if {"nsubj", "obj"} <= {child.deprel for child in node.children}: print(node.address())';

/** Whole commands, each in turns with its peer if that is there. */
export async function benchCommands(): Promise<Measurement[]> {
  const files = new JobFiles(WORDS);
  const { gold, system } = files;
  const [udapi, validator] = [PythonPeer.udapi(), PythonPeer.validator()];
  const rows: Measurement[] = [];
  const race = async (
    name: string,
    own: () => string[],
    peer: PythonPeer | undefined,
    theirs: () => string[],
    proof = /^Finished$/m,
  ): Promise<void> => {
    const seconds = await inTurns({
      own: async () => costOfCommand(...own()).seconds,
      ...(peer && { theirs: async () => peer.seconds(theirs(), proof) }),
    });
    rows.push({ name, value: seconds.own, unit: 'CPU s' });
    if (!peer) return;
    rows.push(
      { name: `The same by ${peer.name}`, value: seconds.theirs, unit: 'CPU s' },
      { name: 'The lead', value: seconds.theirs / seconds.own, unit: 'times' },
    );
  };

  const zones = [
    'read.Conllu',
    'zone=gold',
    `files=${gold}`,
    'read.Conllu',
    'zone=pred',
    `files=${system}`,
  ];
  await race(
    'evaluate',
    () => ['evaluate', gold, system],
    udapi,
    () => [...zones, 'ignore_sent_id=1', 'eval.Conll18'],
    /BLEX/,
  );
  for (const [change, { grew, python }] of Object.entries(CHANGES)) {
    await race(
      `replace --write, ${change}`,
      () => ['replace', '--write', ...grew, files.copy()],
      udapi,
      () => [...evaluating(gold, python), 'write.Conllu', `files=${files.copy()}`],
    );
  }
  await race(
    'query',
    () => ['query', QUERY, gold],
    udapi,
    () => evaluating(gold, PYTHON_QUERY),
  );
  await race(
    'check --only format',
    () => ['check', '--only', 'format', gold],
    validator,
    () => ['--lang', 'en', '--level', '3', gold],
    /\*\*\* (PASSED|FAILED)/,
  );
  return rows;
}

function evaluating(file: string, python: string): string[] {
  return ['read.Conllu', `files=${file}`, 'util.Eval', `node=${python}`, 'end=print("Finished")'];
}
