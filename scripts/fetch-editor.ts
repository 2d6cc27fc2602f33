// Installs code-server ahead of the tests, which would otherwise wait for it. They say if it is missing.
import { provideCodeServer } from './workbench/code-server';

provideCodeServer();
