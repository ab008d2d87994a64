import type { Environment } from '@/lib/workspace/types';

const SERVICE_SECONDS = 60;

/**
 * Takes a program to run. Its two streams share one pipe, which keeps their order, and the sandbox's
 * own stderr stays open as descriptor 4. Stdin closes only if Headcount dies, and then all of it ends.
 */
const ENTER = `
exec 3<&0 4>&2 2>&1 </dev/null
( (read -r _ <&3; kill -9 0) >/dev/null 2>&1 4>&- & )
{ echo 1000 > /proc/self/oom_score_adj; } 2>/dev/null
exec "$@" 3<&-
`;

/**
 * Takes the most kilobytes that a file may have, and the folder to start in, which the work may have deleted.
 * Then a name, a command and a test of readiness for each service, and then the command to run.
 */
const SERVE_AND_RUN = `
ulimit -f "$1" 2>/dev/null
shift
[[ -d $1 ]] || mkdir -p "$1"
cd "$1" || exit
shift
while (( $# > 1 )); do
  dir=$TMPDIR/services/$1
  mkdir -p "$dir"
  SERVICE_DIR=$dir bash -c -- "$2" >"$dir.log" 2>&1 4>&- &
  SECONDS=0
  until SERVICE_DIR=$dir bash -c -- "$3" >"$dir.ready" 2>&1 4>&-; do
    if ! kill -0 $! 2>/dev/null || (( SECONDS > ${SERVICE_SECONDS} )); then
      { tail -c 1500 "$dir.log"; tail -c 500 "$dir.ready"; echo "The service $1 did not start."; } >&4
      break
    fi
    sleep 0.03
  done
  shift 3
done
exec bash -c -- "$1" 4>&-
`;

/** Variables are set here, inside the sandbox, so that one like LD_PRELOAD cannot act outside it. */
export function launch(command: string, environment: Environment, largestFile: number): string[] {
  const variables = Object.entries(environment.variables ?? {}).map(([name, value]) => `${name}=${value}`);
  const services = (environment.services ?? []).flatMap(({ name, command, ready }) => [name, command, ready]);
  return [
    '/usr/bin/env',
    ...variables,
    '/bin/bash',
    '--norc',
    '-c',
    SERVE_AND_RUN,
    'bash',
    String(Math.ceil(largestFile / 1024)),
    `./${environment.folder ?? ''}`,
    ...services,
    command,
  ];
}

export const enter = (program: string[]): [string, ...string[]] => ['/bin/sh', '-c', ENTER, 'sh', ...program];
