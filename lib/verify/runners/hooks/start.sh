# Sourced before the command, with this folder as its argument.
. "$1/variables.sh" "$1"
for headcount_shim in "$1"/bin/*; do
  # A script that asks whether a program is installed must get the true answer.
  if type -P "${headcount_shim##*/}" >/dev/null; then PATH=$headcount_shim:$PATH; fi
done
unset headcount_shim
