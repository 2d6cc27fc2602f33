import { InvalidArgumentError, type Command } from 'commander';
import { isCode, languageOfFile, type Level } from '../conllu/validation';
import { nodePaths } from '../host/node/treebank-files';
import type { Uri } from '../host/uri';
import type { Input } from '../service/inputs';
import type { Service } from '../service/service';
import type { ValidationSettings } from '../service/state/file-settings';
import { InputError } from '../storage/input-error';
import { downloadLanguageData, OFFICIAL_DATA } from '../storage/language-download';
import { wholeNumber } from './arguments';
import { OWN_OPTIONS } from './help';
import { host } from './host';
import { UsageError } from './output';

export interface ValidationFlags {
  readonly level?: Level;
  readonly ignore?: string[];
  readonly validatorData?: string;
  readonly download?: boolean;
  readonly downloadFrom?: string;
  readonly language?: string;
  readonly strict?: boolean;
}

export function withValidationOptions(command: Command): Command {
  return command
    .optionsGroup('Validation:')
    .option(
      '--level <n>',
      'the highest level to check (default: 3; 5 with --validator-data)',
      wholeNumber(1, 5),
    )
    .option('--ignore <codes>', 'tests to silence, separated by commas', codeList)
    .option('--validator-data <folder>', 'your copy of the official validator’s data folder')
    .option('--download', 'first fetch that data into the folder, from the official repository')
    .option('--download-from <url>', 'the same, from a mirror of its data folder')
    .option('--language <code>', 'for levels 4 and 5 (default: from the file name)')
    .option('--strict', 'hold the file to UD even if it looks unparsed, or in another scheme')
    .optionsGroup(OWN_OPTIONS);
}

export function validationSettings(flags: ValidationFlags): ValidationSettings {
  const { level, ignore: silenced, validatorData, language, strict } = flags;
  const dataFolder = validatorData && nodePaths.uriOf(validatorData);
  return { level, silenced, dataFolder, language, strict };
}

/** Downloads the validator's data if that is asked for, and gives its folders for some files. */
export async function prepareData(
  service: Service,
  files: readonly Input[],
  { level, download, downloadFrom }: ValidationFlags,
): Promise<Uri[]> {
  const folders = new Set(files.map((file) => service.settingsOf(file).validation.dataFolder));
  const isWanted = download || downloadFrom;
  if (folders.has(undefined) && level && level > 3)
    throw new UsageError(`--level ${level} needs --validator-data.`);
  const hasLanguage = (file: Input): boolean =>
    Boolean(service.settingsOf(file).validation.language ?? languageOfFile(file.name));
  if (level && level > 3 && !files.some(hasLanguage))
    throw new UsageError(`--level ${level} needs --language, since no file’s name tells it.`);
  if (folders.has(undefined) && isWanted)
    throw new UsageError('--download needs --validator-data, the folder to fill.');
  const given = [...folders].filter((folder) => folder !== undefined);
  for (const folder of isWanted ? given : [])
    await fetchData(folder, downloadFrom || OFFICIAL_DATA);
  return given;
}

/** Node's own `fetch` goes past a proxy. */
async function fetchData(folder: Uri, source: string): Promise<void> {
  const name = Object.keys(process.env).find(
    (key) => /^https?_proxy$/i.test(key) && process.env[key],
  );
  try {
    if (name) {
      const { EnvHttpProxyAgent, setGlobalDispatcher } = await import('undici');
      setGlobalDispatcher(new EnvHttpProxyAgent());
    }
    await downloadLanguageData(host.files, folder, source);
  } catch (error) {
    if (!name || (error instanceof InputError && !error.file.startsWith('http'))) throw error;
    throw new UsageError(`${(error as Error).message} (${name} names a proxy).`);
  }
}

export function codeList(text: string, earlier: string[] = []): string[] {
  const codes = text.split(',').map((code) => code.trim());
  const unknown = codes.find((code) => !isCode(code));
  if (unknown !== undefined) throw new InvalidArgumentError(`No test has the code ‘${unknown}’.`);
  return [...earlier, ...codes];
}
