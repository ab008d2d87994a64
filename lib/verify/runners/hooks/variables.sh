# Sourced with this folder as its argument. Adds the hooks to whatever the project has set.
[[ $NODE_OPTIONS == *"$1/"* ]] || export NODE_OPTIONS="--require \"$1/preload.cjs\"${NODE_OPTIONS:+ $NODE_OPTIONS}"
[[ $PYTHONPATH == *"$1/"* ]] || export PYTHONPATH="$1/python${PYTHONPATH:+:$PYTHONPATH}"
