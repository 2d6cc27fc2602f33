// `npm run experiment NAME`: measures one of the tables in the docs again.
import { readdirSync, readFileSync } from 'node:fs';

// An experiment is a file that says in its first line how it is run.
const experiments = readdirSync('scripts/experiments')
  .map((file) => file.replace(/\.ts$/, ''))
  .filter((name) =>
    readFileSync(`scripts/experiments/${name}.ts`, 'utf8').startsWith(
      `// \`npm run experiment ${name}`,
    ),
  );

const [name] = process.argv.splice(2, 1);
if (experiments.includes(name)) void import(`./experiments/${name}.ts`);
else {
  console.error(`Choose one of: ${experiments.join(', ')}.`);
  process.exitCode = 2;
}
