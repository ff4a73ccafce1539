/** The entry point of the second bundle. Each half sets itself up only when it is asked for. */
import type { SecondBundle } from './agents/load-reader.mts';

export const runVerb: SecondBundle['runVerb'] = () => import('./run-verb.mts');
export const loadReader: SecondBundle['loadReader'] = () => import('./agents/reader.mts');
