// Part of `npm run prepare`, so that the npm package carries the notices as the .vsix does.
import { writeNotices } from './packaging/notices';

void writeNotices();
