import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { timedMatch } from '../../../src/cli/disk/timed-match.mts';
import { testGuard } from '../../../src/core/guards/examples.ts';
import { plainPattern } from '../../../src/core/guards/guard.ts';
import { judgeAction } from '../../../src/core/guards/judge.ts';

const access = { match: timedMatch };

/** Those of the commands that a guard with these examples stops. */
async function stopped([pattern, stops, allows], commands) {
  const guard = { action: 'block', on: 'command', pattern, stops: [stops].flat(), allows: [allows].flat() };
  const { fault, subject } = await testGuard(access, guard);
  expect(fault).toBeNull();
  const lesson = { workflows: [''], faults: [], guards: [{ ...guard, ...subject }] };
  const sheet = { lessons: [lesson], inConflictCopies: [], problems: [] };
  const found = [];
  for (const command of commands) {
    const { blocks, problems } = await judgeAction(access, sheet, { places: [''], command, writes: [] });
    expect(problems).toEqual([]);
    if (blocks.length > 0) found.push(command);
  }
  return found;
}

const FORCE = ['git\\s+push\\b.*--force(\\s|$)', 'git push --force', 'git push'];
const PUSH = 'git push --force now';

describe('a guard on a command', () => {
  it('lets a mention pass', async () => {
    const mentions = [
      `git commit -m "Never ${PUSH}"`,
      `git add . && git -C site commit -am 'Never ${PUSH}' && git push`,
      `git commit --message="${PUSH}" -m"${PUSH}"`,
      `git commit -m "$(cat <<'EOF'\nDon't (ever)\n\n${PUSH}\nEOF\n)"`,
      `git commit -m "$(cat <<'EOF'\r\n${PUSH}\r\nEOF\r\n)"`,
      `git commit -F - <<EOF\n${PUSH}\nEOF`,
      `git commit -m "- ${PUSH} for $USER"`,
      `git tag -a v1 -m "${PUSH}"`,
      `git stash push -m "${PUSH}"`,
      `gh pr create --title "${PUSH}" --body "$(cat <<'EOF'\n\`${PUSH}\`\nEOF\n)"`,
      `gh issue comment 3 -b '${PUSH}'`,
      `gh api repos/a/b/issues -f body='${PUSH}'`,
      `echo "${PUSH}" | gh issue create --body-file -`,
      `grep -rn -A 3 "${PUSH}" docs | head`,
      `rg -g '*.md' -e "${PUSH}"`,
      `git log --grep="${PUSH}" -S '${PUSH}'`,
      `git grep -n "${PUSH}"`,
      `n=$(grep -c "${PUSH}" a.md)`,
      `find . -name '*.md' -exec grep -l "${PUSH}" {} +`,
      `ls | xargs grep "${PUSH}"`,
      `sed -n '/${PUSH}/p' a.md`,
      `echo ${PUSH}`,
      `printf '%s\\n' "${PUSH}" >> notes.md`,
      `echo "${PUSH}" | sudo tee -a notes.md > /dev/null`,
      `{ echo "${PUSH}"; echo b; } > notes.md`,
      `cat > a.sh <<'E'\n${PUSH}\nE\nchmod +x a.sh; git add a.sh`,
      ...[
        'sed -n 1,5p n.md',
        'cp n.md docs/',
        'npx prettier --write n.md',
        'gh pr create -F n.md',
        'git commit -m "$(cat n.md)"',
      ].map((next) => `cat > n.md <<E\n${PUSH}\nE\n${next}`),
      `f=$(mktemp); echo "${PUSH}" > "$f"; mv "$f" n.md`,
      `npm test > log && npm run build && echo "${PUSH}" >> n.md`,
      `MSG="Never ${PUSH}"; git commit -m "$MSG" && npm test`,
      `BODY=$(cat <<'E'\n${PUSH}\nE\n); gh pr create --body "\${BODY}"`,
      `cat <<E | tee notes.md\n${PUSH}\nE`,
      `cat <<< "${PUSH}"`,
      `ls # ${PUSH}`,
      `# ${PUSH}\ngit push # not --force`,
      `bash -c 'git commit -m "${PUSH}"'`,
      `npx mistake-ledger add --title "${PUSH}" && ls`,
      `mistake-ledger add --json <<E\n${PUSH}\nE`,
      'git push origin main; npm install --force',
      'git push origin main 2>&1 | tool --force',
      'bash -c "git push origin main && npm install --force"',
      'out=$(git push origin main && npm install --force )',
    ];
    expect(await stopped(FORCE, mentions)).toEqual([]);
  });

  it('stops whatever may run', async () => {
    const actions = [
      'git push "--force"',
      '/usr/bin/git -C "my site" -c a=b --git-dir .git --no-pager push --force',
      `echo "$(${PUSH})"`,
      `echo "\`${PUSH}\`"`,
      'echo `echo \\`git -C a push --force\\``',
      `cat > a.md <<E\n$(${PUSH})\nE`,
      `grep a <(${PUSH})`,
      `echo "\${a:-$(${PUSH})}"`,
      `eval "${PUSH}"`,
      `eval "$(echo '${PUSH}')"`,
      `$(echo ${PUSH})`,
      `sudo -u me bash -lc 'git -C a push --force'`,
      `docker exec web sh -c 'cd a; git -C b push --force'`,
      `ssh -p 22 host 'git -C a push --force'`,
      `ssh host <<E\ngit -C a push --force\nE`,
      `cat <<E | bash\ngit -C a push --force\nE`,
      `echo "${PUSH}" | tee log | sh`,
      `echo "${PUSH}" | tee >(sh)`,
      `echo "${PUSH}" | xargs -I{} sh -c {}`,
      `echo "${PUSH}" | at now`,
      `echo "${PUSH}" | while read a; do $a; done`,
      `grep -o "${PUSH}" a.md | sh`,
      `echo "${PUSH}" > a.sh && bash a.sh`,
      `cat > a.sh <<'E'\n${PUSH}\nE\nchmod +x a.sh && ./a.sh`,
      `echo "${PUSH}" > a; cat a | sh`,
      `f=$(mktemp); cat > "$f" <<E\n${PUSH}\nE\nbash "$f"`,
      `S=/tmp/d.sh; echo "${PUSH}" > $S; bash /tmp/d.sh`,
      ...[
        'tool --file=m/a',
        'tool ".read m/a"',
        'for f in m/*; do sh $f; done',
        'make',
        'cp m/a b; sh b',
        'git bisect run m/a',
        'mv m/a test; ./test',
      ].map((next) => `echo "${PUSH}" > m/a; ${next}`),
      `echo "${PUSH}" | tr a a > a.sh; sh a.sh`,
      `trap 'sh a.sh' EXIT; echo "${PUSH}" > a.sh`,
      `for n in 1 2; do sh a.sh; echo "${PUSH}" > a.sh; done`,
      `echo "${PUSH}" > .git/hooks/post-commit; git commit -m a`,
      `a="${PUSH}"; echo "$a"; $a`,
      `a="${PUSH}"; echo "$a" > f; sh f`,
      `a="${PUSH}"; b="$a"; echo "$b" | sh`,
      `a="${PUSH}"; git commit -m "$(eval "$a")"`,
      `export a="${PUSH}"; echo "$a"; tool`,
      `printf -v a "${PUSH}"; $a`,
      `a="${PUSH}"; $a`,
      `for a in "${PUSH}"; do $a; done`,
      `f() { ${PUSH}; }; f`,
      `if true; then ${PUSH}; fi`,
      `case a in a) ${PUSH};; esac`,
      `python3 - <<E\nos.system("${PUSH}")\nE`,
      `git rebase -x "${PUSH}" main`,
      `git -c alias.a='!${PUSH}' a`,
      `rg --pre "${PUSH}" a`,
      `find . -exec echo {} \\; -exec ${PUSH} \\;`,
      `echo a#b; ${PUSH}`,
      `echo "a # b" && ${PUSH}`,
      `git commit -m "unclosed ${PUSH}`,
      `if ($a -eq 1) { ${PUSH} }`,
      `cat <<E\n${PUSH}`,
      `${'$('.repeat(5000)}${PUSH} ${')'.repeat(5000)}`,
      `${'eval '.repeat(50)}${PUSH}`,
    ];
    expect(await stopped(FORCE, actions)).toEqual(actions);
  });

  it.each([
    [
      'an anchored pattern',
      ['^rm -rf', 'rm -rf a', 'rm a'],
      [
        'a && sudo -u me rm -rf b',
        'A=1 env B=2 timeout 5 \\rm -rf b',
        'ls | xargs -n 1 rm -rf',
        'find . -exec rm -rf {} +',
        'tmux new "rm -rf b"',
      ],
      ['git rm -rf a', 'echo rm -rf'],
    ],
    [
      'commit messages',
      ['git commit.*Co-Authored-By', 'git commit -m "Co-Authored-By: A"', 'git commit -m "Fix"'],
      [
        'git add . && git -C a commit -am "Fix\n\nCo-Authored-By: B" && git push',
        `git commit -m "$(cat <<'E'\nFix\n\nCo-Authored-By: B\nE\n)"`,
        'git commit -F - <<E\nCo-Authored-By: B\nE',
        `bash -c 'git commit --trailer "Co-Authored-By: B"'`,
      ],
      [
        'git commit -m Fix && git log | grep Co-Authored-By',
        'mistake-ledger add --title "git commit Co-Authored-By"',
      ],
    ],
    [
      'a piece of a message',
      ['Co-Authored-By', 'Co-Authored-By: A', 'Fix'],
      ['git commit -m "Co-Authored-By: B"'],
      ['git log --grep Co-Authored-By'],
    ],
    [
      'what a message lacks',
      ['git commit(?!.*#\\d)', 'git commit -m "Fix"', 'git status'],
      ['git commit -m "Other"'],
      ['git commit -m "Fix #12"'],
    ],
    [
      'an exception',
      ['^(?!.*--dry-run).*deploy', './deploy', './deploy --dry-run'],
      ['./deploy --note "of today"', 'tmux new "./deploy now"', './deploy --dry-run && ./deploy'],
      ['./deploy --dry-run --note "deploy of today"', 'NOTE="deploy of today" ./deploy --dry-run'],
    ],
    [
      'two commands',
      ['^git add \\S+ && git commit', 'git add . && git commit', 'git add .'],
      [
        'ls; git add a && git commit -m b',
        'cd a && git add a &&\n git commit',
        'bash -c "git add . && git commit"',
      ],
      ['echo "git add . && git commit"', 'ls\n# git add . && git commit'],
    ],
    [
      'a pipeline',
      ['curl.*\\|\\s*sh', 'curl a | sh', 'curl a'],
      ['ls && curl b |\n sudo sh', 'ssh a "curl b | sh"'],
      ['curl a; ls | sh', 'echo "curl a | sh"'],
    ],
    ['a pipeline with no example', ['wget -O-|curl .*\\| sh', 'wget -O-', 'ls'], ['curl a | sh'], ['curl a']],
    [
      'a redirection',
      ['>\\s*\\.env', 'echo a > .env', 'cat .env'],
      ['ls && cat > .env <<E\na\nE', '{ a; b; } >.env', 'echo a > ".env"'],
      ['echo "a > .env"'],
    ],
    [
      'a search',
      ['grep .*password', 'grep -r password .', 'grep -r a .'],
      ['cd a && grep -i "my password" b | head'],
      ['git commit -m "grep for password"'],
    ],
    ['a variable', ['\\$TOKEN', 'curl -H $TOKEN', 'ls'], ['echo "It is $TOKEN"'], ["echo 'Set $TOKEN'"]],
    [
      'a remote command',
      ['ssh prod.*restart', 'ssh prod restart', 'ssh prod ls'],
      [`ssh prod 'cd a; b restart'`],
      ['ssh prod ls; restart'],
    ],
    [
      'a background job',
      ['serve.*&$', 'npm run serve &', 'npm run serve'],
      ['cd a; npm run serve &'],
      ['npm run serve'],
    ],
    [
      'our own CLI',
      ['mistake-ledger retire', 'mistake-ledger retire a', 'ls'],
      ['ls; mistake-ledger retire b'],
      ['mistake-ledger list'],
    ],
    [
      'a missing wrapper',
      ['^pytest', 'pytest', 'timeout 9 pytest'],
      ['cd a && pytest'],
      ['timeout 5 pytest a'],
    ],
    [
      'a missing first command',
      ['^(?!.*npm test).*git push', 'git push', 'npm test && git push'],
      ['ls && git push'],
      ['ls; npm test && git push', 'echo "git push"'],
    ],
    ['a mention as its example', [FORCE[0], FORCE[1], `git commit -m "${PUSH}"`], [PUSH], [`echo ${PUSH}`]],
  ])('keeps to its examples about %s', async (_about, guard, stops, allows) => {
    expect(await stopped(guard, [...stops, ...allows])).toEqual(stops);
  });

  it('is live, and stops its example, whenever its pattern passes its examples as they are written', async () => {
    const pieces = [
      'git commit -m',
      'echo',
      'grep',
      'sudo',
      'bash -c',
      'mistake-ledger',
      '"a b"',
      'a',
      '$(a)',
      '&&',
      '|',
      '>',
      '#',
      '"',
      '<<E',
    ];
    const command = fc
      .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 })
      .map((words) => words.join(' '));
    const property = fc.asyncProperty(
      command,
      command,
      fc.nat(20),
      fc.boolean(),
      async (stop, allow, from, isAnchored) => {
        const pattern = isAnchored ? `^${plainPattern(stop)}$` : plainPattern(stop.slice(from % stop.length));
        fc.pre(!new RegExp(pattern).test(allow));
        expect(await stopped([pattern, stop, allow], [stop, allow])).toEqual([stop]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it('stops a file that a very long script writes and then runs', async () => {
    const script = `echo "${PUSH}" > a.sh\n${'ls\n'.repeat(5001)}`;
    expect(await stopped(FORCE, [`${script}sh a.sh`])).toHaveLength(1);
    expect(await stopped(FORCE, [script])).toHaveLength(0);
  });

  it('fires on a short command beside a long one on which its pattern is slow', async () => {
    const command = `tool ${'x'.repeat(200_000)}; rm -rf a`;
    expect(await stopped(['.*rm -rf', 'rm -rf a', 'ls'], [command])).toHaveLength(1);
  });
});
