// What each thread that helps an engine runs, in a browser.
import { help } from '../engine/dense/schedule';
import { runHelperJob } from '../engine/sparse/helper';

onmessage = ({ data }) => ('control' in data ? runHelperJob(data) : help(data));
