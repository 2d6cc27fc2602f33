import type { Node } from 'ohm-js';
import { checkKeys } from '../check-names';
import {
  keyName,
  nodesOf,
  RequestError,
  type Clause,
  type Request,
  type Rule,
  type Term,
} from '../request';
import { constant, read, startOf, type Actions } from './nodes';

export const ITEMS: Actions = {
  _iter: (...children) => children.map(read),
  NonemptyListOf: (first, _separators, rest) => [read(first), ...read<unknown[]>(rest)],
  EmptyListOf: () => [],
  Lines(lines, { children: ends }, _semicolons) {
    const missing = ends.findIndex((end) => end.child(0).ctorName === 'lineEnd_missing');
    if (missing < 0) return read<unknown[]>(lines).flat();
    throw new RequestError('Expected ";" or a new line here.', lines.child(missing).source.endIdx);
  },
  RuleFile(_version, tables, rules) {
    read(tables);
    const names = rules.children.map((rule) => rule.child(1));
    const repeated = names.find(
      (name, index) => names.findIndex((other) => other.sourceString === name.sourceString) < index,
    );
    if (repeated) throw new RequestError('Another rule has this name.', startOf(repeated));
    return read(rules);
  },
  Rule(_rule, name, _open, settings, body, _close, lexicons): Rule {
    read(lexicons);
    const request = read<Request>(body);
    const nodes = nodesOf(request.pattern);
    const setting = (key: string): Node | undefined =>
      settings.children.findLast((line) => line.child(0).sourceString === key)?.child(1);
    const [message, severity, mark, files] = ['message', 'severity', 'mark', 'files'].map(setting);
    if (mark && !nodes.includes(mark.sourceString))
      throw new RequestError(`The pattern has no node ${mark.sourceString}.`, startOf(mark));
    const messageParts = message
      ? read<Term[]>(message)
      : [constant(name, `This matches the rule ${name.sourceString}.`)];
    checkKeys(messageParts, request);
    return {
      name: name.sourceString,
      line: this.source.getLineAndColumn().lineNum,
      message: messageParts.map(keyName).join(''),
      messageParts,
      severity: (severity?.sourceString ?? 'warning') as Rule['severity'],
      marked: mark?.sourceString ?? nodes.at(0) ?? '',
      files: files && read<string[]>(files),
      request,
    };
  },
  Request({ children }): Request {
    const items = children.map((item) => ({
      keyword: item.child(0).sourceString,
      clauses: read<Clause[]>(item.child(2)),
    }));
    const isFilter = ({ keyword }: { keyword: string }): boolean => keyword.startsWith('with');
    return {
      pattern: items.filter((item) => !isFilter(item)).flatMap(({ clauses }) => clauses),
      filters: items
        .filter(isFilter)
        .map(({ keyword, clauses }) => ({ wanted: keyword === 'with', clauses })),
    };
  },
};
