import { LifeError, type Rule, type Space } from '../../lib';
import { parseSource, type Source } from '../model/commands';
import { checkRoom, selectionOf } from '../model/editing';
import { around, middleOf, type Position, type Region } from '../model/geometry';
import { changedPart, type Part, partAlone, partFor, partIn } from '../model/parts';
import type { Change, Ghost, Look, Mode, Scene } from '../model/scene';
import { type Snapshot, snapshotOf } from '../model/snapshot';
import { begin, newScene, type Timeline } from '../model/timeline';
import { boundsOf, shapeOf } from '../model/world';
import { Engine } from './engine';

interface Held {
  readonly part: Part;
  readonly name: string;
  readonly rule: Rule;
  /** The box that it will leave, if it is being moved. */
  readonly from?: Region;
}

/** Of a part with more cells, the page shows only the box. */
const MAX_DRAWN = 20_000;

/** An engine that also holds a part on its way to the board. The scene changes when it lands. */
export class Editor extends Engine {
  #held?: Held & { readonly drawn: Pick<Ghost, 'coords' | 'states'> };
  #copied?: Held;

  hold(source: Source): string | undefined {
    return this.withRemark((context) => {
      const { pattern, about } = parseSource(source, context);
      const part = partFor(this.timeline.world, pattern);
      this.#take({ part, name: about.name, rule: pattern.rule });
      this.adoptTable(pattern.rule);
    });
  }

  /** Takes up the last copy, whose box has the empty margins that its text would lose. */
  holdCopy(): void {
    const { world } = this.timeline;
    const { cells } = this.#copied?.part ?? {};
    if (cells?.dimensions !== world.dimensions || cells.rule.states > world.rule.states)
      throw new LifeError('It was copied from another kind of world');
    this.#take(this.#copied!);
  }

  /** Takes up the selection. The board does not change until it lands. */
  lift(): void {
    this.#take({ ...this.#selected(), from: selectionOf(this.timeline) });
  }

  /** Changes the part that is held, or else the selection. */
  change(change: Change): void {
    const held = this.#held;
    if (held) this.#take({ ...held, part: changedPart(held.part, change, this.timeline.world) });
    else this.apply({ kind: 'changeInside', change });
  }

  land(middle: Position, mode: Mode): void {
    if (!this.#held) return;
    const { part, from } = this.#held;
    this.apply({ kind: 'land', part, middle, mode, from });
    this.release();
  }

  release(): void {
    this.#held = undefined;
  }

  /** The selection as a scene of its own, or with none, the whole scene. */
  excerpt(): Snapshot {
    const { world, selection } = this.timeline;
    if (!selection) return this.snapshot();
    const cells = partAlone(this.#selected().part, world);
    return snapshotOf(begin(newScene(cells, { name: '', comments: [] })));
  }

  copy(): Snapshot {
    this.#copied = this.timeline.selection && this.#selected();
    return this.excerpt();
  }

  override look(look: Look): Scene {
    const scene = super.look(look);
    if (!this.#held) return scene;
    const { part, name, rule, from, drawn } = this.#held;
    const { world } = this.timeline;
    const own = rule.equals(world.rule) ? undefined : rule.toString(world.dimensions);
    return { ...scene, ghost: { name, shape: part.shape, ...drawn, rule: own, from } };
  }

  /** A part that is being moved belongs to one generation, and any other to one kind of world. */
  protected override moveTo(timeline: Timeline): void {
    const [before, after] = [this.timeline.world, timeline.world];
    const kindOf = (world: Space) => `${shapeOf(world)} ${world.rule.states}`;
    const isLeft = timeline.id !== this.timeline.id || kindOf(before) !== kindOf(after);
    if (isLeft || (this.#held?.from && before !== after)) this.release();
    super.moveTo(timeline);
  }

  #selected(): Held {
    const { world } = this.timeline;
    return { part: partIn(world, selectionOf(this.timeline)), name: 'Selection', rule: world.rule };
  }

  #take(held: Held): void {
    const { world } = this.timeline;
    const { cells, shape } = held.part;
    checkRoom(world, held.part);
    const isDrawn = cells.exact.population <= MAX_DRAWN;
    const [coords, states] = isDrawn ? [cells.coords(), cells.states()] : [[], new Uint8Array()];
    this.#held = { ...held, drawn: { coords, states } };
    if (world.dimensions <= 2 || held.from) return;
    // Room to put it down beside the cells, along the axes that a pointer reaches.
    const taken = boundsOf(world) ?? { origin: middleOf(this.extent), shape: shape.map(() => 0) };
    const room = shape.map((side, axis) =>
      axis < 2 || world.dimensions === 3 ? taken.shape[axis] + 2 * (side + 3) : side,
    );
    this.makeRoom(around(middleOf(taken), room));
  }
}
