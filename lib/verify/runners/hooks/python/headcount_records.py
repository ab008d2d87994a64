"""What records.cjs is to the hooks for Node."""
import json
import os

HERE = os.path.dirname(os.path.abspath(__file__))
HOOKS = os.path.dirname(HERE)
UNFINISHED = {"status": "fail", "failure": "The process ended before this did."}
RUN = os.urandom(8).hex()
# Taken now, because tests replace these with mocks.
_open, _write, _close, _dumps = os.open, os.write, os.close, json.dumps


def record(key, **test):
    """Replaces any earlier record with this key."""
    test.update(id="%s-%s" % (RUN, key), failure=test.get("failure", "")[:4000])
    try:
        file = _open(HOOKS + "/../records", os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o644)
        _write(file, (_dumps(test) + "\n").encode())
        _close(file)
    except OSError:
        pass  # A full disk must not change what the tests do.


def is_outermost():
    return HERE in os.environ.get("PYTHONPATH", "")


def claim():
    """Takes the hooks out of the environment, so that what tests start runs without. Returns the undoing."""
    global RUN
    RUN = os.urandom(8).hex()
    before = {name: os.environ[name] for name in ("NODE_OPTIONS", "PYTHONPATH", "PATH") if name in os.environ}
    for name, value in before.items():
        if name == "NODE_OPTIONS":
            value = value.replace('--require "%s/preload.cjs"' % HOOKS, "").strip()
        else:
            value = ":".join(part for part in value.split(":") if not part.startswith(HOOKS + "/"))
        if value:
            os.environ[name] = value
        else:
            del os.environ[name]
    return lambda: os.environ.update(before)
