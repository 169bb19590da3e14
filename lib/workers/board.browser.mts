// What each thread that helps an engine runs, in a browser.
import { help } from '../engine/dense/schedule';
import { runErrand } from '../engine/sparse/errand';

onmessage = ({ data }) => ('door' in data ? runErrand(data) : help(data));
