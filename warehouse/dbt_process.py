"""The process in which dbt runs. It takes dbt's arguments, and prints the outcome as JSON."""

import gc
import json
import signal
import sys
from contextlib import redirect_stdout
from typing import Any


def main() -> None:
    # Each model is one transaction, so dying at once loses nothing and spares a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # dbt makes millions of objects, and frees few before it ends.
    gc.set_threshold(1_000_000)
    # Each statement that ends must win the interpreter back from the other models' threads.
    sys.setswitchinterval(0.001)
    with redirect_stdout(sys.stderr):
        from dbt.cli.main import dbtRunner

        outcome = dbtRunner().invoke(sys.argv[1:])
    results: Any = outcome.result or []
    answer = {
        "is_success": outcome.success,
        "error": str(outcome.exception or ""),
        "passed": sum(each.status == "pass" for each in results),
        "built": sum(
            each.status == "success" and each.node.resource_type != "operation" for each in results
        ),
        "warnings": [_warning(each.node) for each in results if each.status == "warn"],
    }
    json.dump(answer, sys.stdout)
    gc.freeze()  # Or the interpreter would go through them all as it exits.


def _warning(test: Any) -> dict[str, str]:
    return {
        "text": test.config.meta.get("warning", f"The check {test.name} found these rows."),
        # The database may go by another name in the next connection.
        "query": test.compiled_code.replace(f'"{test.database}".', ""),
    }


if __name__ == "__main__":
    main()
