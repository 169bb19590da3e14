// Where the command looks for rule tables.
import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { LifeError } from '../errors';
import { checkFileSize } from '../formats/file-size';
import { type RuleFinder, Tables } from '../formats/tables';
import type { RuleSpec } from '../rule/rule';
import { fileError, isFile, statOf } from './files';

/** The user's own rules, and then those that come with Golly, which lie beside it if it was unzipped. */
function gollyFolders(): string[] {
  const [home, { APPDATA = home, PATH = '' }] = [homedir(), process.env];
  const personal: Partial<Record<NodeJS.Platform, string>> = {
    darwin: join(home, 'Library/Application Support/Golly'),
    win32: join(APPDATA, 'Golly'),
  };
  const programs = ['golly', 'bgolly', 'Golly.exe'];
  const beside = PATH.split(delimiter).filter(
    (folder) => folder && programs.some((name) => isFile(join(folder, name))),
  );
  const shared = ['/usr/local/share/golly', '/usr/share/golly', '/Applications/Golly', ...beside];
  return [
    join(personal[process.platform] ?? join(home, '.golly'), 'Rules'),
    ...shared.map((folder) => join(folder, 'Rules')).filter((folder) => statOf(folder)),
  ];
}

function textOf(path: string): string {
  try {
    checkFileSize(statSync(path).size, `${path} is`);
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw fileError('read', path, error);
  }
}

/** Looks in the input's folder, then in those of `--rules`, then in Golly's. */
export function ruleFinder(
  beside: string,
  given: readonly string[] = [],
  cure = 'give its folder with --rules',
): RuleFinder {
  const stray = given.find((folder) => !statOf(folder)?.isDirectory());
  if (stray !== undefined) throw new LifeError(`--rules takes a folder, but ${stray} is none`);
  const folders = () => [...new Set([beside, ...given, ...gollyFolders()])];
  function find(name: string): string | undefined {
    const paths = folders().map((folder) => join(folder, `${name}.rule`));
    // A file with colours alone leaves the table to a later one of its name.
    let text = '';
    for (const path of paths.filter(isFile)) {
      const own = textOf(path);
      text += text ? `\n${own.replace(/@RULE.*/, '@DESCRIPTION')}` : own;
      if (/^\s*@(TABLE|TREE)\b/m.test(own)) return text;
    }
  }
  return Object.assign(find, { where: () => `in ${folders().join(', ')}; ${cure}` });
}

/** What `--rule` stands for: the text of the .rule file that it names, or else itself. */
export const ruleText = (flag: string): string => (/\.rule$/i.test(flag) ? textOf(flag) : flag);

/** The same, with a table's name looked up. A notation stays text, to be read for its dimensions. */
export const ruleSpec = (flag: string, rules: RuleFinder): RuleSpec =>
  new Tables(rules).lookedUp(ruleText(flag));
