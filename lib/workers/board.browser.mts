// What each thread that helps to step a board runs, in a browser.
import { help } from '../engine/dense/schedule';

onmessage = ({ data }) => help(data);
