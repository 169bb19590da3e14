import { readFileSync } from 'node:fs';
import { footprintOf } from '../../lib/circuit/footprint';
import { Gates } from '../../lib/circuit/gates';
import { nest, plus, procedure } from '../../lib/circuit/program';
import { vectorBytesFrom } from '../../lib/circuit/x86/probe';
import { bindNative, compileNative, nativeVectorBytes } from '../../lib/engine/native';

const withMachineCode = nativeVectorBytes() ? it : it.skip;

/** Steps a job large enough for machine code in a fresh copy of the library, and counts its calls. */
function freshRun(prepare = () => {}) {
  let result;
  jest.isolateModules(() => {
    prepare();
    const native = jest.requireActual('../../lib/engine/native/host');
    const host = native.hostHere();
    const calls = host && jest.spyOn(host, 'callable');
    const { createBoard } = jest.requireActual('../../lib');
    const board = createBoard({ size: 1024, random: { seed: 1 } }).step(9000, { threads: 1 });
    const kernels = calls?.mock.calls.filter(([, numbers]) => numbers === 4).length ?? 0;
    const vectorBytes = jest.requireActual('../../lib/engine/native').nativeVectorBytes();
    result = { hash: board.hashCode(), ranNative: kernels > 0 && vectorBytes > 0, vectorBytes };
  });
  return result;
}

const mockPackage = (load) =>
  jest.doMock('../../lib/platform', () => {
    const platform = jest.requireActual('../../lib/platform');
    return { ...platform, optionalPackage: (name) => load(() => platform.optionalPackage(name)) };
  });

const switched = (value) => () =>
  jest.replaceProperty(process, 'env', { GAME_OF_LIFE_N_MACHINE_CODE: value });

const pretend = (facts) =>
  Object.entries(facts).forEach(([key, value]) => Object.defineProperty(process, key, { value }));

const { arch, platform } = process;
const usual = freshRun();

afterEach(() => {
  jest.restoreAllMocks();
  jest.dontMock('../../lib/platform').dontMock('../../lib/circuit/x86/print-program');
  pretend({ arch, platform });
  delete process.permission;
});

withMachineCode(
  'is chosen for a large job, and no page of it is both writable and executable',
  () => {
    expect(usual.ranNative).toBe(true);
    const { address } = compileNative(copier(nativeVectorBytes()));
    const [, , , permissions] = [
      ...readFileSync('/proc/self/maps', 'utf8').matchAll(/^(\w+)-(\w+) (\S+)/gm),
    ].find(([, from, to]) => BigInt(`0x${from}`) <= address && address < BigInt(`0x${to}`));
    expect(permissions).toBe('r-xp');
  },
);

withMachineCode('can be held to AVX2', () => {
  expect(freshRun(switched('avx2'))).toEqual({ ...usual, vectorBytes: 32 });
});

it.each([
  ['when switched off', switched('off')],
  ['without koffi', () => mockPackage(() => jest.requireActual('no such package'))],
  ['on another processor', () => pretend({ arch: 'arm64' })],
  ['on another system', () => pretend({ platform: 'win32' })],
  [
    "on somebody else's thread, which may be stopped at any moment",
    () =>
      jest.replaceProperty(process.getBuiltinModule('node:worker_threads'), 'isMainThread', false),
  ],
  ["under Node's permission model", () => (process.permission = {})],
  [
    'where executable memory is refused',
    () =>
      mockPackage((real) => ({
        ...real(),
        load: () => ({
          func: (signature) =>
            /mprotect/.test(signature) ? () => -1 : real().load(null).func(signature),
        }),
      })),
  ],
  [
    'once machine code has disagreed with it',
    () =>
      jest.doMock('../../lib/circuit/x86/print-program', () => ({
        printMachineCode: ({ routines, ...rest }) =>
          jest
            .requireActual('../../lib/circuit/x86/print-program')
            .printMachineCode({ ...rest, routines: { ...routines, ends: procedure(1, () => []) } }),
      })),
  ],
])('WebAssembly gives the same board %s', (_, prepare) => {
  expect(freshRun(prepare)).toEqual({ hash: usual.hash, ranNative: false, vectorBytes: 0 });
});

/** Copies each row's vector from the one before it. */
function copier(vectorBytes) {
  const gates = new Gates();
  const circuit = gates.circuit([gates.input()]);
  const copy = procedure(2, (...starts) =>
    nest([{ count: 'rows', strides: [vectorBytes, vectorBytes] }], starts, ([from, to]) => [
      { kind: 'compute', circuit, reads: [plus(from, -vectorBytes)], writes: [to] },
    ]),
  );
  return { vectorBytes, routines: { copy } };
}

it('knows all that a routine can touch', () => {
  expect(footprintOf(copier(32).routines.copy, 32)).toEqual({
    leastRows: 1,
    reaches: [
      { low: -32, high: 0, perRow: 32 },
      { low: 0, high: 32, perRow: 32 },
    ],
  });
});

withMachineCode('refuses a call that would leave its buffers', () => {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const bind = (...buffers) => bindNative(compileNative(copier(32)), memory, buffers).copy;
  const copy = bind({ start: 0, end: 128 }, { start: 1024, end: 1152 });
  const bytes = new Uint8Array(memory.buffer).fill(7, 0, 128);
  copy(32, 1024, 4);
  expect(bytes.subarray(1023, 1153).join('')).toBe(`0${'7'.repeat(128)}0`);
  for (const args of [
    [31, 1024, 1],
    [32, 1025, 4],
    [32, 1024, 5],
    [32, 1024, 0],
    [32, 1024, 1.5],
    [32, NaN, 1],
  ]) {
    expect(() => copy(...args)).toThrow('would leave its buffers');
  }
  expect(() => bind({ start: 0, end: 65537 })(32, 1024, 1)).toThrow('would leave its buffers');
});

it.each([
  [64, {}],
  [32, { saved: 0x07 }],
  [32, { features: 1 << 5 }],
  [0, { saved: 0x03 }],
  [0, { features: 0 }],
  [0, { basic: 1 << 28, saved: undefined }],
  [0, { leaves: 5 }],
])('finds vectors of %i bytes given %j', (bytes, answers) => {
  const { leaves, basic, features, saved } = {
    leaves: 13,
    basic: 3 << 27,
    features: 0x10020,
    saved: 0xe7,
    ...answers,
  };
  const ask = (entry, leaf) =>
    entry === 'xgetbv'
      ? [saved.valueOf()]
      : { 0: [leaves], 1: [0, 0, basic], 7: [0, features] }[leaf];
  expect(vectorBytesFrom(ask)).toBe(bytes);
});
