import { join } from 'node:path';
import type { Ballot, LeftOut, Version } from '../../compare/annotations';
import { referenceTo, type SentenceReference } from '../../compare/comparison';
import { printable } from '../output';

export function heading(path: string, { line, sentence, sentId }: SentenceReference): string {
  return `${path}:${line}: sentence ${sentence}${sentId ? ` (${sentId})` : ''}`;
}

export function asLines(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join('');
}

export function placeOf({ annotator: { name }, placed }: Version): string {
  return heading(placed.file ? join(name, placed.file) : name, referenceTo(placed));
}

/** The version by which a message names a sentence. */
export function firstOf({ versions, leftOut }: Ballot): Version {
  return versions.at(0) ?? leftOut[0];
}

export function describeLeftOut(version: LeftOut): string {
  return `${placeOf(version)} is left out. ${version.reason}`;
}
