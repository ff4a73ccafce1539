/**
 * Hooks run a copy of the CLI, kept in the vault or in the user's folder. Any other place may vanish (an npx cache, a
 * checkout, a global install under one version of Node), and an agent carries on unguarded when a hook's script is gone.
 */
export const CLI_FILE = 'mistake-ledger.cjs';
/** The bundle that the CLI loads, from its own folder, for anything but a hook. */
export const VERBS_FILE = 'verbs.cjs';
/** The bundle that a hook loads for anything but an action that the index can judge. */
export const READER_FILE = 'reader.cjs';
export const LAUNCHER_FILE = 'mistake-ledger.sh';
/** The path of each Node that has run `connect`, one a line. It belongs to the machine, so git ignores it. */
export const NODE_PATHS_FILE = 'node-paths';
/** A random id by which the user's record knows the vault, wherever it is moved. Git ignores it, so no clone has it. */
export const VAULT_ID_FILE = 'vault-id';

/** Where a vault keeps its copy. */
export const COPY_FOLDER = '.mistake-ledger/bin';
export const CLI_COPY = `${COPY_FOLDER}/${CLI_FILE}`;
