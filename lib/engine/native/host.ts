/** Machine code in this process, through koffi. Wherever a step of that fails, there is none. */
import type Koffi from 'koffi';
import { type Shield, shieldHere } from '../../gate';
import { optionalPackage } from '../../platform';

// From Linux's <sys/mman.h>.
const [READ, WRITE, EXECUTE, PRIVATE_ANONYMOUS] = [1, 2, 4, 0x22];

type Call = (...args: unknown[]) => void;

interface Host {
  /** Makes code callable, from any thread, for as long as the object that it gives lives. */
  map(bytes: Uint8Array): { readonly address: bigint } | undefined;
  /** A function of a memory and so many whole numbers. */
  callable(address: bigint, numbers: number): Call;
}

let host: Host | null | undefined;

function openHost(): Host | null {
  const { platform, arch } = globalThis.process ?? {};
  // Machine code could do all that Node's permission model forbids.
  if (platform !== 'linux' || arch !== 'x64' || process.permission) return null;
  const shield = shieldHere();
  return shield ? shield(() => hostOfKoffi(shield)) : null;
}

function hostOfKoffi(shield: Shield): Host | null {
  try {
    const koffi = optionalPackage('koffi') as typeof Koffi;
    const libc = koffi.load(null);
    const [mmap, memcpy, mprotect, munmap] = [
      'intptr_t mmap(intptr_t, size_t, int, int, int, long)',
      'intptr_t memcpy(intptr_t, void *, size_t)',
      'int mprotect(intptr_t, size_t, int)',
      'int munmap(intptr_t, size_t)',
    ].map((signature) => libc.func(signature));
    const mappings = new FinalizationRegistry((range: number[]) => munmap(...range));
    const types: ReturnType<typeof koffi.proto>[] = [];
    return {
      map(bytes) {
        const address: number = mmap(0, bytes.length, READ | WRITE, PRIVATE_ANONYMOUS, -1, 0);
        if (address === -1) return undefined;
        const mapped = { address: BigInt(address) };
        mappings.register(mapped, [address, bytes.length]);
        memcpy(address, bytes, bytes.length);
        // The pages stop being writable as they become executable.
        return mprotect(address, bytes.length, READ | EXECUTE) === 0 ? mapped : undefined;
      },
      callable: (address, numbers) =>
        shield(() =>
          koffi.decode(
            address,
            (types[numbers] ??= koffi.proto('void', ['void *', ...Array(numbers).fill('size_t')])),
          ),
        ),
    };
  } catch {
    return null;
  }
}

export const hostHere = (): Host | null => (host === undefined ? (host = openHost()) : host);
