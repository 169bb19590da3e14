import { type Law, planesOf } from '../rule/law';
import { bitLength } from '../whole';
import { add, addWrapping, type Sum } from './adder';
import type { Channel, Counting, Term } from './channels';
import { FALSE } from './gates';
import { type Access, type BufferName, type Location, type Pass, PassBuilder } from './pass';
import { type Stage } from './pass';
import { afterCount, isLive } from './transition';

const TERMS_PER_ROUND = 16;

/**
 * Stages for neighbourhoods too large to unroll. Each channel starts at zero and takes in its
 * terms a few at a time, from a table, so the code stays short however many terms there are.
 * Given the radius of a box, and exact counts, each stage can also move its sum on by one cell.
 */
export function tallyStages(law: Law, counting: Counting, boxRadius?: number): Stage[] {
  const { dimensions } = law;
  const { levels, cap } = counting;
  const here = Array<number>(dimensions).fill(0);
  const first = (buffer: BufferName): Location => ({ buffer, at: here, plane: 0 });
  // One circuit serves every channel of a level, so all take the planes of the widest.
  const widths = levels.map((channels) =>
    bitLength(channels.reduce((most, { max }) => Math.max(most, max), 0)),
  );

  const readSum = (pass: PassBuilder, place: Access, level: number): Sum => {
    const bits =
      level === dimensions
        ? [isLive(pass.gates, pass.read(place, planesOf(law)))]
        : pass.read(place, widths[level]);
    return { bits, max: 2 ** bits.length - 1 };
  };

  const stageFor = (axis: number): Stage => {
    const width = widths[axis];
    const output = (channel: number): Location => ({ ...first('output'), plane: channel * width });
    const input = ({ channel, by }: Term): Location => ({
      buffer: 'input',
      at: here.with(axis, by),
      plane: channel * widths[axis + 1],
    });

    /** Each round adds its later places to its first. A round of one place clears it. */
    const accumulate = (rounds: Location[][]): Pass[] => {
      if (rounds.length === 0) return [];
      const pass = new PassBuilder();
      const sums = rounds[0].map(({ buffer }, column) =>
        readSum(pass, { ...first(buffer), column }, buffer === 'input' ? axis + 1 : axis),
      );
      const bits = sums.length > 1 ? add(pass.gates, sums, cap).bits : [];
      pass.write(
        { ...first('output'), column: 0 },
        Array.from({ length: width }, (_, i) => bits[i] ?? FALSE),
      );
      return [pass.finish(rounds)];
    };

    const [groups, singles, links]: Location[][][] = [[], [], []];
    for (const { channel, base, terms } of nested(levels[axis])) {
      if (base !== undefined) links.push([output(channel), output(base)]);
      const grouped = terms.length - (terms.length % TERMS_PER_ROUND);
      for (let i = 0; i < grouped; i += TERMS_PER_ROUND) {
        groups.push([output(channel), ...terms.slice(i, i + TERMS_PER_ROUND).map(input)]);
      }
      for (const term of terms.slice(grouped)) singles.push([output(channel), input(term)]);
    }
    const clears = levels[axis].map((_, channel) => [output(channel)]);
    const passes = [clears, groups, singles, links].flatMap(accumulate);
    const rule = axis === 0 ? [rulePass()] : [];
    return {
      axes: [axis],
      planes: levels[axis].length * width,
      takesTiles: false,
      passes: () => [...passes, ...rule],
      onward: boxRadius === undefined ? undefined : [slidePass(axis, boxRadius), ...rule],
    };
  };

  /** Adds the slice that enters the box and takes away the one that leaves it. */
  const slidePass = (axis: number, radius: number): Pass => {
    const pass = new PassBuilder();
    const [entering, leaving] = [radius, -radius - 1].map((by) =>
      readSum(pass, { ...first('input'), at: here.with(axis, by) }, axis + 1),
    );
    const { bits } = readSum(pass, first('output'), axis);
    const change = addWrapping(pass.gates, entering.bits, leaving.bits, bits.length, 'subtract');
    pass.write(first('output'), addWrapping(pass.gates, bits, change, bits.length));
    return pass.finish();
  };

  const rulePass = (): Pass => {
    const pass = new PassBuilder();
    const total = { bits: readSum(pass, first('output'), 0).bits, max: levels[0][0].max };
    const state = pass.read(first('cells'), planesOf(law));
    pass.write(first('next'), afterCount(pass.gates, law, counting, [total], state));
    return pass.finish();
  };

  return here.map((_, i) => stageFor(dimensions - 1 - i));
}

/** A disc's columns nest, so each is the next shorter one, its `base`, plus a few terms of its own. */
function nested(
  channels: readonly Channel[],
): { channel: number; base?: number; terms: readonly Term[] }[] {
  const order = [...channels.keys()].sort(
    (a, b) => channels[a].terms.length - channels[b].terms.length,
  );
  return order.map((channel, i) => {
    const { terms } = channels[channel];
    if (i === 0) return { channel, terms };
    const inBase = new Map(channels[order[i - 1]].terms.map((term) => [term.by, term.channel]));
    const own = terms.filter((term) => inBase.get(term.by) !== term.channel);
    return own.length + inBase.size === terms.length
      ? { channel, base: order[i - 1], terms: own }
      : { channel, terms };
  });
}
