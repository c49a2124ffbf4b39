from mlclass.course.ex3 import DIGITS, WEIGHTS
from mlclass.course.exercise import Exercise

EXERCISE = Exercise(
    "ex4",
    "Training a neural network",
    "ex4_neural",
    drivers=("ex4",),
    data={"ex4data1.mat": DIGITS, "ex4weights.mat": WEIGHTS},
    borrowed={"displayData": "ex3", "predict": "ex3", "sigmoid": "ex2"},
)
