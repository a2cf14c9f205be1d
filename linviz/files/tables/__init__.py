"""Tables in and out: a file becomes rows, the rows a `Table`, three of its columns points."""

from linviz.files.tables.columns import Columns, choose_columns
from linviz.files.tables.points import extract_points
from linviz.files.tables.queries import extract_queries
from linviz.files.tables.reader import parse_table, read_table
from linviz.files.tables.table import Table
from linviz.files.tables.writer import csv_bytes, points_csv

__all__ = [
    "Columns", "Table", "choose_columns", "csv_bytes", "extract_points", "extract_queries",
    "parse_table", "points_csv", "read_table",
]  # fmt: skip
