"""`memkit doctor` and `stats`."""

import click

from memkit.cli.common import command, emit, json_option, notice, open_memory, paint, say
from memkit.cli.render import aside, id_and_text
from memkit.errors import InvalidInput
from memkit.store.contract import Finding
from memkit.text import printable

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}
_SCOPES_SHOWN = 10


@command(
    examples="""
        memkit doctor
        memkit doctor --rebuild
    """
)
@click.option("--rebuild", is_flag=True, help="First derive every index again from the facts.")
@json_option
def doctor(rebuild: bool, as_json: bool) -> None:
    """Check the store, its indexes, the settings and the timer.

    Each problem comes with its remedy, and makes the exit code 1.
    """
    from memkit.upkeep import doctor as checks

    try:
        memory = open_memory()
    except InvalidInput as problem:
        findings = [
            ("settings", Finding("problem", str(problem), "Correct it, and run this again."))
        ]
    else:
        if rebuild and memory.store.exists():
            checks.rebuild(memory.store)
            notice("Rebuilt the indexes.")
        findings = list(checks.examine(memory))
    for name, finding in findings:
        if as_json:
            emit({"check": name, **finding._asdict()})
            continue
        status = paint(finding.status.ljust(8), fg=_COLOURS[finding.status])
        say(f"{status} {name.ljust(11)} {printable(finding.detail)}")
        if finding.remedy:
            say(" " * 21 + aside(finding.remedy))
    if any(finding.status == "problem" for _, finding in findings):
        raise click.exceptions.Exit(1)


@command(examples="memkit stats --json")
@json_option
def stats(as_json: bool) -> None:
    """Summarise the store, and which facts are used."""
    summary = open_memory().stats()
    if as_json:
        emit(summary)
        return

    def counts(*names: str) -> str:
        return ", ".join(f"{summary[name]:,} {name.replace('_', ' ')}" for name in names)

    scopes = [f"{name} {facts:,}" for name, facts in summary["scopes"].items()]
    more = [f"and {len(scopes) - _SCOPES_SHOWN:,} more"] * (len(scopes) > _SCOPES_SHOWN)
    rows = {
        "store": f"{summary['store']} ({summary['bytes'] / 1e6:,.1f} MB)",
        "facts": counts("current", "superseded", "forgotten", "expired"),
        "removed": counts("pruned", "purged"),
        "disputes": f"{summary['disputes']:,}",
        "scopes": ", ".join(scopes[:_SCOPES_SHOWN] + more) or "none",
        "use": counts("used", "never_used", "misleading"),
    }
    if summary["resolver"]["calls"]:
        spent = summary["resolver"].items()
        rows["resolver"] = ", ".join(f"{n:,} {name.replace('_', ' ')}" for name, n in spent)
    if vectors := summary["vectors"]:
        rows["vectors"] = ", ".join(f"{one['facts']:,} from {one['model']}" for one in vectors)
    for label, text in rows.items():
        say(f"{aside(label.ljust(9))} {printable(text)}")
    for section in ("most_used", "oldest_never_used", "most_misleading"):
        if summary[section]:
            say("\n" + aside(section.replace("_", " ").capitalize()))
        for row in summary[section]:
            times = aside(f"  ({row['times']:,}×)") if "times" in row else ""
            say(id_and_text(row["id"], row["text"]) + times)
