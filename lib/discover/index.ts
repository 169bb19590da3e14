export { type Census, type CensusObject, mergeCensuses, type Outcome, type Tally } from './census';
export { identify, type IdentifyOptions, type Identity } from './identify';
export type { SearchOptions } from './ledger';
export type { CensusParameters } from './parameters';
export { search } from './search';
export { soupOf } from './soup';
export type { SoupSymmetry } from './soup-symmetry';
export { type Sweep, sweep, type SweepOptions } from './sweep';
export type { Behaviour, Find, Verdict } from './verdict';
