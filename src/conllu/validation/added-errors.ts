import type { Sentence } from '../sentence';
import { checkSentence } from './check-sentence';
import { FilePass } from './file-pass';
import type { Plan } from './plan';
import { TreebankRegister } from './treebank-register';
import type { Violation } from './violation';

/** The errors that a change brings. Lines count from the sentence's first. */
export function addedErrors(before: Sentence, after: Sentence, plan: Plan): Violation[] {
  const errors = errorsOf(after, plan);
  if (errors.length === 0) return [];
  // Where lines have come or gone, an error that stays may be on another.
  const hasMoved = after.rows.some(({ line, form }, index) => {
    const old = before.rows.at(index);
    return old?.line !== line || old.form !== form;
  });
  for (const old of errorsOf(before, plan)) {
    // An error that stays may quote a cell that has changed.
    const alike = errors
      .filter(({ code, line }) => code === old.code && (hasMoved || line === old.line))
      .sort((first, second) => Math.abs(first.line - old.line) - Math.abs(second.line - old.line));
    const same = alike.find(({ message }) => message === old.message) ?? alike.at(0);
    if (same) errors.splice(errors.indexOf(same), 1);
  }
  return errors;
}

function errorsOf(sentence: Sentence, plan: Plan): Violation[] {
  const pass = new FilePass('', plan, new TreebankRegister());
  pass.add({ sentence, line: 0, number: 1 }, checkSentence(sentence, plan.language));
  return pass.take().filter(({ severity }) => severity === 'error');
}
