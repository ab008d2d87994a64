"""A pytest plugin, found by its entry point: PYTEST_PLUGINS would stop a run that replaced PYTHONPATH.

PYTEST_DONT_REWRITE
"""
import os
import re

import pytest
from headcount_records import UNFINISHED, claim, doctest_message, is_outermost, record


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config):
    if not is_outermost():
        yield
        return
    early_config.add_cleanup(claim())
    early_config.pluginmanager.register(Recorder(early_config))
    outcome = yield
    error = outcome.excinfo and outcome.excinfo[1]
    if hasattr(error, "path"):
        cause = error.__cause__ or error
        failure = "%s: %s" % (type(cause).__name__, cause)
        record("conftest", file=str(error.path), status="fail", failure=failure, whole=True)


def describe(report):
    text = report.longreprtext
    crash = getattr(report.longrepr, "reprcrash", None)
    if crash:
        return "%s\n    at %s:%s\n%s" % (crash.message, crash.path, crash.lineno, text)
    errors = re.findall(r"^E +(.*)", text, re.M)
    # A syntax error quotes its source before it says what is wrong.
    named = [at for at, line in enumerate(errors) if re.match(r"[\w.]+(Error|Exception)\b", line)]
    message = doctest_message(text) or "\n".join(errors[named[-1] if named else 0 :])
    places = re.findall(r"^(\S+:\d+)(?:: |$)", text, re.M) or [report.nodeid]
    return "%s\n    at %s\n%s" % (message, places[-1], text) if message else text


class Recorder:
    def __init__(self, config):
        self.config = config
        self.files = {}
        self.statuses = {}
        self.retried = set()

    def record(self, nodeid, **result):
        file, _, rest = nodeid.partition("::")
        names, bracket, parameters = rest.partition("[")
        titles = names.split("::")
        titles[-1] += bracket + parameters
        file = self.files.get(nodeid) or os.path.join(str(self.config.rootdir), file)
        record(nodeid, file=file, titles=titles, **result)

    def pytest_itemcollected(self, item):
        # An id does not start from the root when its file lies outside that.
        self.files[item.nodeid] = str(getattr(item, "path", None) or item.fspath)

    def pytest_collectstart(self, collector):
        if isinstance(collector, pytest.Module):
            self.pytest_itemcollected(collector)
            self.record(collector.nodeid, whole=True, **UNFINISHED)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector):
        # A file that is asked for one test gets no pytest_collectreport.
        if not (yield).excinfo and isinstance(collector, pytest.Module):
            self.record(collector.nodeid, status="absent")

    def pytest_collectreport(self, report):
        if not report.passed:
            status = "fail" if report.failed else "skip"
            self.record(report.nodeid, status=status, failure=describe(report), whole=True)

    def pytest_runtest_logstart(self, nodeid):
        self.statuses.pop(nodeid, None)
        self.record(nodeid, **UNFINISHED)

    def pytest_runtest_logreport(self, report):
        nodeid = report.nodeid
        is_subtest = hasattr(report, "context")
        if report.outcome == "rerun":
            self.retried.add(nodeid)
        elif self.statuses.get(nodeid) == "fail":
            pass
        elif report.failed:
            self.statuses[nodeid] = "fail"
            self.record(nodeid, status="fail", failure=describe(report))
        elif is_subtest:
            pass
        elif report.skipped or hasattr(report, "wasxfail"):
            self.statuses[nodeid] = "skip"
        elif report.when == "call":
            self.statuses[nodeid] = "flaky" if nodeid in self.retried else "pass"

    def pytest_runtest_logfinish(self, nodeid):
        # With --setup-only, a test ends without having been called.
        status = self.statuses.get(nodeid, "absent")
        if status != "fail":
            self.record(nodeid, status=status)
