"""Listens to the calls that unittest makes to the result object of its runner."""
import os
import re
import sys
import traceback

from headcount_records import UNFINISHED, claim, doctest_message, record

STATUSES = {
    "addSuccess": "pass",
    "addSkip": "skip",
    "addExpectedFailure": "skip",
    "addUnexpectedSuccess": "fail",
    "addFailure": "fail",
    "addError": "fail",
}


def watch(runner, run):
    make_result = runner._makeResult
    runner._makeResult = lambda: listen(make_result())
    release = claim()
    try:
        return run()
    finally:
        release()
        del runner._makeResult


def listen(result):
    def before(name, listener):
        original = getattr(result, name)
        setattr(result, name, lambda *args, **named: (listener(*args), original(*args, **named))[1])

    def finish(status, test, error=None):
        # A subtest that is skipped says nothing of its test.
        if not hasattr(test, "test_case"):
            record(test.id(), status=status, failure=describe(error), **about(test))

    before("startTest", lambda test: record(test.id(), **UNFINISHED, **about(test)))
    before("addSubTest", lambda test, _, error: error and finish("fail", test, error))
    for name, status in STATUSES.items():
        before(name, lambda *args, status=status: finish(status, *args))
    return result


def describe(error):
    if not isinstance(error, tuple):
        return ""
    text = "".join(traceback.format_exception_only(*error[:2]))
    frames = [frame for frame in traceback.extract_tb(error[2]) if "/unittest/" not in frame.filename]
    stack = "".join("    at %s:%s\n" % (frame.filename, frame.lineno) for frame in frames[:-4:-1])
    # A failed import and a syntax error quote their source before they say what is wrong.
    is_quoting = text.startswith(("ImportError: Failed to import test module", "  File "))
    message = doctest_message(text) or (is_quoting and text.strip().split("\n")[-1])
    return "%s\n%s%s" % (message, stack or "    at import\n", text) if message else text + stack


def file_of(module):
    file = getattr(sys.modules.get(module), "__file__", None)
    if file:
        return os.path.abspath(file)
    files = (os.path.join(folder, *module.split(".")) + ".py" for folder in sys.path)
    return next((os.path.abspath(file) for file in files if os.path.exists(file)), None)


def about(test):
    name, module = test.id(), type(test).__module__
    if module == "unittest.loader":
        file = file_of(test._testMethodName)
        return {"file": file, "titles": [] if file else [test._testMethodName], "whole": True}
    hook = re.fullmatch(r"(\w+) \((.*)\)", name)
    if hook:
        file = file_of(hook[2]) or file_of(hook[2].rpartition(".")[0])
        return {"file": file, "titles": [name], "whole": True}
    if not name.startswith(module + "."):
        return {"titles": [name]}
    return {"file": file_of(module), "titles": name[len(module) + 1 :].split(".")}
