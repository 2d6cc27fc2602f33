import { chromium, type Browser } from 'playwright-core';
import { findProgram } from './programs';

const programs = [
  // The same engine without a browser's windows around it, and much lighter.
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

/** Headless, and unable to reach anything but the loopback address. */
export function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) {
    throw new Error('Chromium was not found. Put it on PATH, or set TREEBANK_LENS_CHROMIUM.');
  }
  return chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--no-first-run',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

export function findChromium(): string | undefined {
  const chosen = process.env.TREEBANK_LENS_CHROMIUM;
  return findProgram(chosen ? [chosen] : programs);
}
