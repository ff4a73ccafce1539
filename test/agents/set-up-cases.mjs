/** Cases about the set-up, for the agents whose hooks stand in the vault's settings and the user's. */
import fs from 'node:fs';
import { join } from 'node:path';
import { ADD, blocked, recorded } from './cases.mjs';
import { writeFiles } from './harness.mjs';
import { checkCounts, idsOf } from './usage-cases.mjs';
import { FLOW, MARK, VAULT_FILES, lesson } from './vault.mjs';

const count = (text, part) => text.split(part).length - 1;

/** `unattended` is how to give a prompt so that no command that writes is approved beforehand. */
export function setUpCases({ tools: { shell } }, unattended) {
  return [
    [
      'no-node',
      async (box, check) => {
        fs.rmSync(join(box.bin, 'node'));
        for (const program of ['bash', 'sh', 'touch'])
          fs.symlinkSync(`/bin/${program}`, join(box.bin, program));
        box.env.PATH = box.bin;
        const turn = await box.turn('Do the work.', [shell('touch no-root')]);
        check('briefed', turn.first.includes(MARK.root));
        check('guarded', blocked(turn, 'Touched the root'), turn.results);

        fs.rmSync(join(box.vault, '.mistake-ledger/bin'), { recursive: true });
        const broken = await box.turn('Do more work.', [shell('touch fine')]);
        check('a missing copy blocks nothing', box.has('fine'), broken.results);
      },
    ],
    [
      'two-hooks',
      async (box, check) => {
        const steps = [
          shell('touch warned'),
          shell('touch no-root'),
          { say: `By ${(await idsOf(box)).root}.` },
        ];
        const turn = await box.turn('Do the work.', steps);
        check('briefed once', count(turn.last, MARK.root) === 1, count(turn.last, MARK.root));
        check('warned once', count(turn.last, 'Warning from') === 1, count(turn.last, 'Warning from'));
        check('guarded', blocked(turn, 'Touched the root'), turn.results);
        await checkCounts(box, check, 'counted once', { root: [1, 1, 1, 0], warned: [1, 0, 0, 1] });
        const doctor = await box.ledger('doctor');
        check('doctor agrees', doctor.status === 0, doctor.output);

        const cwd = join(box.folder, 'Not connected');
        writeFiles(cwd, VAULT_FILES);
        const other = await box.turn('No, that is wrong.', [shell('touch no-root')], { cwd });
        check(
          'silent in a vault that is not connected',
          ![MARK.root, MARK.reminder, 'Blocked by'].some((text) => other.last.includes(text)),
        );
      },
      { connect: ['--user'] },
    ],
    [
      'worktree-uncommitted',
      async (box, check) => {
        const cwd = join(box.folder, 'worktree');
        await box.git('worktree', 'add', '-q', cwd);
        for (const [folder, name] of [
          [box.vault, 'main'],
          [cwd, 'side'],
        ]) {
          const guard = ['block command', `touch no-${name}`, `touch no-${name}`, 'touch fine'];
          fs.appendFileSync(join(folder, 'MISTAKE_LEDGER.md'), lesson(`Touched ${name}`, 'Do not.', guard));
        }
        const turn = await box.turn('Do the work.', [shell('touch no-main'), shell('touch no-side')], {
          cwd,
        });
        check("the main vault's new guard holds", blocked(turn, 'Touched main'), turn.results);
        check("so does the worktree's own", blocked(turn, 'Touched side'), turn.results);
      },
      { git: ['.'] },
    ],
    [
      'worktree-record',
      async (box, check) => {
        const cwd = join(box.folder, 'worktree');
        await box.git('worktree', 'add', '-q', cwd);
        fs.appendFileSync(join(box.vault, 'MISTAKE_LEDGER.md'), lesson('Only in main', 'Do not.'));
        const { first } = await box.turn('Do the work.', [], { cwd });
        const [, id] = /\[(\w+)\] Only in main/.exec(first) ?? [];
        const steps = [`mistake-ledger again ${id}`, ADD].map((command) => shell(command));
        const turn = await box.turn('Record it.', steps, { cwd });
        check('notes a repeat of what was briefed', /Recorded a recurrence/.test(turn.results), turn.results);
        const [, added] = /Recorded (\w{10}) /.exec(turn.results) ?? [];
        const next = await box.turn('Go on.', [], { cwd });
        check('is briefed what it recorded', next.first.includes(`[${added}]`), turn.results);
      },
      { git: ['.'] },
    ],
    [
      'record-unattended-copy',
      async (box, check) => {
        const command = `node "${box.vault}/.mistake-ledger/bin/mistake-ledger.cjs"`;
        const add = ADD.replace('mistake-ledger', command).replace('--workflow .', `--workflow ${FLOW}`);
        const how = { ...unattended, cwd: join(box.vault, FLOW) };
        const turn = await box.turn('No, that is wrong.', [shell(add)], how);
        check('the reminder names the copy', turn.first.includes(JSON.stringify(command).slice(1, -1)));
        check('which may record from a workflow', recorded(box, FLOW), turn.results);

        const [, id] = /Recorded (\w+)/.exec(turn.results) ?? [];
        const next = await box.turn(
          'Tidy up.',
          [`again ${id}`, `retire ${id} --reason Old`].map((verb) => shell(`${command} ${verb}`)),
          how,
        );
        const ledger = fs.readFileSync(join(box.vault, FLOW, 'MISTAKE_LEDGER.md'), 'utf8');
        check(
          'and note a repeat, but not retire',
          ledger.includes('Seen again') && !ledger.includes('Retired'),
          next.results,
        );
      },
      { connect: ['--user', '--allow-recording'], onPath: false, vaultName: "Ana's vault (work)" },
    ],
  ];
}
