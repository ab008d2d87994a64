"""Python runs this as it starts. It waits for unittest, which has no plugins, to be imported."""
import os
import sys


class Finder:
    def find_spec(self, name, path, target=None):
        if name != "unittest.runner":
            return None
        spec = PathFinder.find_spec(name, path)
        execute = spec.loader.exec_module

        def exec_module(module):
            execute(module)
            attach(module.TextTestRunner)

        spec.loader.exec_module = exec_module
        return spec


def attach(runner_class):
    run = runner_class.run

    def watched_run(runner, test):
        if HERE not in os.environ.get("PYTHONPATH", "") or HERE not in sys.path:
            return run(runner, test)
        import headcount_unittest

        return headcount_unittest.watch(runner, lambda: run(runner, test))

    runner_class.run = watched_run


if sys.version_info >= (3, 6):
    from importlib.machinery import PathFinder

    HERE = os.path.dirname(__file__)
    sys.meta_path.insert(0, Finder())

    # This file hides any other of its name, such as the project's.
    hidden = PathFinder.find_spec(__name__, [folder for folder in sys.path if folder != HERE])
    if hidden:
        from importlib.util import module_from_spec

        own = sys.modules[__name__]
        sys.modules[__name__] = module_from_spec(hidden)
        hidden.loader.exec_module(sys.modules[__name__])
