// Rule tables, which patterns and the World form call by name.
import { parseRule, type Rule, type RuleFinder } from '../../lib';

/** The text of each .rule file, by its name. */
export type Tables = ReadonlyMap<string, string>;

export const finderIn = (tables: Tables): RuleFinder =>
  Object.assign((name: string) => tables.get(name), {
    where: () => 'known here; drop that file on the page, or paste its text',
  });

/** Patterns may call a table by its own name or, as in Golly, by its file's. */
export function readTable(data: string | Uint8Array, file = ''): { rule: Rule; names: string[] } {
  const text = typeof data === 'string' ? data : new TextDecoder().decode(data);
  const stem = /^(.+)\.rule$/i.exec(file)?.[1];
  const rule = parseRule(/@RULE/.test(text) || !stem ? text : `@RULE ${stem}\n${text}`);
  return { rule, names: [...new Set([`${rule}`, stem ?? `${rule}`])] };
}

/** What the page is told of a table. Its own name is the first. */
export interface Table {
  readonly names: readonly string[];
  readonly dimensions?: number;
}
