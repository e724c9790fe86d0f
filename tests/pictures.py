"""Small pictures and placed objects for the tests of maps and photographs."""

from dataclasses import replace

import numpy as np
from PIL import Image

from tests.seasons import stock_table
from tests.support import study_of


def picture(path, colour=(200, 30, 30), size=(80, 60), **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, colour).save(path, **options)
    return path


def town():
    """`stock_table`, in rows of 20 from 30° E, 50° N, with 0.001° between two objects.

    The uninspected fill the seven rows to the south. The two misses are T400 and T401.
    """
    frame = stock_table().reset_index(drop=True)
    north, east = np.divmod(frame.index, 20)
    return frame.assign(
        latitude=(50 + north / 1000).round(3), longitude=(30 + east / 1000).round(3)
    )


def placed(frame=None):
    study = study_of(town() if frame is None else frame)
    return study.with_settings(replace(study.settings, selected="fairly"))
