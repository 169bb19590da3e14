import { cpus } from 'node:os';

/** The GPU's suite runs only when named, as it needs a card to mean anything. */
const SUITES = [
  'kernel',
  'boards',
  'games',
  'rules',
  'tables',
  'threads',
  'experiments',
  'patterns',
  'giants',
  'seams',
  'files',
  'pictures',
  'command',
  'studio',
  'discovery',
];

async function main(names: readonly string[]): Promise<void> {
  const known = [...SUITES, 'gpu'];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no suite ${unknown}; the suites are ${known.join(', ')}`);
  console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
  for (const name of names.length > 0 ? names : SUITES) {
    const suite: { run(): Promise<void> } = await import(`./${name}`);
    await suite.run();
  }
}

void main(process.argv.slice(2));
