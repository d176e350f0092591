"""Printing an audit: the paper's Tables 1 to 4, and the checks beside them."""

import textwrap

import click

from pqwh.analysis.audit.options import TASKS
from pqwh.analysis.results import Results, Row
from pqwh.analysis.selection.verdicts import disagree
from pqwh.cli.terminal import print_table, printable, tell


def print_audit(results: Results) -> None:
    run = results.run
    heading = f"{run['area'] or 'Your query'}: {run['rows']} rows, {run['people']} researchers"
    click.echo(printable(heading))
    for reason, count in run["left_out"].items():
        click.echo(f"Left out: {count} ({reason})")
    tasks = []
    for task, summary in run["tasks"].items():
        if "skipped" in summary:
            tell(f"Task {task} skipped: {summary['skipped']}")
        else:
            tasks.append(task)
            size = f"{summary['rows']} rows, {summary['positives']} positive"
            click.echo(f"Task {task}: {TASKS.get(task, 'your label')}; {size}")
    _print_scores(results, tasks, "Table 1. AUC with all features", "scores", features="all")
    _print_blocks(results)
    for task in tasks:
        _print_verdicts(results, task)
    _print_scores(
        results, tasks, "Table 4. AUC with the confirmed blocks", "scores", features="selected"
    )
    for check, title in (
        ("selected in folds", "AUC with blocks selected inside each training fold"),
        ("career age", "AUC with career age alone"),
        ("later cycles", "AUC on later cycles, trained on earlier ones"),
    ):
        if results.rows("checks", check=check):
            _print_scores(results, tasks, title, "checks", check=check)


def _print_scores(results: Results, tasks: list[str], title: str, table: str, **kind: str) -> None:
    def cell(task: str, model: str) -> str:
        for row in results.rows(table, task=task, model=model, **kind):
            spread = "" if row["std_auc"] is None else f" +/- {row['std_auc']:.3f}"
            return f"{row['mean_auc']:.3f}{spread}"
        return "none confirmed" if table == "scores" else "-"

    models = dict.fromkeys(
        row["model"] for row in results.rows(table, **kind) or results.rows(table)
    )
    print_table(title, ["model", *tasks], [[m, *(cell(t, m) for t in tasks)] for m in models])


def _print_blocks(results: Results) -> None:
    members: dict[str, list[str]] = {}
    for row in results.rows("blocks"):
        members.setdefault(row["block"], []).append(row["criterion"])
    rows = [
        [block if number == 0 else "", line]
        for block, criteria in members.items()
        if len(criteria) > 1
        for number, line in enumerate(textwrap.wrap(", ".join(criteria), 70))
    ]
    title = "Table 2. Blocks of correlated criteria (any other criterion is a block of its own)"
    print_table(title, ["block", "criteria"], rows)
    for key, label in (("not_measured", "Not measured"), ("constant", "The same for everyone")):
        if results.run[key]:
            click.echo(printable(textwrap.fill(f"{label}: {', '.join(results.run[key])}", 100)))


def _print_verdicts(results: Results, task: str) -> None:
    tested = [row for row in results.rows("consensus", task=task) if row["models"]]
    if not tested:
        return
    rule = results.run["options"]["rule"]
    models = list(dict.fromkeys(row["model"] for row in results.rows("verdicts", task=task)))
    header = ["block", *models, "consensus"]
    header += ["AUC alone (95%)", "q", "stable"] * (rule == "calibrated") + ["beyond age"]
    tested.sort(key=lambda row: (row["verdict"] == "rejected", -row["confirming"]))
    title = f"Table 3. Verdicts for {task}, {rule} rule"
    print_table(title, header, [_verdict_line(results, row) for row in tested])
    marked = any(disagree(row["verdict"], row["other_rule_verdict"]) for row in tested)
    click.echo("+ confirmed, - rejected, ? undecided" + ", * the other rule disagrees" * marked)


def _verdict_line(results: Results, consensus: Row) -> list[str]:
    where = {"task": consensus["task"], "block": consensus["block"]}
    rows = results.rows("verdicts", **where)
    marks = {"confirmed": "+", "rejected": "-", "undecided": "?"}
    line = [consensus["block"], *(marks[row["verdict"]] for row in rows)]
    line.append(
        consensus["verdict"] + "*" * disagree(consensus["verdict"], consensus["other_rule_verdict"])
    )
    if "auc_alone" in rows[0]:
        line += [
            "{auc_alone:.2f} ({auc_alone_low:.2f}-{auc_alone_high:.2f})".format(**rows[0]),
            f"{max(row['q_value'] for row in rows):.3f}",
            f"{min(row['stability'] for row in rows):.0%}",
        ]
    adds = [row["adds"] for row in results.rows("beyond_seniority", **where)]
    return [*line, "" if not adds else "yes" if adds[0] else "not shown"]
