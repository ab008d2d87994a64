const { spawn } = require('node:child_process');
const { constants } = require('node:os');
const { createInterface } = require('node:readline');
const { claim, harmless, setVariables } = require('./records.cjs');

const [, , program, ...args] = process.argv;
setVariables({ NODE_OPTIONS: process.env.HEADCOUNT_NODE_OPTIONS, HEADCOUNT_NODE_OPTIONS: '' });

/**
 * Runs the program that shim.sh stands in front of, and ends as it does. A `reader` is given the lines of both
 * its streams, in their order. With none, the program runs unwatched.
 */
function relay(ownArgs, reader) {
  if (reader) claim();
  const script = reader ? 'exec "$@" 2>&1' : 'exec "$@"';
  const child = spawn('/bin/bash', ['--norc', '-c', script, 'bash', program, ...ownArgs], {
    stdio: ['inherit', reader ? 'pipe' : 'inherit', 'inherit'],
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'])
    process.on(signal, () => child.kill(signal));
  // As in `go test | head`.
  process.stdout.on('error', () => child.stdout.destroy());
  if (reader) createInterface({ input: child.stdout }).on('line', harmless(reader.line));
  child.on('exit', (code, signal) => {
    process.exitCode = code ?? 128 + constants.signals[signal];
    // A server that a test left running holds the pipe open.
    setTimeout(() => child.stdout?.destroy(), 2000).unref();
  });
  if (reader) child.on('close', harmless(reader.end));
}

function parseJson(line) {
  try {
    return line.startsWith('{') ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

module.exports = { args, parseJson, program, relay };
