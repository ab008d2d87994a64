"""What records.cjs is to the hooks for Node."""
import json
import os
import re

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


def doctest_message(text):
    """What the first failing example should have given and gave, from pytest's report or doctest's own."""
    found = re.search(
        r"^(?:Expected(?::| nothing)$|Differences \(|UNEXPECTED EXCEPTION: |Exception raised:$)"
        r".*?(?=\n\n|\n-{70}|\nTraceback \(|\n\S+:\d+: \w+$|\Z)",
        text,
        re.M | re.S,
    )
    examples = found and re.findall(r"(?:^[\d?]+ +>>> |^Failed example:\n +)(.*)", text[: found.start()], re.M)
    if not examples:
        return None
    lines = found[0].strip().split("\n")
    outcome = lines[-1].strip() if lines[0] == "Exception raised:" else "\n".join(lines)
    # Each value on one line, so that a long one can be cut without losing the other.
    if outcome.startswith("Expected"):
        outcome = "\n".join(line[:300] for line in re.sub(r"\n +", " ", outcome).split("\n"))
    return "%s\nin the example %s" % (outcome, examples[-1])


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
