import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["MPLBACKEND"] = "Agg"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def course_data():
    """The folder with the course's own files, which the project cannot ship."""
    folder = os.environ.get("MLCLASS_COURSE_DATA")
    if not folder:
        pytest.skip("set MLCLASS_COURSE_DATA to a folder with the course's data files")
    return Path(folder).resolve()
