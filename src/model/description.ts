import * as v from 'valibot';
import { FIRST_FEATURES } from './features';
import { UNFITTED_CELLS, type ModelDescription } from './model';
import { FormatError, readMetadata, type Safetensors } from './safetensors';

// The header of a model file; docs/formats.md describes it. Any change of meaning needs a new version.
const FORMAT = 'treebank-lens-model';
const VERSION = 2;

const Count = v.pipe(v.number(), v.integer(), v.minValue(1));
const Width = v.pipe(Count, v.multipleOf(8));
const Temperature = v.pipe(v.number(), v.gtValue(0));
const network = {
  architecture: v.object({
    lexicalRows: Count,
    tagRows: Count,
    embeddingWidth: Width,
    lstmLayers: v.pipe(Count, v.maxValue(64)),
    lstmWidth: Width,
    arcWidth: Width,
    relationWidth: Width,
    relationHiddenWidth: Width,
    actionWidth: Width,
    tagWidth: Width,
  }),
  features: v.optional(
    v.object({
      version: v.picklist([1, 2]),
      variants: v.record(v.pipe(v.string(), v.regex(/^.$/su)), v.string()),
    }),
    FIRST_FEATURES,
  ),
  relations: v.array(v.string()),
  rootRelations: v.array(v.string()),
  tags: v.array(v.pipe(v.string(), v.includes('='))),
  temperatures: v.object({
    graph: Temperature,
    transition: Temperature,
    untagged: Temperature,
    tags: Temperature,
    cells: v.optional(
      v.object({ upos: Temperature, features: Temperature, lemma: Temperature }),
      UNFITTED_CELLS,
    ),
  }),
  arcTerms: v.optional(v.record(v.string(), v.number())),
};
const Description = v.object({
  ...network,
  languages: v.optional(v.array(v.string()), []),
  adaptation: v.optional(
    v.object({
      ...network,
      folds: Count,
      language: v.optional(v.string()),
      words: Count,
      accuracy: v.object({ before: v.number(), after: v.number() }),
      isUnfinished: v.optional(v.boolean()),
    }),
  ),
});

/** Reads the header alone. @throws FormatError */
export function describeModel(bytes: Uint8Array): ModelDescription {
  const { format, version, description, header_checksum } = readMetadata(bytes);
  if (format !== FORMAT) throw new FormatError('is not a Treebank Lens model');
  if (!['1', String(VERSION)].includes(version)) {
    throw new FormatError(
      `has format version ${version}, but this release reads up to ${VERSION}; update Treebank Lens`,
    );
  }
  if (version !== '1' && !header_checksum) throw new FormatError('has a damaged header');
  const described = v.safeParse(v.pipe(v.string(), v.parseJson(), Description), description);
  if (!described.success) throw new FormatError(`is damaged: ${described.issues[0].message}`);
  return described.output;
}

/** Takes from `description` only what belongs in a header. */
export function modelMetadata(description: ModelDescription): Safetensors['metadata'] {
  return {
    format: FORMAT,
    version: String(VERSION),
    description: JSON.stringify(v.parse(Description, description)),
  };
}
