// Preloaded into the CLI: kills it just before its KILL_AT-th change to the disk, halfway if that is a write.
const fs = process.getBuiltinModule('node:fs');

let left = Number(process.env.KILL_AT);
for (const name of ['writeFileSync', 'writeSync', 'ftruncateSync', 'fsyncSync', 'renameSync', 'unlinkSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (--left === 0) {
      if (name === 'writeFileSync') real(args[0], args[1].slice(0, args[1].length / 2));
      if (name === 'writeSync') real(args[0], args[1], args[2], Math.floor(args[3] / 2), args[4]);
      process.kill(process.pid, 'SIGKILL');
    }
    return real(...args);
  };
}
