import { briefingProblems, skillProblems } from '../../core/agents/health.ts';
import { connectedAgents } from '../../core/agents/status.ts';
import { loadCatalog, type Catalog } from '../../core/lessons/catalog/catalog.ts';
import type { Problem } from '../../core/refusal.ts';
import { readSources } from '../../core/sources/source.ts';
import { countOf } from '../../core/text/sentences.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { checkHooks } from '../agents/doctor/hooks.mts';
import { checkRecording } from '../agents/doctor/records.mts';
import { guardTrials } from '../agents/doctor/trials.mts';
import { withSlashes } from '../agents/shell-quote.mts';
import { PROGRAM } from '../arguments/help.mts';
import { defineVerb, EXIT } from '../arguments/verb.mts';
import { driverProblems } from '../git/connect.mts';
import { goneDismissals } from '../settings/gone-dismissals.mts';
import type { TableRow } from '../terminal/text.mts';
import { problemLine, sourceCommand } from '../terminal/wording.mts';

interface DoctorCheck {
  /** The id of an agent, or the name of a part of the vault, such as `guards`. */
  check: string;
  /** What was looked at. */
  summary: string;
  problems: Problem[];
  /** Worth a look, but no fault. */
  warnings?: Problem[];
}

const NOT_CONNECTED: DoctorCheck = {
  check: 'hooks',
  summary: 'No agent is connected',
  problems: [
    {
      file: '',
      line: null,
      message: `The hooks are missing, so no guard is enforced. Run "${PROGRAM} connect AGENT".`,
    },
  ],
};

export const doctor = defineVerb({
  name: 'doctor',
  summary: "Run each agent's hooks with each guard's examples, and exit 1 on any fault",
  example: 'doctor',
  async run({ vault, root }) {
    const onDisk = { vault, root: withSlashes(root) };
    const [catalog, agents] = [await loadCatalog(vault), await connectedAgents(vault)];
    const guards = await guardTrials(onDisk, catalog);
    const checks: DoctorCheck[] = agents.length === 0 ? [NOT_CONNECTED] : [];
    for (const agent of agents) {
      const { runs, problems } = await checkHooks(onDisk, agent, guards.trials);
      checks.push({
        check: agent.id,
        summary: `${agent.name}'s hook was run ${countOf(runs, 'time')}`,
        problems,
      });
    }
    checks.push(
      { check: 'guards', summary: `${countOf(guards.live, 'guard')} live`, problems: guards.problems },
      { check: 'usage', ...(await checkRecording(onDisk)) },
      { check: 'skill', summary: 'Its name and description', problems: await skillProblems(vault, agents) },
      {
        check: 'briefing',
        summary: 'Its room for lessons in each workflow',
        problems: await briefingProblems(vault, catalog.workflows),
      },
      {
        check: 'lessons',
        summary: `${countOf(catalog.files.size, 'file')} read`,
        problems: catalog.problems,
      },
      {
        check: 'sources',
        summary: 'How much of each file is read',
        problems: [],
        warnings: [...sourceWarnings(vault, catalog), ...(await goneDismissals(vault))],
      },
    );

    const driver = await driverProblems(vault, root);
    if (driver) checks.push({ check: 'git', summary: 'The merge driver', problems: driver });

    const count = checks.flatMap(({ problems }) => problems).length;
    const warned = checks.flatMap(({ warnings = [] }) => warnings).length;
    const total = count === 0 ? 'No problems.' : `${countOf(count, 'problem')}.`;
    return {
      json: {
        ok: count === 0,
        checks: checks.map((check) => ({ ...check, warnings: check.warnings ?? [] })),
      },
      text: [checks.map(rowOf), warned === 0 ? total : `${total} ${countOf(warned, 'warning')}.`],
      exit: count === 0 ? EXIT.fine : EXIT.problems,
    };
  },
});

function sourceWarnings(vault: VaultAccess, catalog: Catalog): Problem[] {
  return readSources(vault.settings, catalog).flatMap(({ file, doubt }) =>
    doubt === null
      ? []
      : { file, line: null, message: `${doubt} To see how it is read, run: ${sourceCommand('show', file)}` },
  );
}

const STATES = {
  ok: { text: 'ok', tone: 'added' },
  warn: { text: 'warn', tone: 'notice' },
  fail: { text: 'fail', tone: 'removed' },
} as const;

function rowOf({ check, summary, problems, warnings = [] }: DoctorCheck): TableRow {
  const state = STATES[problems.length > 0 ? 'fail' : warnings.length > 0 ? 'warn' : 'ok'];
  return [
    state,
    { text: check, tone: 'strong' },
    [summary, ...[...problems, ...warnings].map(problemLine)].join('\n'),
  ];
}
