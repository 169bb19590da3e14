// Node's build takes this in place of services.ts. No bundler has dropped what a program does not
// use, and loading it all would double the start-up of a small game, so it waits for the first call.
import type * as Services from './services';

type Loaded = Record<string, (...args: unknown[]) => unknown>;
let loaded: Loaded | undefined;

const onFirstCall = <Name extends keyof typeof Services>(name: Name) =>
  ((...args: unknown[]) =>
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    (loaded ??= require('./services.js') as Loaded)[name](...args)) as (typeof Services)[Name];

export const checkFileSize = onFirstCall('checkFileSize');
export const describeIdentity = onFirstCall('describeIdentity');
export const exportCells = onFirstCall('exportCells');
export const exportMesh = onFirstCall('exportMesh');
export const formatPattern = onFirstCall('formatPattern');
export const formatsFor = onFirstCall('formatsFor');
export const identify = onFirstCall('identify');
export const mergeCensuses = onFirstCall('mergeCensuses');
export const parseBoard = onFirstCall('parseBoard');
export const parseNpy = onFirstCall('parseNpy');
export const parsePattern = onFirstCall('parsePattern');
export const search = onFirstCall('search');
export const soupOf = onFirstCall('soupOf');
export const sweep = onFirstCall('sweep');
export const tabulateRule = onFirstCall('tabulateRule');
export const toSet = onFirstCall('toSet');
