import json

import click

from pyramid_engine.decks import as_text
from pyramid_engine.layout import Layout, seed_sha256
from pyramid_engine.records import Record
from pyramid_engine.variants import VARIANTS
from pyramid_site.cli.reading import reporting_unreadable, variant_option


@click.command()
@variant_option
@click.option("--seed", required=True, help="A deal's number, or a closed daily's seed.")
@click.option("--json", "as_json", is_flag=True, help="Print a record.")
@click.option("--sha256", help="Fail unless the seed has this hash, as published for a daily.")
def deal(variant: str, seed: str, as_json: bool, sha256: str | None) -> None:
    """Print the deal of a seed."""
    with reporting_unreadable():
        layout = Layout.from_seed(VARIANTS[variant], seed)
    if sha256 is not None:
        if sha256.lower() != seed_sha256(seed):
            raise click.ClickException(f"The seed's SHA-256 is {seed_sha256(seed)}, not {sha256}.")
        click.echo("The seed matches the hash.", err=True)
    click.echo(json.dumps(Record(layout, seed=seed).to_json()) if as_json else as_text(layout))
