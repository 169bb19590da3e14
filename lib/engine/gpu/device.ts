import { LifeError } from '../../errors';
import { openGpu } from '../../platform';

const losses = new WeakMap<GPUDevice, GPUDeviceLostInfo>();
let gpu: GPU | undefined;
let opening: Promise<GPUDevice> | undefined;

/** The one device that all runs share. After it is lost, the next run asks for another. */
export function openDevice(): Promise<GPUDevice> {
  const forget = () => (opening = undefined);
  if (!opening) (opening = requestDevice()).then(({ lost }) => lost).then(forget, forget);
  return opening;
}

async function requestDevice(): Promise<GPUDevice> {
  // Dawn shuts down if its entry point is collected.
  gpu ??= await openGpu();
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter)
    throw new LifeError('WebGPU found no GPU adapter; step the board on the CPU instead');
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
  void device.lost.then((info) => losses.set(device, info));
  return device;
}

/** Waits for some work, and turns each way in which a device can fail into an error that says so. */
export async function guarded<Result>(
  device: GPUDevice,
  work: () => Result,
): Promise<Awaited<Result>> {
  device.pushErrorScope('out-of-memory');
  device.pushErrorScope('validation');
  let result: Result;
  let scopes: Promise<GPUError | null>[];
  try {
    result = work();
  } finally {
    scopes = [device.popErrorScope(), device.popErrorScope()];
  }
  const [done, ...errors] = await Promise.allSettled([result, ...scopes]);
  const lost = losses.get(device);
  const error = errors
    .map((each) => (each.status === 'fulfilled' ? each.value : null))
    .findLast(Boolean);
  const cause = lost ?? error ?? (done.status === 'rejected' ? (done.reason as Error) : undefined);
  if (!cause && done.status === 'fulfilled') return done.value;
  throw new LifeError(
    `${lost ? 'The GPU device was lost' : 'The GPU failed'} (${cause?.message.trim()}); the board is as it was, so try again or step it on the CPU`,
    { cause },
  );
}
