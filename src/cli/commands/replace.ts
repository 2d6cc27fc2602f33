import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from 'diff';
import { groupBy } from '../../compare/matching';
import type { Uri } from '../../host/uri';
import { Conventions } from '../../search/conventions';
import { lineOf } from '../../search/hits';
import { errorsAdded } from '../../search/preview';
import { replaceMatches } from '../../search/replace';
import { usesEnhancedGraph } from '../../search/request';
import { linesAdded } from '../../service/changes/patches';
import type { Patch } from '../../service/changes/transaction';
import { keepHeapTight } from '../memory';
import { counted, EXIT_ERRORS_FOUND, finishWithoutReader, print, say, UsageError } from '../output';
import { CommandLineSearch, type Matched } from '../search';
import {
  parsesOf,
  withSearchOptions,
  withSelectionOptions,
  type SearchOptions,
  type SelectionOptions,
} from '../search-options';

interface ReplaceOptions extends SearchOptions, SelectionOptions {
  readonly write?: boolean;
}

export function addReplace(program: Command): void {
  withSelectionOptions(withSearchOptions(program.command('replace')))
    .description('change every match of a Grew request; print a diff, or write the files')
    .argument('<pattern>')
    .argument('<commands>', 'such as "V.Voice = Pass; add_edge V -[obl]-> N"')
    .argument('<file...>', 'treebank files, or folders of them')
    .option('--write', 'replace the files, each atomically')
    .action(replace);
}

function replace(
  pattern: string,
  commands: string,
  paths: string[],
  options: ReplaceOptions,
): Promise<void> {
  if (options.write && paths.includes('-'))
    throw new UsageError('Standard input cannot be changed with --write.');
  const parses = parsesOf(options);
  finishWithoutReader();
  keepHeapTight();
  // Each sentence passes through so much code that compiling it with V8's usual inlining takes a third of the time.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200 --no-turbo-inline-array-builtins');
  return CommandLineSearch.during(options, async (search) => {
    const read = await search.read({ pattern, commands });
    const enhanced = read.query.requests.some(usesEnhancedGraph);
    const names = new Map<Uri, string>();
    const changes: Patch[] = [];
    /** How far each file's changes so far move the lines below them. */
    const shifts = new Map<string, number>();
    let [leftOut, errors] = [0, 0];
    const leaveOut = (place: string, reason: string): void => {
      leftOut++;
      say(`${place}: left out. ${reason}`);
    };

    // Where an attribute belongs is certain only when the whole treebank has been read.
    const found: Matched[] = [];
    await search.run(read.query, paths, { parses, replacing: true }, (one) => void found.push(one));
    for (const {
      file: { name, input, conventions = new Conventions() },
      placed,
      matches,
    } of found) {
      const { line, sentence } = placed;
      const replaced = replaceMatches(
        sentence,
        read.commands ?? [],
        matches,
        enhanced,
        conventions,
      );
      replaced.changes.forEach((change, index) => {
        if ('refusal' in change)
          leaveOut(`${name}:${lineOf({ placed, match: matches[index] })}`, change.refusal);
      });
      for (const note of replaced.notes) say(`${name}:${line + 1}: ${note}`);
      const [before, after] = [sentence.source, replaced.sentence.source];
      if (after === before) continue;
      const change = { uri: input.uri, line, before, after };
      const shift = shifts.get(name) ?? 0;
      shifts.set(name, shift + linesAdded(change));
      for (const error of errorsAdded(sentence, replaced.sentence, conventions.planOf(name))) {
        errors++;
        say(`${name}:${line + shift + error.line + 1}: ${error.message}`);
      }
      names.set(input.uri, name);
      changes.push(change);
    }

    if (errors > 0) say(`The change adds ${counted(errors, 'validation error')}.`);
    let sentences = changes.length;
    if (options.write) {
      const { service } = search;
      // A match that came meanwhile would be missed.
      for (const input of new Set(found.map(({ file }) => file.input))) {
        await input.checkUnchanged();
        if (names.has(input.uri)) await input.handOver();
      }
      const result = await service.commit({ title: 'replacing', changes, scope: 'listed' });
      if ('refusal' in result) {
        say(`Nothing was changed. ${result.refusal}`);
        return void (process.exitCode = EXIT_ERRORS_FOUND);
      }
      await service.save();
      for (const { change, reason } of result.leftOut)
        leaveOut(`${names.get(change.uri)}:${change.line + 1}`, reason);
      for (const [uri, name] of names)
        if (result.changed.has(uri))
          say(`${name}: changed ${counted(result.changed.get(uri) ?? 0, 'sentence')}`);
        else names.delete(uri);
      sentences -= result.leftOut.length;
    } else {
      for (const [uri, own] of groupBy(changes, ({ uri }) => uri))
        await print(diffOf(names.get(uri) as string, own));
    }
    say(
      `${options.write ? 'Changed' : 'With --write, this changes'} ${counted(sentences, 'sentence')} in ` +
        `${counted(names.size, 'file')}${leftOut > 0 ? `; ${leftOut} left out` : ''}.`,
    );
    if (leftOut > 0) process.exitCode ??= EXIT_ERRORS_FOUND;
  });
}

/** Sentence by sentence, since comparing whole files takes quadratic time in the changes. */
function diffOf(file: string, patches: readonly Patch[]): string {
  let shift = 0;
  const hunks = patches.flatMap(({ line, before, after }) => {
    const newLine = line + shift;
    shift += linesAdded({ before, after });
    return structuredPatch(file, file, diffLines(before), diffLines(after), undefined, undefined, {
      context: 1,
    }).hunks.map((hunk) => ({
      ...hunk,
      oldStart: hunk.oldStart + line,
      newStart: hunk.newStart + newLine,
    }));
  });
  const names = {
    oldFileName: file,
    newFileName: file,
    oldHeader: undefined,
    newHeader: undefined,
  };
  return formatPatch({ ...names, hunks }, FILE_HEADERS_ONLY);
}

/** A diff knows no lone CR as a line end, and would show a whole sentence as one line. */
function diffLines(source: string): string {
  return source.replace(/\r(?!\n)/g, '\n');
}
