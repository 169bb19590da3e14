// Where a pattern file finds the rule table that it names: in its own text, or from the caller.
import { FileError, LifeError, show } from '../errors';
import { ruleNamed } from '../rule/names';
import { parseRule } from '../rule/parse';
import { definitionOf, Rule, type RuleSpec } from '../rule/rule';
import { readSuffix } from '../rule/suffix';
import { isRuleFile } from '../rule/table/file';
import { isHeader } from './header';
import { Source } from './source';

/** Gives the text of the .rule file for a name, if there is one. */
export interface RuleFinder {
  (name: string): string | undefined | null;
  /** Where it looks, to end the sentence "no such table is ...". */
  readonly where?: () => string;
}

/** Names that are safe to look for in a folder. */
const TABLE_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.+'()-]{0,199}$/u;

/** Starts each line of a table that is held in comments. */
const TAG = '#T ';
const [CR, SPACE, AT_SIGN] = [13, 32, 64];
const OPENING = /^(#T |\[code\]\s*|<pre>|)@RULE\s+([^\s:=,]+)/;

/** The tables at hand for one file. */
export class Tables {
  private readonly own = new Map<string, string>();

  constructor(private readonly find?: RuleFinder) {}

  /**
   * The table that a spec names, or else the spec as it is. As in Golly a notation comes before a
   * table, but a table comes before the names that are known here.
   */
  lookedUp(spec: RuleSpec, dimensions?: number): RuleSpec {
    if (typeof spec !== 'string' || isRuleFile(spec)) return spec;
    const [name, ...suffix] = spec.split(':').map((part) => part.trim());
    const known = attempt(() => parseRule(name, dimensions));
    const isUnknown = known instanceof LifeError;
    const isName = isUnknown || ruleNamed(name) || definitionOf(known).name;
    const text = this.own.get(name) ?? (isName ? this.found(name) : undefined);
    if (text === undefined) {
      if (!isUnknown || !TABLE_NAME.test(name) || /not (supported|fit)/.test(known.message))
        return spec;
      const where = this.find?.where?.() ?? `in the file, or given by the option 'rules'`;
      const isWord = /^\D{2}/.test(name);
      const fault = isWord ? `The rule ${show(name)} is not a known name` : known.message;
      throw new LifeError(`${fault}, and no table ${show(`${name}.rule`)} is ${where}`);
    }
    const table = parseRule(text);
    const grid = suffix.length > 0 ? readSuffix(suffix.join(':')) : undefined;
    if (isUnknown || !known.equals(table))
      return grid ? new Rule(definitionOf(table), grid) : table;
    // The table acts as a rule that is known here, which saved files then need not carry.
    const lendsColours = this.own.has(name) && table.colours.some(Boolean);
    return lendsColours ? new Rule({ ...definitionOf(known), colours: table.colours }, grid) : spec;
  }

  /** Takes the tables out of a text, and leaves blank lines in their place. */
  takeFrom(bytes: Uint8Array): Uint8Array {
    if (!mentionsRule(bytes)) return bytes;
    const [source, rest] = [new Source(bytes), Uint8Array.from(bytes)];
    while (!source.done) {
      const { text, at } = source.line();
      const [, before, name] = OPENING.exec(text) ?? [];
      if (!name) continue;
      const lines = before === TAG ? taggedLines(source) : linesOfTable(source);
      const table = [text.slice(before.length), ...lines].join('\n');
      if (/^@(TABLE|TREE)\b/m.test(table)) this.own.set(name, `${table.trimEnd()}\n`);
      for (let i = at; i < source.at; i++) if (rest[i] > CR) rest[i] = SPACE;
    }
    if (this.own.size === 0 || new Source(rest).skipSpace()) return rest;
    throw new FileError('This is a rule table with no pattern; give it as the rule', 1, 1);
  }

  private found(name: string): string | undefined {
    const text = TABLE_NAME.test(name) ? this.find?.(name) : undefined;
    if (text === undefined || text === null) return undefined;
    if (typeof text !== 'string') {
      throw new LifeError(`rules must give the text of a .rule file, but gave ${show(text)}`);
    }
    // Golly goes by the name of the file, whatever its first line says.
    return /@RULE/.test(text)
      ? text.replace(/@RULE.*/, () => `@RULE ${name}`)
      : `@RULE ${name}\n${text}`;
  }
}

function mentionsRule(bytes: Uint8Array): boolean {
  for (let at = bytes.indexOf(AT_SIGN); at >= 0; at = bytes.indexOf(AT_SIGN, at + 1))
    if (String.fromCharCode(...bytes.subarray(at, at + 5)) === '@RULE') return true;
  return false;
}

/** The rest of a table each of whose lines is a comment. */
function taggedLines(source: Source): string[] {
  const lines: string[] = [];
  for (let at = source.at; ; at = source.at) {
    const { text } = source.line();
    if (!`${text} `.startsWith(TAG)) return ((source.at = at), lines);
    lines.push(text.slice(TAG.length));
  }
}

/** The rest of a table, up to the next; or once past its description, to a fence or a pattern. */
function linesOfTable(source: Source): string[] {
  const lines: string[] = [];
  for (let at = source.at, isDescribed = false; !source.done; at = source.at) {
    const { text } = source.line();
    if (OPENING.test(text) || (isDescribed && opensPattern(source, text)))
      return ((source.at = at), lines);
    const fence = isDescribed && text[0] !== '#' ? text.search(/\[\/code\]|<\/pre>|^```/i) : -1;
    if (fence >= 0) return [...lines, text.slice(0, fence)];
    lines.push(text);
    isDescribed ||= /^@[A-Z]+$/.test(text);
  }
  return lines;
}

/** Whether a line is the header of a pattern, or one of the few tagged comments just above that. */
function opensPattern(source: Source, text: string): boolean {
  const next = source.at;
  for (let left = 256; left > 0 && /^#[CNOD]/.test(text); left--) ({ text } = source.line());
  source.at = next;
  return isHeader(text) || /^(\[M2\]|\[code\]|#RLEN|#MCell)/i.test(text);
}

function attempt<T>(make: () => T): T | LifeError {
  try {
    return make();
  } catch (error) {
    if (error instanceof LifeError) return error;
    throw error;
  }
}

/** A rule's table as comments, for the formats that can have nothing after their cells. */
export const tableComments = ({ table }: Rule): string[] =>
  table === undefined ? [] : tableLines(table).map((line) => (TAG + line).trimEnd());

/** From the @RULE line on, which is where a reader takes a table to start. */
export const tableLines = (table: string): string[] =>
  table
    .slice(table.search(/(?<=^\s*)@RULE/m))
    .trimEnd()
    .split(/\r\n?|\n/);
