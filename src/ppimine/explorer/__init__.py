"""The pages in the browser and the JSON API that `ppimine serve` offers."""
