// A browser runs no machine code.
import type * as Native from './index';

export const MAY_BE_NATIVE: boolean = false;
export const nativeVectorBytes: typeof Native.nativeVectorBytes = () => 0;
export const compileNative: typeof Native.compileNative = () => undefined;
export const distrustMachineCode: typeof Native.distrustMachineCode = () => {};
export const bindNative: typeof Native.bindNative = () => ({});
