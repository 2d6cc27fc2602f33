export { CODES, isCode, type Code, type Level } from './codes';
export { DocumentValidator, type Validation } from './document-validator';
export { NOT_PARSED, ONCE_IN_A_FILE } from './file-pass';
export { FileValidator } from './file-validator';
export { languageOfFile, type LanguageData } from './language';
export type { Coverage, ValidationOptions } from './plan';
export { SCHEME_NAMES } from './scheme';
export { TreebankRegister } from './treebank-register';
export type { Violation } from './violation';
