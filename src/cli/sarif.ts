import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../package.json';
import { descriptionOf } from '../findings/descriptions';
import type { FindingRecord } from '../service/records';

// SARIF 2.1.0 in three pieces, so that it can be streamed: the rules follow the results.

/** GitHub's code scanning rejects a run with more. */
export const MOST_SARIF_RESULTS = 25_000;
/** Of those that it accepts, it keeps only this many, the gravest. */
export const KEPT_SARIF_RESULTS = 5000;
/** It also limits a rule's descriptions, in characters. */
const LONGEST_DESCRIPTION = 1024;

export const SARIF_OPENING =
  '{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",' +
  '"runs":[{"columnKind":"utf16CodeUnits","results":[\n';

export function sarifResult({
  file,
  line,
  column,
  endColumn,
  code,
  severity,
  message,
}: FindingRecord): string {
  return JSON.stringify({
    ruleId: code,
    level: severity === 'error' || severity === 'warning' ? severity : 'note',
    // Square brackets would make a link of a word such as `[a](b)`.
    message: { text: message.replace(/[[\]]/g, '\\$&') },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: uriOf(file) },
          region: { startLine: line, startColumn: column, endColumn },
        },
      },
    ],
  });
}

/**
 * @param examples One finding of each code.
 * @param failure Why the run did not come to its end.
 */
export function sarifClosing(examples: readonly FindingRecord[], failure?: string): string {
  const rules = examples.map(ruleOf);
  const invocation = {
    executionSuccessful: failure === undefined,
    toolExecutionNotifications: failure && [{ level: 'error', message: { text: failure } }],
  };
  return `],"invocations":[${JSON.stringify(invocation)}],"tool":${JSON.stringify({ driver: { name: 'Treebank Lens', version, rules } })}}]}\n`;
}

/** GitHub requires all three texts. */
function ruleOf({ code, level, url }: FindingRecord): object {
  const isProjectRule = code.startsWith('rule/');
  const short = isProjectRule
    ? `The project’s rule ‘${code.slice('rule/'.length)}’ matches`
    : (descriptionOf(code) ?? code);
  const full = `${short}.${level ? ` This is a test of level ${level} of UD validation.` : ''}`;
  const advice = isProjectRule
    ? 'Correct the annotation, or accept it as an exception with ‘treebank-lens accept’.'
    : url && `The guideline is at ${url}`;
  const described = (text: string): object => ({ text: text.slice(0, LONGEST_DESCRIPTION) });
  return {
    id: code,
    shortDescription: described(short),
    fullDescription: described(full),
    help: { text: advice ? `${full} ${advice}` : full },
    helpUri: url,
  };
}

/** Relative to the working folder where possible, which is what code scanning expects. */
function uriOf(file: string): string {
  const path = relative('.', file);
  return path.startsWith('..') || isAbsolute(path)
    ? pathToFileURL(file).href
    : path.split(sep).map(encodeURIComponent).join('/');
}
