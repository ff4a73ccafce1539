/** The file that marks an agent as connected to the vault, even if its settings are elsewhere. */
export function connectionRecord(agent: string): string {
  return `.mistake-ledger/connected/${agent}.json`;
}

/** The file in which an agent's hook notes when it last asked for lessons, as an ISO time. It stays out of git. */
export function lastAskedRecord(agent: string): string {
  return `.mistake-ledger/cache/asked/${agent}`;
}
