/** The file that marks an agent as connected to the vault, even if its settings are elsewhere. */
export function connectionRecord(agent: string): string {
  return `.mistake-ledger/connected/${agent}.json`;
}
