import { briefingProblems, skillProblems } from '../../core/agents/health.ts';
import { connectedAgents } from '../../core/agents/status.ts';
import { loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import type { Problem } from '../../core/refusal.ts';
import { countOf } from '../../core/text/sentences.ts';
import { checkHooks } from '../agents/doctor/hooks.mts';
import { guardTrials } from '../agents/doctor/trials.mts';
import { withSlashes } from '../agents/shell-quote.mts';
import { PROGRAM } from '../arguments/help.mts';
import { defineVerb, EXIT } from '../arguments/verb.mts';
import { driverProblems } from '../git/connect.mts';
import type { TableRow } from '../terminal/text.mts';
import { problemLine } from '../terminal/wording.mts';

interface DoctorCheck {
  /** The id of an agent, or the name of a part of the vault, such as `guards`. */
  check: string;
  /** What was looked at. */
  summary: string;
  problems: Problem[];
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
    );

    const driver = await driverProblems(vault, root);
    if (driver) checks.push({ check: 'git', summary: 'The merge driver', problems: driver });

    const count = checks.flatMap(({ problems }) => problems).length;
    return {
      json: { ok: count === 0, checks },
      text: [checks.map(rowOf), count === 0 ? 'No problems.' : `${countOf(count, 'problem')}.`],
      exit: count === 0 ? EXIT.fine : EXIT.problems,
    };
  },
});

function rowOf({ check, summary, problems }: DoctorCheck): TableRow {
  const state =
    problems.length === 0
      ? ({ text: 'ok', tone: 'added' } as const)
      : ({ text: 'fail', tone: 'removed' } as const);
  return [state, { text: check, tone: 'strong' }, [summary, ...problems.map(problemLine)].join('\n')];
}
