/**
 * Headcount's own git work in an agent's checkout. Each script runs in the sandbox, as one process
 * for Node to start, and takes every value as an argument. None reads a git setting the agent wrote.
 */

/** Takes the repository back from the agent. Fails when there is none left to take. */
const RECLAIM = `
set -eu -o pipefail
export GIT_DIR="$PWD/.git" GIT_WORK_TREE="$PWD"
[[ -d .git && ! -L .git ]]
for file in .git/{commondir,info/attributes,index.lock,HEAD.lock,rebase-merge,rebase-apply,sequencer,CHERRY_PICK_HEAD,REVERT_HEAD}; do
  if [[ -e $file || -L $file ]]; then rm -rf "$file"; fi
done
if [[ -L .git/config || ! -f .git/config ]]; then rm -rf .git/config; fi
printf '[core]\\nrepositoryformatversion = 0\\n%s' "$ORIGIN" > .git/config
`;

/**
 * Stages every file and sets $tree. \`git add\` would not do: it runs git inside nested repositories,
 * under their settings, and records a pointer in place of their files.
 */
const STAGE = `
# Edits are looked for with no attributes. A file that was committed against them would otherwise seem edited.
raw=$GIT_DIR/headcount
[[ -d $raw/info && -d $raw/refs ]] || mkdir -p "$raw/info" "$raw/refs"
: > "$raw/config"
echo 'ref: refs/heads/work' > "$raw/HEAD"
echo '* -text -eol -crlf -ident -filter !working-tree-encoding' > "$raw/info/attributes"
edited() {
  GIT_INDEX_FILE=$GIT_DIR/index GIT_OBJECT_DIRECTORY=$GIT_DIR/objects git --git-dir="$raw" ls-files -z --modified
}
git diff-files -z --name-only --diff-filter=D --ignore-submodules=all | git update-index --force-remove -z --stdin
while :; do
  files=() nested=()
  while IFS= read -r -d '' file; do
    if [[ $file == */ ]]; then nested+=("$file")
    # An overlay marks a deleted file with a device.
    elif [[ -c $file && ! -L $file ]]; then git update-index --force-remove -- "$file"
    # A submodule stays where it is: commits made in it are in no store.
    elif [[ -e $file/.git && $(git ls-files --stage -- ":(literal)$file") == 160000* ]]; then :
    else files+=("$file"); fi
  done < <(git ls-files -z --others --exclude-standard --exclude-from="$EXCLUDES" && edited || printf '//\\0')
  if (( \${#files[@]} )); then
    printf '%s\\0' "\${files[@]}" | git update-index --add --remove --replace -z --stdin
  fi
  (( \${#nested[@]} )) || break
  [[ \${nested[*]} != "\${opened-}" ]]
  opened=\${nested[*]}
  # Git walks into a folder once the index has an entry in it. The next round drops the entry.
  printf '100644 e69de29bb2d1d6434b8b29ae775ad8c2e48c5391\\t%s.headcount\\0' "\${nested[@]}" |
    git update-index -z --index-info
done
if [[ -s $COPIED ]]; then git update-index --force-remove -z --stdin < "$COPIED"; fi
tree=$(git write-tree)
`;

/** Rewrites the commits made since $saved that hold a copied file, and those that follow them, without it. */
const SCRUB = `
if [[ -s $COPIED ]]; then (
  export GIT_INDEX_FILE=$GIT_DIR/scrubbed-index
  rm -rf "$GIT_INDEX_FILE" "$GIT_INDEX_FILE.lock"
  merging=()
  if [[ -f .git/MERGE_HEAD ]]; then merging=($(<.git/MERGE_HEAD)); fi
  renamed() { local name=new_$1; echo "\${!name:-$1}"; }
  commits=$(git rev-list --reverse --topo-order --parents HEAD \${merging[@]+"\${merging[@]}"} "^$saved" --)
  while read -r commit parents && [[ $commit ]]; do
    git read-tree "$commit"
    git update-index --force-remove -z --stdin < "$COPIED"
    clean=$(git write-tree)
    was=$(git rev-parse "$commit^{tree}") is=$clean
    for parent in $parents; do was+=" -p $parent" is+=" -p $(renamed "$parent")"; done
    [[ $is != "$was" ]] || continue
    new=$(git log -1 --format=%B "$commit" -- | git commit-tree $is)
    declare "new_$commit=$new"
  done <<< "$commits"
  git update-ref HEAD "$(renamed "$(git rev-parse HEAD)")"
  if (( \${#merging[@]} )); then for parent in "\${merging[@]}"; do renamed "$parent"; done > .git/MERGE_HEAD; fi
  rm -f "$GIT_INDEX_FILE"
) fi
`;

