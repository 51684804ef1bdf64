"""Run the benchmarks: `python -m tests.bench [NAME...] [--data DIR]`."""

import importlib
import pkgutil
import sys

from tests import bench
from tests.bench import report


def discover() -> dict[str, report.Benchmark]:
    names = [found.name for found in pkgutil.iter_modules(bench.__path__)]
    modules = {
        name: importlib.import_module(f"{bench.__name__}.{name}")
        for name in names
        if not name.startswith(("_", "test_"))
    }
    return {name: module.run for name, module in modules.items() if hasattr(module, "run")}


def main() -> None:
    benchmarks = discover()
    parser = report.argument_parser()
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(benchmarks))
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in benchmarks]:
        parser.error(f"no benchmark named {unknown[0]}; choose from {', '.join(benchmarks)}")
    data = report.existing_data(arguments.data)
    print(report.hardware())
    all_met = True
    for name in arguments.names or benchmarks:
        print(f"\n{name}", flush=True)
        all_met &= report.print_figures(benchmarks[name](data))
    sys.exit(0 if all_met else 1)


if __name__ == "__main__":
    main()
