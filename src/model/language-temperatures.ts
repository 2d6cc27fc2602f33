import bundled from './language-temperatures.json';
import { activeDescription, type Engine, type ModelDescription, type Temperatures } from './model';

export type TreeTemperatures = Pick<Temperatures, Engine | 'untagged'>;

/**
 * The bundled model's temperatures by language, which `npm run bundled-model` writes. They are kept
 * out of its file, where every model that is made from it would inherit them.
 */
export interface LanguageTemperatures {
  /** Those in the model's file. They have so many digits that no other model shares them. */
  readonly model: Readonly<Record<Engine, number>>;
  readonly languages: Readonly<Partial<Record<string, TreeTemperatures>>>;
  /** For a language that the model has not met. */
  readonly unmet: TreeTemperatures;
}

const TABLE: LanguageTemperatures = bundled;

/**
 * An engine's temperature, unless the user gives one. A model that was adapted, trained or calibrated
 * has the same in every language.
 * @param language Gives the code of one that the model knows. It is asked only if that matters.
 * @param untaggedShare Of the words. The model's own factor `untagged` is still to be applied.
 */
export function ownTemperature(
  model: ModelDescription,
  engine: Engine,
  language: () => string | undefined,
  untaggedShare = 0,
): number {
  const { temperatures } = activeDescription(model);
  if (model.adaptation || temperatures[engine] !== TABLE.model[engine]) return temperatures[engine];
  const fitted = TABLE.languages[language() ?? ''] ?? TABLE.unmet;
  return fitted[engine] * (fitted.untagged / temperatures.untagged) ** untaggedShare;
}
