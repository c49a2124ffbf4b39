"""What the exercise files, and the work folders made from them, import from mlclass.

Work folders outlive releases, so these names keep their meaning; docs/functions.md describes them.
Each is loaded on first use, so that the command line starts without waiting for NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mlclass.cli.script import run_driver as run_driver
    from mlclass.files.digits import read_digit as read_digit
    from mlclass.files.emails import read_email as read_email
    from mlclass.files.loading import load as load
    from mlclass.files.movies import read_movies as read_movies
    from mlclass.files.photographs import Photograph as Photograph
    from mlclass.files.pictures import read_picture as read_picture
    from mlclass.files.sources import data_folder as data_folder
    from mlclass.files.vocabulary import read_vocabulary as read_vocabulary
    from mlclass.grader.live import check as check
    from mlclass.lessons.lesson import Lesson as Lesson
    from mlclass.lessons.lesson import accuracy as accuracy
    from mlclass.lessons.plotting import plot_level as plot_level
    from mlclass.lessons.ratings import find_ratings as find_ratings
    from mlclass.numerics.arrays import Array as Array
    from mlclass.numerics.arrays import as_array as as_array
    from mlclass.numerics.arrays import as_data as as_data
    from mlclass.numerics.arrays import as_indices as as_indices
    from mlclass.numerics.arrays import as_inputs as as_inputs
    from mlclass.numerics.arrays import as_matrix as as_matrix
    from mlclass.numerics.arrays import as_points as as_points
    from mlclass.numerics.arrays import as_problem as as_problem
    from mlclass.numerics.arrays import as_split as as_split
    from mlclass.numerics.arrays import as_vector as as_vector
    from mlclass.numerics.arrays import as_vectors as as_vectors
    from mlclass.numerics.guards import check_descent as check_descent
    from mlclass.numerics.guards import check_finite as check_finite
    from mlclass.numerics.guards import check_settings as check_settings
    from mlclass.numerics.l1.solver import fit_l1 as fit_l1
    from mlclass.numerics.networks import as_classes as as_classes
    from mlclass.numerics.networks import as_layers as as_layers
    from mlclass.numerics.networks import as_network as as_network
    from mlclass.numerics.networks import as_pictures as as_pictures
    from mlclass.numerics.optimize import fmincg as fmincg
    from mlclass.numerics.optimize import fminunc as fminunc
    from mlclass.numerics.optimize import optimset as optimset
    from mlclass.numerics.ridge import fit_logistic as fit_logistic
    from mlclass.numerics.ridge import fit_ridge as fit_ridge
    from mlclass.numerics.scales import even_units as even_units
    from mlclass.numerics.steps import count_step as count_step
    from mlclass.numerics.svm import SvmModel as SvmModel
    from mlclass.numerics.svm import fit_svm as fit_svm
    from mlclass.numerics.unsupervised import as_centroids as as_centroids
    from mlclass.numerics.unsupervised import as_clusters as as_clusters
    from mlclass.numerics.unsupervised import as_densities as as_densities
    from mlclass.numerics.unsupervised import as_factors as as_factors
    from mlclass.numerics.unsupervised import as_gaussian as as_gaussian
    from mlclass.numerics.unsupervised import as_pool as as_pool
    from mlclass.numerics.unsupervised import as_projection as as_projection
    from mlclass.numerics.unsupervised import as_ratings as as_ratings
    from mlclass.numerics.unsupervised import as_recovery as as_recovery
    from mlclass.work.datasets import dataset as dataset
    from mlclass.work.notebooks.session import Notebook as Notebook
else:
    _NAMES = {
        "numerics.arrays": "Array as_array as_data as_indices as_inputs as_matrix as_points "
        "as_problem as_split as_vector as_vectors",
        "cli.script": "run_driver",
        "files.emails": "read_email",
        "files.loading": "load",
        "files.movies": "read_movies",
        "files.vocabulary": "read_vocabulary",
        "grader.live": "check",
        "numerics.guards": "check_descent check_finite check_settings",
        "numerics.l1.solver": "fit_l1",
        "lessons.lesson": "Lesson accuracy",
        "numerics.optimize": "fmincg fminunc optimset",
        "lessons.plotting": "plot_level",
        "numerics.ridge": "fit_logistic fit_ridge",
        "numerics.scales": "even_units",
        "numerics.steps": "count_step",
        "numerics.svm": "SvmModel fit_svm",
        "files.sources": "data_folder",
        "work.datasets": "dataset",
        "work.notebooks.session": "Notebook",
        "files.digits": "read_digit",
        "files.photographs": "Photograph",
        "files.pictures": "read_picture",
        "lessons.ratings": "find_ratings",
        "numerics.networks": "as_classes as_layers as_network as_pictures",
        "numerics.unsupervised": "as_centroids as_clusters as_densities as_factors "
        "as_gaussian as_projection as_ratings as_recovery as_pool",
    }
    _HOMES = {name: module for module, names in _NAMES.items() for name in names.split()}
    __all__ = sorted(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'mlclass' has no attribute {name!r}")
        return getattr(import_module(f"mlclass.{_HOMES[name]}"), name)

    def __dir__():
        return __all__
