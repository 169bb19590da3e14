import { stridesOf, volume } from '../../grid';

/** The buffers that a run has: two boards, which swap, and two for partial counts. */
export type Storage = 'cells' | 'next' | 'even' | 'odd';

export interface Binding {
  readonly name: string;
  /** A buffer of the run's, or a table of the shader's own. */
  readonly source: Storage | Int32Array;
  readonly element: string;
  readonly writes?: boolean;
}

/** One dispatch. */
export interface Shader {
  readonly code: string;
  readonly bindings: readonly Binding[];
  readonly workgroups: readonly [number, number];
}

const WORKGROUP_THREADS = 128;
const MAX_WORKGROUPS_PER_AXIS = 65535;

export type Lines = string | readonly Lines[];

/**
 * A shader that runs `body` once for each place in a box of `counts`, with the place in `i0`, `i1`
 * and so on. A workgroup is a small box too, so that its threads share what they read.
 */
export function shaderOf(
  counts: readonly number[],
  bindings: readonly Binding[],
  body: Lines,
): Shader {
  let room = WORKGROUP_THREADS;
  const group = counts.map((count, axis) => {
    // Room is left along the other axes, where threads read one another's rows.
    const most = axis === 0 && counts.length > 2 ? (counts.length > 3 ? 16 : 32) : room;
    const side = Math.min(most, room, 2 ** Math.ceil(Math.log2(count)));
    room /= side;
    return side;
  });
  const groups = counts.map((count, axis) => Math.ceil(count / group[axis]));
  const [total, groupStrides, threadStrides] = [
    volume(groups),
    stridesOf(groups),
    stridesOf(group),
  ];
  const rows = Math.ceil(total / MAX_WORKGROUPS_PER_AXIS);
  const columns = Math.ceil(total / rows);
  const code: Lines = [
    bindings.map(
      ({ name, element, writes }, i) =>
        `@group(0) @binding(${i}) var<storage, ${writes ? 'read_write' : 'read'}> ${name}: array<${element}>;`,
    ),
    'override backwards = false;',
    'fn turned(bits: u32, by: u32) -> u32 { return (bits << by) | (bits >> ((32u - by) & 31u)); }',
    `@compute @workgroup_size(${volume(group)})`,
    'fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {',
    bindings.map(({ name }) => `_ = &${name};`),
    `var group = id.x + id.y * ${columns}u;`,
    `if (group >= ${total}u) { return; }`,
    `if (backwards) { group = ${total - 1}u - group; }`,
    counts.map((count, axis) => [
      `let i${axis} = i32(group / ${groupStrides[axis]}u % ${groups[axis]}u * ${group[axis]}u + thread / ${threadStrides[axis]}u % ${group[axis]}u);`,
      `if (i${axis} >= ${count}) { return; }`,
    ]),
    body,
    '}',
  ];
  return { code: joined(code), bindings, workgroups: [columns, rows] };
}

const joined = (lines: Lines): string =>
  typeof lines === 'string' ? lines : lines.map(joined).join('\n');

/** The WGSL for a sum of named coordinates, each times its stride. */
export const addressOf = (origin: number, name: string, strides: readonly number[]): string =>
  [origin, ...strides.map((stride, axis) => `${name}${axis} * ${stride}`)].join(' + ');