/** Takes the last saved commit and a message. If there is news, prints the head and then a pack. */
export const SAVE = `${RECLAIM}${STAGE}
saved=$1
${SCRUB}
state=($(git rev-parse 'HEAD^{commit}' 'HEAD^{tree}'))
head=\${state[0]}
parents=()
# Amended or abandoned history stays reachable, so each save continues the one before.
if [[ $head != "$saved" ]] && ! git merge-base --is-ancestor "$saved" "$head"; then parents+=(-p "$saved"); fi
if [[ -f .git/MERGE_HEAD ]]; then
  for parent in $(<.git/MERGE_HEAD); do parents+=(-p "$parent"); done
fi
if [[ $tree != "\${state[1]}" || \${#parents[@]} != 0 ]]; then
  head=$(git commit-tree "$tree" -p "$head" \${parents[@]+"\${parents[@]}"} -m "$2")
  git update-ref HEAD "$head"
  if [[ -f .git/MERGE_HEAD ]]; then rm -f .git/MERGE_*; fi
fi
[[ $head != "$saved" ]] || exit 0
echo "$head"
printf '%s\\n' "$head" "^$saved" | git pack-objects --revs --stdout -q --window=0 --threads=1
`;

/** Takes commits to merge in turn, and on stdin their pack. Conflicts are left marked in the files. */
export const MERGE = `${RECLAIM}
git index-pack --stdin >/dev/null
for commit; do git merge --quiet --no-edit "$commit" >&2 || [[ -f .git/MERGE_HEAD ]]; done
`;

export const TAKE_PACK = `${RECLAIM}
git index-pack --stdin
`;

export const REFRESH = `${RECLAIM}
git update-index -q --refresh
`;

/** Takes two folders of Git LFS objects, and on stdin the names to copy from the first, if it has them. */
export const COPY_LFS = `${RECLAIM}
while read -r name; do
  if [[ -f $1/$name ]]; then mkdir -p "$2/\${name%/*}" && cp "$1/$name" "$2/$name"; fi
done
`;

export const UPDATE_REFS = `${RECLAIM}
git update-ref --no-deref --stdin
`;

/** Takes the last saved commit, the store's objects, a scratch folder, then arguments for the diff. */
export const DIFF = `
set -eu -o pipefail
export GIT_DIR=$3 GIT_WORK_TREE="$PWD"
git init --quiet --template= --object-format=sha1
printf %s "$ORIGIN" >> "$GIT_DIR/config"
printf '%s\\n' "$2" "$PWD/.git/objects" > "$GIT_DIR/objects/info/alternates"
# The agent's index knows which files are unchanged, which saves reading them all.
if ! { [[ -f .git/index ]] && cp -p .git/index "$GIT_DIR" && git ls-files >/dev/null; }; then
  rm -f "$GIT_DIR/index"
  git read-tree "$1"
fi
${STAGE}
git diff-tree -r "\${@:4}" "$tree"
`;

/** Prints what is neither tracked nor ignored, whole folders as one name. */
export const LIST_NEW = `${RECLAIM}
git ls-files -z --others --exclude-standard --directory --no-empty-directory
`;

/** Prints what is not tracked, whole folders as one name. After a save, that is what the commit lacks. */
export const LIST_UNTRACKED = `${RECLAIM}
git ls-files -z --others --directory --no-empty-directory
`;

/** Lets the agent's own git ignore what Headcount's does. */
export const SHARE_EXCLUDES = `${RECLAIM}
mkdir -p .git/info
cat "$EXCLUDES" > .git/info/exclude
`;

/** Takes arguments for git grep. Pointing GIT_DIR at nothing keeps the agent's settings out. */
export const SEARCH = `
GIT_DIR=/dev/null LC_ALL=C.UTF-8 exec git -c core.excludesFile="$EXCLUDES" \\
  grep --no-index --exclude-standard -I --line-number --perl-regexp "$@"
`;

/**
 * Takes a path, and "create" if it is about to be written. Touching a shared file gives the checkout
 * its own copy. Prints the path with its links followed.
 */
export const SURFACE = `
file=$(realpath -m -- "$1")
if [[ $2 == create ]]; then mkdir -p "\${file%/*}" && touch "$file"; else touch -ac "$file"; fi
printf %s "$file"
`;

/** Takes a set-up result and the room's home, and copies the result in. The commit's own files stay. */
export const COPY_SETUP = `
set -e -o pipefail
if [[ $OSTYPE == darwin* ]]; then keep=-k; else keep=--skip-old-files; fi
tar -C "$1/checkout" --format=posix -cf - . | tar "$keep" -xf -
cp -a "$1/home/." "$2"
`;
