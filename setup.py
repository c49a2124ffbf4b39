"""Find the packages, so that a new exercise needs no entry in pyproject.toml."""

from setuptools import find_packages, setup

setup(packages=[*find_packages("src"), "mlclass.data", *find_packages(include=["ex*_*"])])
