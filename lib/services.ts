// The functions of the main entry that a plain game does not need.
export { mergeCensuses } from './discover/census';
export { identify } from './discover/identify';
export { search } from './discover/search';
export { soupOf } from './discover/soup';
export { describeIdentity } from './discover/summary';
export { sweep } from './discover/sweep';
export { exportCells, parseNpy } from './formats/exports';
export { exportMesh } from './formats/exports/mesh';
export { formatPattern, formatsFor } from './formats/format';
export { checkFileSize } from './formats/file-size';
export { parseBoard, parsePattern } from './formats/parse';
export { tabulateRule } from './rule/table/tabulate';
export { toSet } from './to-set';
