import { isCollection } from '../coords';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import { parseRule } from '../rule/parse';
import type { RuleSpec } from '../rule/rule';
import { type Census, combined } from './census';
import { checkJob, JOB_KEYS, type JobOptions, PROGRESS_MILLISECONDS } from './dispatcher';
import { type CensusParameters, checkSameParameters, parametersFrom } from './parameters';
import { SOUP_KEYS, type SoupOptions, type SoupParameters, soupParametersFrom } from './parameters';
import { RANGE_KEYS, type RuleList, type RuleRange, rulesIn } from './rule-range';
import { type CountSoups, onEachThread, slicesOf, threadsFrom } from './threads';
import { isExploding, ranked, readVerdict, type Verdict, verdictOn } from './verdict';

export interface SweepOptions extends SoupOptions, RuleRange, JobOptions<Sweep> {
  /** The rules to try, instead of a range. */
  readonly rules?: Iterable<RuleSpec>;
  /** How many soups each rule gets. @default 200 */
  readonly soups?: number;
}

export interface Sweep {
  readonly parameters: SoupParameters & { readonly soups: number };
  /** Best first. */
  readonly rules: readonly Verdict[];
}

const SWEEP_KEYS = ['rules', ...RANGE_KEYS, ...SOUP_KEYS, 'soups', ...JOB_KEYS];

/** A rule is first judged after this many soups, and again each time that their number doubles. */
const FIRST_SOUPS = 8;

/** Runs the same soups under many rules, and ranks the rules by what they leave. */
export async function sweep(options: SweepOptions = {}): Promise<Sweep> {
  checkKeys('the sweep options', options, SWEEP_KEYS);
  checkJob(options);
  const { soups = 200, resume, onProgress } = options;
  const listed = listedRules(options);
  const implied =
    options.dimensions ??
    options.shape?.length ??
    listed?.map((rule) => parseRule(rule).dimensions).find(Boolean);
  const soup = soupParametersFrom(options, implied);
  const parameters = { ...soup, soups: checkInteger('soups', soups, 1) };
  const under = (rule: RuleSpec) => parametersFrom({ ...soup, rule });
  // A list is checked whole, so that its last rule cannot fail an hour later.
  const rules: RuleList<RuleSpec> =
    listed?.map((rule) => under(rule).rule) ?? rulesIn(options, soup.dimensions);

  const verdicts = resume === undefined ? [] : verdictsOf(resume, parameters);
  const taken = new Set(verdicts.map(({ rule }) => rule));
  const result = (): Sweep => ({ parameters, rules: ranked(verdicts) });
  const waiting = rules[Symbol.iterator]();
  let [left, due] = [rules.length, performance.now() + PROGRESS_MILLISECONDS];

  await onEachThread(threadsFrom(options.threads), options.signal, async (counter, stopped) => {
    for (let next; !stopped() && !(next = waiting.next()).done; left--) {
      const trial = under(next.value);
      if (taken.has(trial.rule)) continue;
      taken.add(trial.rule);
      const census = await tryRule(trial, soups, counter, stopped);
      if (!census) return;
      verdicts.push(verdictOn(census));
      if (performance.now() < due) continue;
      onProgress?.(result(), left - 1);
      due = performance.now() + PROGRESS_MILLISECONDS;
    }
  });
  return result();
}

/** The census of a rule's soups, cut short if they explode, or undefined if the sweep is stopped. */
async function tryRule(
  parameters: CensusParameters,
  soups: number,
  counter: CountSoups,
  stopped: () => boolean,
): Promise<Census | undefined> {
  let census = combined(parameters, []);
  while (census.soups < soups && !isExploding(census)) {
    const range = [census.soups, Math.min(soups, 2 * census.soups || FIRST_SOUPS)] as const;
    for await (const slice of slicesOf(counter, { parameters, range })) {
      if (stopped()) return undefined;
      census = combined(parameters, [census, slice]);
    }
  }
  return census;
}

function listedRules(options: SweepOptions): RuleSpec[] | undefined {
  const { rules } = options;
  if (rules === undefined) return undefined;
  const clash = RANGE_KEYS.find((key) => options[key] !== undefined);
  if (clash)
    throw new LifeError(`Give a list of rules or a range of them, not both; leave out ${clash}`);
  const list = isCollection(rules) ? [...rules] : [];
  if (list.length > 0) return list;
  throw new LifeError(`rules must be a list of at least one rule, but got ${show(rules)}`);
}

/** Checks an earlier sweep that came from outside, such as parsed JSON. */
function verdictsOf(earlier: Sweep, parameters: Sweep['parameters']): Verdict[] {
  if (!earlier?.parameters || !Array.isArray(earlier.rules)) {
    throw new LifeError(`A sweep has parameters and rules, but got ${show(earlier)} without them`);
  }
  checkSameParameters('resume this sweep', parameters, earlier.parameters);
  return earlier.rules.map(readVerdict);
}
