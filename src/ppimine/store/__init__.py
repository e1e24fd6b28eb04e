"""Findings kept on disk as Parquet parts, and the work units that fill them."""
