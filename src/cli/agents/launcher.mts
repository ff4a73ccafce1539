/** The shell script that finds Node for a hook. A desktop app's PATH often lacks the Node of a version manager. */
import { CLI_FILE, COPY_FOLDER, NODE_PATHS_FILE } from '../../core/agents/definition/cli-copy.ts';
import { AGENTS } from '../../core/agents/supported/index.ts';
import { singleQuoted } from '../../core/text/shell-quote.ts';

const NO_NODE =
  'Mistake Ledger: nothing was checked, because Node was not found. Install Node 20 or later, and run "mistake-ledger connect" again.';

/** Version managers keep old versions too, so these patterns match only 20 and later. */
const USUAL_FOLDERS = [
  '"${NVM_DIR:-$HOME/.nvm}"/versions/node/v[2-9][0-9].*/bin',
  '"$HOME"/.local/share/fnm/node-versions/v[2-9][0-9].*/installation/bin',
  '"$HOME/Library/Application Support"/fnm/node-versions/v[2-9][0-9].*/installation/bin',
  '"$HOME"/.volta/tools/image/node/[2-9][0-9].*/bin',
  '"$HOME"/.local/share/mise/installs/node/[2-9][0-9].*/bin',
  '"$HOME"/.asdf/installs/nodejs/[2-9][0-9].*/bin',
  '/opt/homebrew/bin',
  '/usr/local/bin',
];

/** It uses only the shell's built-in commands, so that it starts no process but Node. */
export function launcherText(): string {
  const notices = AGENTS.map(({ id, hooks }) => {
    const { exit, stdout, stderr } = hooks.reply({ notice: NO_NODE }, null);
    return `  ${id}) fail ${exit} ${singleQuoted(stdout)} ${singleQuoted(stderr)} ;;`;
  });
  const script = `# Written by "mistake-ledger connect". It runs the CLI beside it with the first Node that it finds.
# Each line ends in a comment, so that the script still works with Windows line ends.
here=\${0%/*}
run() { node=$1; shift; [ -f "$node" ] && [ -x "$node" ] && exec "$node" "$here/${CLI_FILE}" "$@"; }
run_listed() { list=$1; shift; [ -r "$list" ] && while IFS= read -r line <&3; do run "$line" "$@"; done 3<"$list"; }
fail() { trap - EXIT; printf %s "$2"; printf '%s\\n' "$3" >&2; exit "$1"; }
# The Node that ran "connect" here or, for a git worktree, in the main checkout.
run_listed "$here/${NODE_PATHS_FILE}" "$@"
[ -f "$here/../../.git" ] && read -r _ git <"$here/../../.git" &&
  run_listed "\${git%/.git/*}/${COPY_FOLDER}/${NODE_PATHS_FILE}" "$@"
run "$(command -v node)" "$@"
${USUAL_FOLDERS.map((folder) => `for each in ${folder}/node; do run "$each" "$@"; done`).join('\n')}
case $2 in
${notices.join('\n')}
esac
`;
  return script.replaceAll('\n', ' #\n');
}
