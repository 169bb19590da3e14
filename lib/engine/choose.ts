import { boundedCache } from '../cache';
import { largeDiagram } from '../circuit/table';
import type { Grid } from '../edges';
import { LifeError } from '../errors';
import { volume } from '../grid';
import type { Law } from '../rule/law';
import { MAX_OFFSETS, sizeOf } from '../stencil';
import type { BoardEngine } from './board-engine';
import { cellwiseEngine } from './cellwise';
import { DenseEngine } from './dense';
import { diagramEngine } from './diagram';

/** Visits to neighbours that take about as long as compiling a kernel. */
const COMPILING = 1e6;
/** What a generation costs cell by cell however small the board, in the same unit. */
const OVERHEAD = 200;
/** The most visits in a generation that are made for want of a kernel. */
const MAX_VISITS = 2 ** 28;

const recent = boundedCache<BoardEngine>(64);

/** The engine for a law on a grid. Throws if there can be none. */
export function boardEngine(grid: Grid, law: Law): BoardEngine {
  switch (law.transition.kind) {
    case 'cell':
      return cellwiseEngine(grid, law);
    case 'count':
    case 'arrangement':
    case 'table':
    case 'weighted':
    case 'marked':
    case 'inverted':
    case 'strobing':
      return recent(`${law.key} ${JSON.stringify(grid)}`, () => compilingOnceItPays(grid, law));
  }
}

/** Goes cell by cell until that has cost as much as compiling a kernel would have. */
function compilingOnceItPays(grid: Grid, law: Law): BoardEngine {
  const diagram = largeDiagram(law, 'board');
  if (diagram) return diagramEngine(grid, law, diagram) ?? cellwiseEngine(grid, law);
  const neighbours = sizeOf(law.neighbourhood, law.dimensions);
  const visits = volume(grid.shape) * neighbours + OVERHEAD;
  if (neighbours > MAX_OFFSETS || visits > MAX_VISITS) {
    const dense = DenseEngine.compile(grid, law);
    if (typeof dense === 'object') return dense;
    throw new LifeError(`This ${grid.shape.join('×')} board cannot be stepped: ${dense}`);
  }
  let spent = 0;
  let cellwise: BoardEngine | undefined;
  /** The kernel, or why there can be none. */
  let dense: BoardEngine | string | undefined;
  return {
    advance(start, job) {
      spent += job.generations * visits;
      if (spent > COMPILING) dense ??= DenseEngine.compile(grid, law);
      const engine = typeof dense === 'object' ? dense : (cellwise ??= cellwiseEngine(grid, law));
      return engine.advance(start, job);
    },
  };
}
