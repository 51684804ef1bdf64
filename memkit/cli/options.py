"""Options that several commands take."""

import click

from memkit.cli.common import Checked, Function
from memkit.text import clean_label
from memkit.times import parse_duration, parse_moment

DATE = Checked("date", parse_moment)
DURATION = Checked("duration", parse_duration)
NAME = Checked("name", lambda value: clean_label(value, "name"))

allow_secrets_option = click.option(
    "--allow-secrets", is_flag=True, help="Store credentials as given instead of masking them."
)


def reading_scope_options(function: Function) -> Function:
    all_scopes = click.option("--all-scopes", is_flag=True, help="Read every scope.")
    scope = click.option(
        "--scope",
        type=NAME,
        help="Read only global, repo, branch or a named scope. Default: the first three.",
    )
    return scope(all_scopes(function))
