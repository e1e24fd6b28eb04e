"""Rebuild a bundled asset: `python -m ppimine.training ASSET DATA WORK`."""

import argparse
import logging
from pathlib import Path
from pkgutil import resolve_name

from ppimine.errors import PpimineError
from ppimine.extras import require

RECIPES = {
    "tagger": "tagger.recipe:train_tagger",
    "onepass": "onepass.recipe:train_onepass",
    "vectors": "vectors:train_vectors",
    "parser": "syntax.recipe:train_parser",
    "genes": "genes:compile_genes",
    "wordnet": "wordnet:compile_hypernyms",
}
EXPECTED = {"wordnet": "index.noun", "genes": "**/hgnc_entries.tsv"}

parser = argparse.ArgumentParser("python -m ppimine.training", description="Rebuild an asset.")
parser.add_argument("asset", choices=RECIPES)
parser.add_argument("data", type=Path, help="the folder of corpora, or of source tables")
parser.add_argument("work", type=Path, help="for checkpoints; a run goes on from those it finds")
parser.add_argument("-o", "--output", type=Path, help="the asset's folder; WORK/ASSET by default")
arguments = parser.parse_args()
try:
    require("train", "rebuilding an asset")
except PpimineError as error:
    parser.error(str(error))
expected = EXPECTED.get(arguments.asset, "dev/pmids.txt")
if not any(arguments.data.glob(expected)):
    parser.error(f"{arguments.data}: it has no {expected}; see docs/development.md")

logging.basicConfig(format="%(asctime)s %(message)s")
logging.getLogger("ppimine").setLevel(logging.INFO)
arguments.work.mkdir(parents=True, exist_ok=True)
recipe = resolve_name(f"ppimine.training.{RECIPES[arguments.asset]}")
recipe(arguments.data, arguments.work, arguments.output or arguments.work / arguments.asset)
