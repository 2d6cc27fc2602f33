// `npm run package`: makes treebank-lens.vsix from the build.
import { writeVsix } from './packaging/vsix';

void writeVsix('.');
