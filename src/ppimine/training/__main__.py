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
    "wordnet": "wordnet:compile_hypernyms",
}

parser = argparse.ArgumentParser("python -m ppimine.training", description="Rebuild an asset.")
parser.add_argument("asset", choices=RECIPES)
parser.add_argument("data", type=Path, help="the folder of corpora; for wordnet, of its database")
parser.add_argument("work", type=Path, help="for checkpoints; a run goes on from those it finds")
parser.add_argument("-o", "--output", type=Path, help="the asset's folder; WORK/ASSET by default")
arguments = parser.parse_args()
try:
    require("train", "rebuilding an asset")
except PpimineError as error:
    parser.error(str(error))
expected = "index.noun" if arguments.asset == "wordnet" else "dev/pmids.txt"
if not (arguments.data / expected).is_file():
    parser.error(f"{arguments.data}: it has no {expected}; see docs/development.md")

logging.basicConfig(format="%(asctime)s %(message)s")
logging.getLogger("ppimine").setLevel(logging.INFO)
arguments.work.mkdir(parents=True, exist_ok=True)
recipe = resolve_name(f"ppimine.training.{RECIPES[arguments.asset]}")
recipe(arguments.data, arguments.work, arguments.output or arguments.work / arguments.asset)
