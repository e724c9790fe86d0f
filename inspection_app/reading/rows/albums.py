"""The photographs that tables' columns name, gathered under their objects."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from inspection_app.core.study.ids import UNKNOWN, match_ids
from inspection_app.core.study.photos import Album, by_object, with_album
from inspection_app.core.study.stock import Stock
from inspection_app.id_questions import AS_STORED
from inspection_app.reading.rows.parsed_rows import ParsedRows


def with_albums(stock: Stock, files: Sequence[ParsedRows]) -> Stock:
    """Return the stock with the photographs that any valid row of an object names."""
    albums = stock.albums
    for file in reversed(files):
        for header in reversed([it for it in file.roles.photos if it in file.extras]):
            cells, objects, paths = file.extras[header], list[int](), list[str]()
            if file.ids is not None:
                rows = np.flatnonzero(cells.filled & ~file.invalid_rows.mask)
                places = match_ids(stock.ids, file.ids[rows], AS_STORED).places
                objects += places[places != UNKNOWN].tolist()
                paths += cells.take(rows[places != UNKNOWN]).values.tolist()
            if header in stock.columns:  # a row with no id is an object, and has its own cell
                objects += np.flatnonzero(stock.lacks_id).tolist()
                paths += stock.columns[header].take(stock.lacks_id).values.tolist()
            own = by_object(objects, paths, stock.size)
            albums = with_album(albums, Album(file.table.folder, own, header, 0))
    return replace(stock, albums=albums)
